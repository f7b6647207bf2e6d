"""Decide what each clause is: a question, a follow-up, background, or a request to change the data."""
