"""Results for programs in other languages. docs/other-languages.md specifies each format."""
