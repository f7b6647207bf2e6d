"""What makes up a change: its drivers and its bridge."""
