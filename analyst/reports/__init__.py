"""Reports: tiles that hold calls, never figures, under one period and one set of filters.

report     the value, its edits and its YAML file
pinning    tiles from an answer
moving     a tile's call for the report's period and filters
templates  reviews and a member's profile, fitted to a data set
shelf      where reports are kept, with undo

`analyst.tools.reporting` draws one.
"""
