"""Help, from the project's own docs.

docs      the pages, cut into sections and passages
search    the passages that answer a question
chat      a conversation about the product
guides    what each screen is, and the tour's narration
"""
