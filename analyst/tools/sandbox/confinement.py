"""Confine this process for good, then prove it. Linux only; it needs no privileges."""

import ctypes
import errno
import os
import resource
import signal
import socket
from collections.abc import Callable
from pathlib import Path

# Enough to compute and to answer. Nothing here opens, names or signals anything outside the process.
_SYSTEM_CALLS = (
    *("brk", "mmap", "mprotect", "mremap", "munmap", "futex", "sched_yield", "getrandom", "getpid", "gettid"),
    *("clock_gettime", "gettimeofday", "clock_nanosleep", "nanosleep", "write", "rt_sigreturn", "exit", "exit_group"),
)
_LANDLOCK_CREATE_RULESET, _LANDLOCK_RESTRICT_SELF = 444, 446
_EVERY_FILE_RIGHT = (1 << 13) - 1  # of Landlock's first version
_NO_NEW_PRIVILEGES = 38


def confine(seconds: int, memory: int, max_bytes: int) -> None:
    import pyseccomp  # its import fails where libseccomp is missing, which is one of the reasons to report

    calls = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    calls.set_attr(pyseccomp.Attr.CTL_TSYNC, 1)
    for name in _SYSTEM_CALLS:
        calls.add_rule(pyseccomp.ALLOW, name)
    os.environ.clear()
    os.close(0)
    _limit_resources(memory, max_bytes)
    # The app ends us sooner. This is for when it has gone, and the filter leaves no way to cancel it.
    signal.alarm(seconds + 2)
    _landlock()
    calls.load()


def leaks() -> list[str]:
    """What can still be done. Each try is harmless if it works."""
    tries: dict[str, Callable[[], object]] = {
        "read a file": Path(__file__).read_bytes,
        "write a file": lambda: os.open(os.devnull, os.O_WRONLY),
        "open a socket": socket.socket,
        "start a process": lambda: os.fork() or os._exit(0),
    }
    return [name for name, attempt in tries.items() if _is_permitted(attempt)]


def _is_permitted(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except PermissionError:
        return False
    return True


def _limit_resources(memory: int, max_bytes: int) -> None:
    mapped, resident, shared = (int(pages) for pages in Path("/proc/self/statm").read_text().split()[:3])
    # Most of what is mapped so far is libraries and untouched reserves, which take no memory.
    address_space = (mapped - resident + shared) * resource.getpagesize() + memory
    limits = {resource.RLIMIT_AS: address_space, resource.RLIMIT_FSIZE: max_bytes, resource.RLIMIT_CORE: 0}
    for kind, limit in limits.items():
        resource.setrlimit(kind, (limit, limit))


def _landlock() -> None:
    """A second bar on every file, on kernels that have it. The self-test judges the outcome either way."""
    libc, word = ctypes.CDLL(None), ctypes.c_long
    rights = ctypes.c_uint64(_EVERY_FILE_RIGHT)
    ruleset = libc.syscall(word(_LANDLOCK_CREATE_RULESET), ctypes.byref(rights), word(ctypes.sizeof(rights)), word(0))
    if ruleset >= 0:
        libc.prctl(_NO_NEW_PRIVILEGES, word(1), word(0), word(0), word(0))
        libc.syscall(word(_LANDLOCK_RESTRICT_SELF), word(ruleset), word(0))
        os.close(ruleset)
