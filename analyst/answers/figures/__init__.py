"""The finding for a Query's figures: its sentences, chart and next questions."""
