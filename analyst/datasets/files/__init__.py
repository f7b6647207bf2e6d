"""People's own files. `library` and `importing` take them through grids, parsing, assembling, proposing and storing."""
