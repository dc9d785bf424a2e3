"""Puts names in the order that a player expects: 2 before 10, and É beside E."""

from collections.abc import Callable, Iterable
from functools import cmp_to_key
from typing import TypeVar

from PySide6.QtCore import QCollator, QLocale

T = TypeVar("T")


def in_order(things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    locale = QLocale().collation()
    # The C locale, which a system has when no language is set, compares bare code points.
    collator = QCollator(QLocale(QLocale.Language.English) if locale.language() == QLocale.Language.C else locale)
    collator.setNumericMode(True)

    def compare(one: T, other: T) -> int:
        return collator.compare(name(one), name(other))

    return sorted(things, key=cmp_to_key(compare))
