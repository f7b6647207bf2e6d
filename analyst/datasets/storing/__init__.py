"""Where an imported data set is kept, and what can be said about one that is."""
