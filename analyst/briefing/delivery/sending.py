"""What sending by mail and by webhook share."""

from analyst.errors import AnalystError

TIMEOUT_SECONDS = 20


class NotDelivered(AnalystError):
    """Its message never holds a password or a webhook's path."""
