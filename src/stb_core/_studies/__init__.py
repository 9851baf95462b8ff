"""Studies: boards with every future roll in view."""
