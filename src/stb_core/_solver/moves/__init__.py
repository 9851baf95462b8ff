"""The table applied to whole arrays of boards."""
