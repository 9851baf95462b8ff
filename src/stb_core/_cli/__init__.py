"""The `stb` command: parse, call the library, show."""
