"""The pieces from which every screen draws an answer."""
