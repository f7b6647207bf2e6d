"""Estimate a metric: read its history, extrapolate it, and take the range from a back-test."""
