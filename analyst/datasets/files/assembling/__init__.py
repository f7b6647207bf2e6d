"""Stage 3: the tables of several files and sheets become one main table and its companions."""
