"""`stb engine`: the library over JSON-RPC 2.0, for programs in any language."""
