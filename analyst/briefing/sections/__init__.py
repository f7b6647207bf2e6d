"""The words of each part of the page."""
