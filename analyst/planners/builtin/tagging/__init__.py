"""Turn a question's words into tagged spans."""
