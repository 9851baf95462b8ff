"""A module for each command, with its `EXAMPLES`, `add_arguments` and `run`."""
