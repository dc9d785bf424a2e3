"""Carries the sides of a battle on: each one's survivors are saved as its force, with this battle in its record."""

import datetime
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from recordsheet.engine.log.history import Bookmark, History
from recordsheet.engine.reports.muster import Muster, muster_of, with_units_back
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.engine.state.past_battles import PastBattle
from recordsheet.engine.state.score import outcome
from recordsheet.files.earlier import keep_earlier
from recordsheet.files.games import NO_SIDE, GameFiles, files_for
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.script import Script
from recordsheet.games import name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, listed, unused_name

_DATED_TITLE = re.compile(r"(\d{4}-\d\d-\d\d) (.+)")
_MARK = re.compile(r"(?P<battle>(?P<entries>\d{1,9})-\w+)(-(?P<units>\w+))?")
_LONGEST_LABEL = 200


class Carried(Struct, frozen=True):
    """One side's force as it has been saved."""

    title: str
    force: Battle
    path: Path
    earlier: Path | None
    """The copy of the file that it replaced."""
    recalled: tuple[str, ...] = ()
    """The units that had been removed from the battle, and stay with the force. None of them is a secret."""


class Mustered(Struct, frozen=True):
    """A battle as its forces see it, in which a unit that was removed still belongs to its side."""

    history: History
    muster: Muster
    battle: Battle

    @classmethod
    def of(cls, history: History) -> "Mustered":
        muster = muster_of(history)
        # A unit that was added and removed again while setting up never belonged to the force.
        belonging = muster.removed_in_play | history.start.units.keys()
        removed = [unit for key, unit in muster.removed.items() if key in belonging or unit.force]
        return cls(history, muster, with_units_back(history.battle, removed))

    @property
    def was_fought(self) -> bool:
        return len(self.battle.sides()) > 1 and (self.muster.was_played or bool(self.battle.is_over))

    def units_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.battle.units.values() if unit.side == side]


def veterans(history: History, title: str, side: str) -> Battle:
    """Give a side's survivors with its record, which has this battle at its end if there was one."""
    return _veterans(Mustered.of(history), title, side)


def _veterans(fought: Mustered, title: str, side: str) -> Battle:
    record = fought.battle.record_of(side)
    if not fought.was_fought:
        return forces.survivors(fought.history.battle, side).but(past_battles=record)
    force = forces.survivors(fought.battle, side)
    units = _digest_of(files_for(fought.history.game.key), force)
    mark = f"{_mark(fought, side, len(fought.history.all_entries))}-{units}"
    return force.but(past_battles=(*record, _this_battle(fought, title, side).but(mark=mark)))


def carry_all_on(history: History, title: str, library: Library) -> list[Carried]:
    fought = Mustered.of(history)
    if not fought.was_fought:
        raise Refusal("no battle has been fought here yet, so there is nobody to carry on.")
    return [_save_side(fought, title, side, library) for side in fought.battle.sides()]


def next_battle(carried: list[Carried], library: Library, last: History) -> History:
    """Set these forces up as their files now have them, with the last battle's house rules and budget, and no scenario.

    If the game file has changed since the last battle began, the next one is played by the new version.
    """
    found = forces.saved(library, "forces")
    scripts = []
    for each in carried:
        script = found.get(each.path, Refusal(f"{each.path}: this force is no longer there."))
        if isinstance(script, Refusal):
            raise script
        scripts.append(script)
    game = scripts[0].files.game
    battle = forces.battle_of(scripts, game.battle_type().but(house_rules=last.battle.house_rules))
    return History(game, battle, bookmark=Bookmark(budget=last.bookmark.budget))


def _this_battle(fought: Mustered, title: str, side: str) -> PastBattle:
    # A battle that has been opened again has its file's name for a title, and that begins with its date.
    dated = _DATED_TITLE.fullmatch(title)
    date, name = dated.groups() if dated else (str(datetime.date.today()), title)
    opponents = [
        other for other in as_known_to_all(fought.battle).sides() if not fought.battle.are_friends(other, side)
    ]
    return PastBattle(
        title=name[:_LONGEST_LABEL].strip() or "A battle",
        date=date,
        opponent=listed(opponents)[:_LONGEST_LABEL].strip(),
        result=outcome(fought.history.battle, side),
        kills=kills_by(fought, side),
        losses=sum(not unit.survives for unit in fought.units_of(side)),
        side=side,
    )


def kills_by(fought: Mustered, side: str) -> int:
    own = {unit.id for unit in fought.units_of(side)}
    friends = {unit.id for unit in fought.battle.units.values() if fought.battle.are_friends(unit.side, side)}
    fatal = [
        fought.history.game.parties(entry.action)
        for entry in fought.history
        if entry.stands and entry.facts.get("kill")
    ]
    shot = [each.target for each in fatal if each.actor in own and each.target not in friends]
    if len(fought.battle.sides()) > 2:  # Nothing says whose kill a mark on a sheet was.
        return len(shot)
    out = {unit.id for unit in fought.battle.units.values() if unit.is_out}
    return len(shot) + len((fought.muster.marked_out & out) - own - set(shot))


