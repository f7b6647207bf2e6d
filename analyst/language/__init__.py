"""The query language: one tree, which every question, click and link becomes.

tree        the nodes; `measures` says what follows from one, such as its unit
functions   the table of named short forms; `short_forms` has the nodes that they stand for
parser      text to tree, over `tokens`; `printer` goes back, and `flat` makes one from a tool's flat arguments
expansion   a bound tree without its short forms
shapes      the table that a query gives: its keys and columns, by name
phrases     what a dimension, a member and a period are called
wording     a tree in plain English
compiler    an expanded tree as one SELECT

`datasets.query_binding` makes a tree's names exact, and `analysis.comparisons` names the periods that it compares.
"""
