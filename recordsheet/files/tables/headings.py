"""Knows the headings of each game's tables, both ours and those that players use instead."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from recordsheet.files.games import files_for
from recordsheet.files.tables.columns import RecordColumns, design_columns
from recordsheet.files.tables.games import table_games
from recordsheet.files.usual_words import Words, words_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, fold_key, nearest, quoted, suggest

NAME, GAME = "name", "game"
LEFT_OUT = ""
"""The meaning of a column that is no part of a design."""

_SHORT_WORD = 5
_USUAL_IN_ANY_GAME = {
    NAME: ("unit", "unit name", "design", "design name"),
    GAME: ("game system", "ruleset", "rule set"),
    LEFT_OUT: ("notes", "remarks", "comments"),
}


@cache
def columns_of(game: str) -> RecordColumns:
    files = files_for(game)
    return design_columns(files.design_type, files.usual_words)


def headings_of(games: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([NAME, GAME, *(heading for game in games for heading in columns_of(game).headings)]))


@lru_cache(maxsize=10_000)
def heading_key(heading: str) -> str:
    """Give the form in which our own headings are compared. "Weapon.Name" is "weapons name"."""
    return "".join(word.removesuffix("s") for word in re.split(r"[_.:/]+", fold_key(heading[:200])))


@cache
def _ours(game: str) -> dict[str, str]:
    return {heading_key(heading): heading for heading in headings_of([game])}


@cache
def _phrases(game: str) -> list[tuple[str, str]]:
    """List each phrase that a game knows, with the heading that it stands for."""
    usual = [*_USUAL_IN_ANY_GAME.items(), *files_for(game).usual_words.headings.items()]
    ours = [(heading, heading) for heading in headings_of([game])]
    return ours + [(phrase, heading) for heading, phrases in usual for phrase in phrases]


@cache
def _meanings_by_words(game: str) -> dict[Words, list[str]]:
    found: dict[Words, list[str]] = {}
    for phrase, heading in _phrases(game):
        found.setdefault(words_of(phrase), []).append(heading)
    return found


def our_heading(text: str, games: Sequence[str]) -> str | None:
    """Give the heading that the text spells, if it is one that an export writes."""
    return next((_ours(game)[heading_key(text)] for game in games if heading_key(text) in _ours(game)), None)


def number_in(text: str) -> int | None:
    """Give the 2 of "Weapon 2"."""
    return min((int(word) for word in words_of(text) if word.isdecimal()), default=None)


def meanings_of(text: str, games: Sequence[str]) -> list[str]:
    """List the headings that the text may stand for."""
    ours = our_heading(text, games)
    found = [ours] if ours else []
    for game in games:
        found += _usual_meanings(text, game)
    return list(dict.fromkeys(found))


def _usual_meanings(text: str, game: str) -> list[str]:
    known, words = _meanings_by_words(game), words_of(text)
    measures = {word for measure in files_for(game).usual_words.measures for word in words_of(measure)}
    bracketed = words_of(text.partition("(")[2])  # As in "Speed (inches)".
    if found := known.get(words) or known.get(words - (measures & bracketed)):
        return found
    unnumbered = frozenset(word for word in words if not word.isdecimal())
    return [heading for heading in known.get(unnumbered, []) if heading in columns_of(game).listed()]


def near_meaning(text: str, games: Sequence[str]) -> str | None:
    """Give the heading that the text is probably a misspelling of."""
    phrases = {phrase: heading for game in games for phrase, heading in _phrases(game) if heading != LEFT_OUT}
    near = nearest(text, phrases)
    return phrases[near] if near is not None and _is_misspelling(fold(text), fold(near)) else None


def _is_misspelling(typed: str, known: str) -> bool:
    """Tell whether the difference is a misspelling. In a short word it is not, as with "Size" and "side"."""
    if len(known) > _SHORT_WORD:
        return True
    return typed[0] == known[0] and (set(typed) <= set(known))


def weapon_meanings_of(text: str, game: str) -> list[str]:
    """List the headings that the text may stand for in a list of weapons, where "Name" is a weapon's."""
    weapon_list = files_for(game).usual_words.weapon_list
    if weapon_list is None or not text:
        return []
    key = weapon_list.key
    if words_of(text) == words_of(key):
        return [f"{key} {NAME}"]
    meanings = [*meanings_of(f"{key} {text}", [game]), *meanings_of(text, [game])]
    return [meaning for meaning in dict.fromkeys(meanings) if meaning in columns_of(game).parts[key].headings]


def meaning_called(key: str) -> str:
    """Read the key by which a player says what a column is, such as "front.armor". A blank leaves it out."""
    if not key.strip():
        return LEFT_OUT
    if ours := our_heading(key, table_games()):
        return ours
    if len(meanings := meanings_of(key, table_games())) == 1:
        return meanings[0]
    advice = suggest(key, headings_of(table_games())) or " The headings of `export --template` are the keys."
    raise Refusal(f"{quoted(key)} is not a key of a design.{advice}")
