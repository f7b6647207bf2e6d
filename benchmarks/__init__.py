"""The scripts behind docs/benchmarks.md. `python -m benchmarks` runs those about speed, and each also runs alone."""