def _mark(fought: Mustered, side: str, entries: int) -> str:
    """Sum up a side and the first entries ever made. No undo, correction or new file name changes those."""
    history = fought.history
    words = [str(fought.battle.sides().index(side)), *(unit.name for unit in history.start.units.values())]
    words += [battle.mark for battle in history.start.past_battles]
    words += [str(entry.text) for entry in history.all_entries[:entries]]
    return f"{entries}-{_digest(words)}"


def _digest_of(files: GameFiles, force: Battle) -> str:
    """Sum up a force's units, so that a later refit can be noticed."""
    return _digest([str(files.force_table([unit.on_hand().but(side=NO_SIDE) for unit in force.units.values()]))])


def _digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]


def _last_mark(force: Battle) -> re.Match[str] | None:
    return _MARK.fullmatch(force.past_battles[-1].mark) if force.past_battles else None


def _ends_with_this_battle(script: Script, fought: Mustered, side: str) -> bool:
    mark = _last_mark(script.start)
    return mark is not None and mark["battle"] == _mark(fought, side, int(mark["entries"]))


def _differs_from_what_was_saved(force: Battle, script: Script) -> bool:
    """Compare a force with the survivors that were last carried on into this script."""
    mark = _last_mark(script.start)
    return mark is not None and mark["units"] not in (None, _digest_of(script.files, force))


def _came_to_this_battle(script: Script, fought: Mustered, side: str) -> bool:
    """Tell the side's own force from a namesake, and from itself after later battles."""
    record, units = tuple(past.but(side=side) for past in script.start.past_battles), fought.units_of(side)
    if record != fought.battle.record_of(side):
        return False
    came_from_it = any(unit.force == script.title for unit in units)
    if fold(script.title) != fold(side):
        return came_from_it and script.start.sides() == [side]
    # A unit takes a number after its name if the other side has one of that name.
    saved_names = {unit.name.partition(" #")[0] for unit in script.start.units.values()}
    names = {each.name.partition(" #")[0] for unit in units for each in (unit, fought.muster.joined[unit.id])}
    return bool(came_from_it or record or names & saved_names)


def _own_file(saved: Mapping[Path, Script], fought: Mustered, side: str, force: Battle) -> Path | None:
    """A force that has been refitted since it was carried on is left alone if the battle has changed it too."""
    again = [path for path, script in saved.items() if _ends_with_this_battle(script, fought, side)]
    untouched = [path for path in again if not _differs_from_what_was_saved(saved[path].start, saved[path])]
    refitted = [path for path in again if not _differs_from_what_was_saved(force, saved[path])]
    came = [path for path, script in saved.items() if _came_to_this_battle(script, fought, side)]
    return next(iter(untouched + refitted + came), None)


def _brought_up_to_date(script: Script, force: Battle) -> Battle:
    """Give a force that is carried on again from one battle. It keeps its date, and any refit since."""
    *before, last = force.past_battles
    force = force.but(past_battles=(*before, last.but(date=script.start.past_battles[-1].date)))
    if not _differs_from_what_was_saved(script.start, script):
        return force
    is_secret = any(unit.is_hidden for unit in force.units.values())
    units = (unit if is_secret else unit.on_hand() for unit in script.start.units.values())
    return force.but(units={unit.id: unit.but(side=last.side) for unit in units})


def _save_side(fought: Mustered, title: str, side: str, library: Library) -> Carried:
    files, force = files_for(fought.history.game.key), _veterans(fought, title, side)
    found = forces.saved(library, "forces")
    saved = {
        path: each
        for path, each in found.items()
        if isinstance(each, Script) and name_of(each.files.game.key) == name_of(files.game.key)
    }
    path, earlier, budget = _own_file(saved, fought, side, force), None, fought.history.bookmark.budget
    if path is None:
        name = unused_name(side, [script.title for script in saved.values()])
        path = forces.new_path("forces", name)
    else:
        name, budget, earlier = saved[path].title, saved[path].budget or budget, keep_earlier(path)
        if _ends_with_this_battle(saved[path], fought, side):
            force = _brought_up_to_date(saved[path], force)
    force = force.with_side_renamed(side, name)
    units = list(force.units.values())
    forces.write_force(path, files, name, units, budget=budget, battles=force.past_battles)
    removed = [unit for unit in fought.units_of(side) if unit.id in fought.muster.removed]
    return Carried(name, force, path, earlier, tuple(u.name for u in removed if u.survives and not u.is_hidden))
