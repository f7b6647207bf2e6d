"""Account for every word, and say why a question is not answered."""
