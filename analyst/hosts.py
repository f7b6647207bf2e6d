"""Tell this machine from others. Only on it may data travel unencrypted, or without a token."""

from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    """
    >>> [is_loopback(host) for host in ("localhost", "::1", "127.0.0.1", "127.0.0.1.example.com")]
    [True, True, True, False]
    """
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
