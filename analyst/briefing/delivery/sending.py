"""What sending by mail and by webhook share."""

from ipaddress import ip_address

from analyst.errors import AnalystError

TIMEOUT_SECONDS = 20


class NotDelivered(AnalystError):
    """Its message never holds a password or a webhook's path."""


def is_loopback(host: str) -> bool:
    """Only there may a briefing travel unencrypted by default.

    >>> [is_loopback(host) for host in ("localhost", "::1", "127.0.0.1", "127.0.0.1.example.com")]
    [True, True, True, False]
    """
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
