"""Carries the sides of a battle on: each one's survivors are saved as its force, with this battle in its record."""

import datetime
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from recordsheet.engine.battle import Battle
from recordsheet.engine.edits import sets_up
from recordsheet.engine.history import History
from recordsheet.engine.past_battles import Outcome, PastBattle
from recordsheet.engine.score import winner
from recordsheet.files.earlier import keep_earlier
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, listed, unused_name

_DATED_TITLE = re.compile(r"(\d{4}-\d\d-\d\d) (.+)")
_MARK = re.compile(r"(\d{1,9})-\w+")
_LONGEST_LABEL = 200


class Carried(Struct, frozen=True):
    """This is one side's force as it has been saved."""

    title: str
    force: Battle
    path: Path
    earlier: Path | None
    """This is the copy of the file that it replaced."""


def veterans(history: History, title: str, side: str) -> Battle:
    """Give a side's survivors with its record, which has this battle at its end if there was one."""
    record = history.battle.record_of(side)
    if _was_fought(history):
        record += (_this_battle(history, title, side),)
    return forces.survivors(history.battle, side).but(past_battles=record)


def carry_all_on(history: History, title: str, library: Library) -> list[Carried]:
    if not _was_fought(history):
        raise Refusal("no battle has been fought here yet, so there is nobody to carry on.")
    return [_save_side(history, title, side, library) for side in history.battle.sides()]


def next_battle(carried: list[Carried], library: Library, last: Battle) -> Battle:
    """Set these forces up as their files now have them, with the last battle's house rules and no scenario."""
    found = forces.saved(library, "forces")
    scripts = []
    for each in carried:
        script = found.get(each.path, Refusal(f"{each.path}: this force is no longer there."))
        if isinstance(script, Refusal):
            raise script
        scripts.append(script)
    return forces.battle_of(scripts, type(last)().but(house_rules=last.house_rules))


def _was_fought(history: History) -> bool:
    is_played = any(not sets_up(entry.action) for _, entry in history.standing_backwards())
    return len(history.battle.sides()) > 1 and (is_played or bool(history.battle.ending))


def _this_battle(history: History, title: str, side: str) -> PastBattle:
    # A battle that has been opened again has its file's name for a title, and that begins with its date.
    dated = _DATED_TITLE.fullmatch(title)
    date, name = dated.groups() if dated else (str(datetime.date.today()), title)
    return PastBattle(
        title=name[:_LONGEST_LABEL].strip() or "A battle",
        date=date,
        opponent=listed([other for other in history.battle.sides() if other != side])[:_LONGEST_LABEL].strip(),
        result=_outcome(history.battle, side),
        kills=_kills(history, side),
        losses=sum(unit.side == side and not unit.survives for unit in history.battle.units.values()),
        side=side,
        mark=_mark(history, side, len(history.all_entries)),
    )


def _outcome(battle: Battle, side: str) -> Outcome:
    if not battle.ending:
        return "unfinished"
    if (best := winner(battle)) is not None:
        return "won" if best == side else "lost"
    standing = battle.standing_sides()
    return "lost" if standing and side not in standing else "drawn"


def _kills(history: History, side: str) -> int:
    own = {unit.id for unit in history.battle.units.values() if unit.side == side}
    fatal = [entry.action for entry in history if entry.stands and entry.facts.get("kill")]
    return sum(action.get("unit") in own and action.get("target") not in own for action in fatal)


def _mark(history: History, side: str, entries: int) -> str:
    """Sum up a side and the first entries ever made. No undo, correction or new file name changes those."""
    words = [str(history.battle.sides().index(side)), *(unit.name for unit in history.start.units.values())]
    words += [battle.mark for battle in history.start.past_battles]
    words += [entry.text for entry in history.all_entries[:entries]]
    digest = hashlib.sha256("\n".join(words).encode()).hexdigest()
    return f"{entries}-{digest[:12]}"


def _ends_with_this_battle(script: Script, history: History, side: str) -> bool:
    record = script.start.past_battles
    mark = _MARK.fullmatch(record[-1].mark) if record else None
    return mark is not None and mark[0] == _mark(history, side, int(mark[1]))


def _came_to_this_battle(script: Script, battle: Battle, side: str) -> bool:
    """Tell the side's own force from a namesake, and from itself after later battles."""
    record = tuple(past.but(side=side) for past in script.start.past_battles)
    if fold(script.title) != fold(side) or record != battle.record_of(side):
        return False
    # A unit takes a number after its name if the other side has one of that name.
    saved_names = {unit.name.partition(" #")[0] for unit in script.start.units.values()}
    names = {unit.name.partition(" #")[0] for unit in battle.units.values() if unit.side == side}
    return bool(record or names & saved_names)


def _own_file(saved: Mapping[Path, Script], history: History, side: str) -> Path | None:
    again = [path for path, script in saved.items() if _ends_with_this_battle(script, history, side)]
    came = [path for path, script in saved.items() if _came_to_this_battle(script, history.battle, side)]
    return next(iter(again + came), None)


def _save_side(history: History, title: str, side: str, library: Library) -> Carried:
    files, force = files_for(history.game.key), veterans(history, title, side)
    found = forces.saved(library, "forces")
    saved = {path: each for path, each in found.items() if isinstance(each, Script) and each.files is files}
    path, earlier, budget = _own_file(saved, history, side), None, 0
    if path is None:
        name = unused_name(side, [script.title for script in saved.values()])
        path = forces.new_path("forces", name)
    else:
        name, budget, earlier = saved[path].title, saved[path].budget, keep_earlier(path)
        if _ends_with_this_battle(saved[path], history, side):
            *before, last = force.past_battles
            force = force.but(past_battles=(*before, last.but(date=saved[path].start.past_battles[-1].date)))
    force = force.with_side_renamed(side, name)
    units = list(force.units.values())
    forces.write_force(path, files, name, units, budget=budget, battles=force.past_battles)
    return Carried(name, force, path, earlier)
