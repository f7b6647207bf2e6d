"""A second implementation of the query language, as slow and plain as can be. It imports nothing of the product.

tree        a query as nested tuples, and its text
draws       random ones
days        its own calendar
cells       what one figure is about
reading     the rows of `awkward.py` behind it; `figures` works it out, and `results` finds a query's rows
tables      how an answer's table differs from all that
"""
