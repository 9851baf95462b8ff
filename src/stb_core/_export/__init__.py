"""Results for programs in other languages. docs/engine.md specifies each format."""
