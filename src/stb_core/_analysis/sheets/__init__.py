"""Cheat sheets: strategies short enough to remember, and the search for them."""
