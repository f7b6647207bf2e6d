"""Related tables, in files or a warehouse: their links, the facts among them, and one model for them all."""
