"""Settle the spans that can mean two things, from their neighbours."""
