"""Put the spans together into a tool call, marking each one that is used."""
