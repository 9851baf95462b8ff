"""What is legal and what it scores. Imports the standard library alone."""
