"""Studying play: match odds, stakes, rule sets side by side, mistakes and cheat sheets."""
