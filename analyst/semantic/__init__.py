"""What the words mean: the semantic model, periods, the Query value and its compiler."""
