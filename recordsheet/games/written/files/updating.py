"""Brings a battle up to date with a game file that has changed."""

from copy import deepcopy
from typing import Any

import msgspec

from recordsheet.engine.game import Game
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.history import History
from recordsheet.files.games import files_for
from recordsheet.games import name_of, title_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import say
from recordsheet.text.words import listed, quoted


def bringing_up_to_date(history: History, key: str) -> Correction:
    """Begin a correction that plays every entry again by this version of the game, with the same dice.

    The given history is left as it is. The correction has a copy, which takes its place once that is committed.
    A figure that the sheet no longer has stays in its unit, unseen, and a new one has its default.
    """
    game = files_for(key).game
    if name_of(key) != name_of(history.game.key):
        raise Refusal(f"that game is {title_of(key)}, and this battle is {history.game.title}.")
    if history.bookmark.pending:
        raise Refusal("some dice are still under way. Finish or cancel them first.")
    if lacking := sorted({entry.action["do"] for entry in history.all_entries if not _fits(entry.action, game)}):
        raise Refusal(
            f"this battle has played {listed(map(quoted, lacking))}, which the game file no longer has in that form."
        )
    start = msgspec.json.decode(msgspec.json.encode(history.start), type=game.battle_type)
    bookmark = deepcopy(history.bookmark)
    bookmark.set_aside = []
    copy = History(game, start, history.all_entries, history.revisions, bookmark, history.pictures)
    return Correction(copy, 0, list(copy), say("the battle is brought up to date with its game file"))


def _fits(action: dict[str, object], game: Game[Any, Any]) -> bool:
    try:
        game.action(action)
    except Refusal:
        return False
    return True
