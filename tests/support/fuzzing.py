"""Damage to JSON documents, for the tests that fuzz a reader."""


def with_odd_value(document, odd_values, chance):
    """A copy with one part, at any depth, replaced."""
    if not isinstance(document, (dict, list)) or not document or chance.random() < 0.15:
        return chance.choice(odd_values)
    changed = document.copy()
    key = chance.choice(list(document) if isinstance(document, dict) else range(len(document)))
    changed[key] = with_odd_value(document[key], odd_values, chance)
    return changed
