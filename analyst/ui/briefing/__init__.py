"""The Briefing screen."""
