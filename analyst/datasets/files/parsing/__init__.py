"""Stage 2: a grid becomes a table of dates, numbers and members, with a note for all that is left out."""
