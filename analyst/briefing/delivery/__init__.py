"""Sending a briefing by mail or to a webhook."""
