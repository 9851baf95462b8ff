"""From rules to move tables, values and distributions."""
