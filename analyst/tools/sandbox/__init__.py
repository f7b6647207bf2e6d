"""Python that a person or a model wrote, run in a process that the operating system confines."""
