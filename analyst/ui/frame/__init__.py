"""What surrounds every screen: its set-up, heading, help and sidebar."""
