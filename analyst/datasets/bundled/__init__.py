"""One loader for each folder under `data/`. Each has `load(progress) -> Engine`."""
