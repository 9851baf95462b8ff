"""Showing the rules: in sentences, in a tile picker's words, and as a picture."""
