"""A briefing as plain strings and proportions, which the screen and every format draw in their own way."""
