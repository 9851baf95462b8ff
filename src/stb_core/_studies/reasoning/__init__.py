"""Solving a study as a person does, and saying how."""
