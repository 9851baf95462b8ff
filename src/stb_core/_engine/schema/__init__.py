"""The JSON Schema of the engine's messages."""
