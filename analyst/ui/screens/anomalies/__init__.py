"""The Anomalies screen."""
