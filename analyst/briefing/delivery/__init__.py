"""Sending a briefing or a report by mail or to a webhook."""
