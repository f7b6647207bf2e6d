"""The words that are known: general English, a data set's own words and members, and slips for them."""
