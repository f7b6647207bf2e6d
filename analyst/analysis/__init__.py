"""The arithmetic of an analyst. Figures in, figures out: the words are written in `answers`."""
