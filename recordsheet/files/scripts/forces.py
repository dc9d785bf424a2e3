"""Reads and writes loadouts, forces and scenarios. Each is a script with no steps, which carries its designs."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from recordsheet.engine.battle import Battle, HouseRules, Unit
from recordsheet.engine.past_battles import PastBattle
from recordsheet.files.battle.keeper import BATTLES
from recordsheet.files.disk import files_in, home, make_folder, unused_path
from recordsheet.files.games import GameFiles
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.records import brought_by, records_table
from recordsheet.files.scripts.script import Script
from recordsheet.files.toml import FORMAT, Table
from recordsheet.files.writing import write_toml, written
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, listed, unused_name

USUAL_SIDES = ("Red", "Blue")


def _folder(kind: str) -> Path:
    """`kind` is "loadouts", "forces" or "scenarios"."""
    return home() / "library" / kind


def saved(library: Library, *kinds: str) -> dict[Path, Script | Refusal]:
    found: dict[Path, Script | Refusal] = {}
    for folder in map(_folder, kinds):
        try:
            found |= {path: _read(path, library) for path in files_in(folder, ".toml")}
        except Refusal as refusal:
            found[folder] = refusal
    return found


def _read(path: Path, library: Library) -> Script | Refusal:
    try:
        script = identify(str(path), library)
    except Refusal as refusal:
        return refusal
    return script if isinstance(script, Script) else Refusal(f"{path}: this has no units.")


def saved_path(library: Library, kind: str, game: str, title: str) -> Path | None:
    """Find the file that has this title. Its name is no guide, since "1/7 Cav" and "1-7 Cav" give the same one."""
    for path, script in saved(library, kind).items():
        if isinstance(script, Script) and script.files.game.key == game and fold(script.title) == fold(title):
            return path
    return None


def new_path(kind: str, title: str) -> Path:
    return unused_path(make_folder(_folder(kind)), title, ".toml")


def unused_force_name(library: Library) -> str:
    """Give a new force a name that no saved force has, and none that was begun and left unsaved."""
    taken = {fold(script.title) for script in saved(library, "forces").values() if isinstance(script, Script)}
    with suppress(Refusal):  # Saving tells of a folder that cannot be used.
        taken |= {fold(path.stem.partition(" ")[2]) for path in files_in(home() / BATTLES, ".battle")}
    return next(name for number in count(1) if fold(name := f"Force {number}") not in taken)


def write_force(
    path: Path,
    files: GameFiles,
    title: str,
    units: Sequence[Unit],
    *,
    budget: int = 0,
    house_rules: HouseRules | None = None,
    battles: Sequence[PastBattle] = (),
) -> None:
    table: Table = {"format": FORMAT, "game": files.game.key, "title": title, "budget": budget}
    table["house_rules"] = written(house_rules) if house_rules else {}
    table["battles"] = records_table(battles, units)
    table |= files.force_table(units)
    filled = {key: value for key, value in table.items() if value}
    filled.setdefault("units", [])  # This key tells a script from a design.
    write_toml(path, filled)


def joined(battle: Battle, units: Sequence[Unit], side: str = "") -> tuple[Unit, ...]:
    """Give units from elsewhere ids and names that are free in this battle."""
    ids = {unit.id: key for key, unit in enumerate(units, battle.next_id())}
    return battle.joining([unit.renumbered(ids).but(side=side or unit.side) for unit in units])


def side_for(script: Script, battle: Battle, *, apart: bool) -> str:
    """Name a force's side by its title, if nobody named it or it must be kept apart from its namesake."""
    sides, taken = script.start.sides(), battle.sides()
    if len(sides) != 1:
        return ""
    clashes = apart and fold(sides[0]) in map(fold, taken)
    return unused_name(script.title, taken) if clashes or sides[0] in USUAL_SIDES else ""


def named_start(script: Script) -> Battle:
    """Give a script's set-up. A force that was saved with its side still Red or Blue goes by its title."""
    start = script.start
    is_loadout = any(unit.name == script.title for unit in start.units.values())
    name = "" if script.steps or is_loadout else side_for(script, start.but(units={}), apart=False)
    return start.with_side_renamed(start.sides()[0], name) if name else start


def battle_of(scripts: Sequence[Script], club_battle: Battle) -> Battle:
    """Each force is a side of its own. A scenario brings its own house rules."""
    if len(games := {script.files.game.title for script in scripts}) > 1:
        raise Refusal(f"these are for different games: {listed(sorted(games))}.")
    battle = next((script.start.but(units={}) for script in scripts if len(script.start.sides()) > 1), club_battle)
    for script in scripts:
        units = joined(battle, list(script.start.units.values()), side_for(script, battle, apart=True))
        battle = battle.with_units(units).with_records(brought_by(script.start, units))
    return battle


def survivors(battle: Battle, side: str) -> Battle:
    kept = [unit for unit in battle.units.values() if unit.side == side and unit.survives]
    empty = type(battle)().but(house_rules=battle.house_rules)
    return empty.with_units(joined(empty, [unit.carried_on() for unit in kept]))
