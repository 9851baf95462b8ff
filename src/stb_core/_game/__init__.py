"""Whole games: their log, their saves and their review."""
