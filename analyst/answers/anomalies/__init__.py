"""The finding for an anomaly scan."""
