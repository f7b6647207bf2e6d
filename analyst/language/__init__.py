"""The query language: one tree, which every question, click and link becomes.

tree       the nodes
functions  the named short forms, and the nodes that each expands to
parser     text to tree; `printer` goes back, and `flat` makes one from a tool's flat arguments
wording    a tree in plain English
compiler   a tree as one SELECT
"""
