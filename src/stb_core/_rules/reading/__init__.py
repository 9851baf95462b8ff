"""Reading what people type and save: tiles, rolls, settings and rules files."""
