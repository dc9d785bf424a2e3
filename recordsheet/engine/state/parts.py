"""Finds the parts, such as weapons, that the text of an edit names."""

from collections.abc import Mapping

from recordsheet.engine.state.fields import Field
from recordsheet.text.words import fold


def part_named(text: str, field: Field, parts: Mapping[str, object]) -> object:
    known = {fold(name): part for name, part in parts.items()}
    if not field.joiner:
        return known.get(fold(text))
    names = [" ".join(name.split()) for name in text.split(field.joiner) if name.strip()]
    if not any(fold(name) in known for name in names):
        return None
    return {"parts": [known.get(fold(name), {"name": name}) for name in names]}
