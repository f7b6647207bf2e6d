"""People's own files. `library` and `importing` take them through grids, parsing and assembling."""
