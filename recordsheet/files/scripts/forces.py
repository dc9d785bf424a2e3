"""Reads and writes loadouts, forces and scenarios. Each is a script with no steps, which carries its designs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from recordsheet.engine.log.history import Bookmark, History
from recordsheet.engine.state.battle import Battle, HouseRules, Unit
from recordsheet.engine.state.hidden import hidden_reserves
from recordsheet.engine.state.past_battles import PastBattle
from recordsheet.engine.state.scenario import Scenario
from recordsheet.engine.state.table_rules import named
from recordsheet.files.battle.keeper import BATTLES
from recordsheet.files.disk import files_in, home, make_folder, unused_path
from recordsheet.files.games import GameFiles, table_rules_of
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.pictures import packed
from recordsheet.files.scripts.records import brought_by, records_table
from recordsheet.files.scripts.scenarios import scenario_table
from recordsheet.files.scripts.script import Script
from recordsheet.files.toml import FORMAT, Table
from recordsheet.files.writing import write_toml, written
from recordsheet.games import name_of, named_from
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_ROWS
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
    if not isinstance(script, Script):
        return Refusal(f"{path}: this has no units.")
    if path.parent != _folder("forces"):
        return script
    units = (unit.but(force=script.title) for unit in script.start.units.values())
    return replace(script, start=script.start.with_units(units))


def saved_path(library: Library, kind: str, game: str, title: str) -> Path | None:
    """Find the file that has this title. Its name is no guide, since "1/7 Cav" and "1-7 Cav" give the same one."""
    for path, script in saved(library, kind).items():
        if (
            isinstance(script, Script)
            and name_of(script.files.game.key) == name_of(game)
            and fold(script.title) == fold(title)
        ):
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
    """A turn of arrival belongs to one scenario, so a force does not keep it. A hidden reserve stays hidden."""
    on_hand = [unit.hiding() if unit.is_hidden else unit.on_hand() for unit in units]
    keys = {"battles": records_table(battles, on_hand), **files.force_table(on_hand)}
    write_toml(path, _script_table(path, files, title, budget, house_rules, keys))


def write_scenario(
    path: Path, files: GameFiles, title: str, battle: Battle, pictures: Mapping[str, bytes], *, budget: int = 0
) -> None:
    """Write the battle's units and scenario as one file, with the picture inside it."""
    picture = battle.scenario.picture
    if picture and picture not in pictures:
        raise Refusal("the set-up picture is damaged in the battle's file. Choose it again, or take it out.")
    units = list(battle.units.values())
    keys = {**scenario_table(battle), "battles": records_table(battle.past_battles, units), **files.force_table(units)}
    table = _script_table(path, files, title, budget, battle.house_rules, keys)
    write_toml(path, table, picture=packed(pictures.get(picture, b"")))


def _script_table(
    path: Path, files: GameFiles, title: str, budget: int, house_rules: HouseRules | None, keys: Table
) -> Table:
    table: Table = {"format": FORMAT, "game": named_from(files.game.key, path.parent), "title": title, "budget": budget}
    table["house_rules"] = written(house_rules) if house_rules else {}
    table |= table_rules_of(house_rules) if house_rules else {}
    filled = {key: value for key, value in (table | keys).items() if value}
    filled.setdefault("units", [])  # This key tells a script from a design.
    return filled


def is_scenario(battle: Battle) -> bool:
    """Say whether this is more than one side's force."""
    return len(battle.sides()) > 1 or battle.scenario != Scenario()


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
    start = script.start.but(from_the_top=not script.steps)
    is_loadout = any(unit.name == script.title for unit in start.units.values())
    name = "" if script.steps or is_loadout else side_for(script, start.but(units={}), apart=False)
    return start.with_side_renamed(start.sides()[0], name) if name else start


def battle_of(scripts: Sequence[Script], club_battle: Battle) -> Battle:
    """Each force is a side of its own. A scenario brings its own house rules."""
    if len(games := {script.files.game.title for script in scripts}) > 1:
        raise Refusal(f"these are for different games: {listed(sorted(games))}.")
    if len({script.files.game.key for script in scripts}) > 1:
        raise Refusal(f"these are for different versions of {games.pop()}. Have them all name one game file.")
    with_orders = [script for script in scripts if script.start.scenario != Scenario()]
    if len(with_orders) > 1:
        raise Refusal(
            f"a battle has one scenario, and {listed([script.title for script in with_orders])} each have one."
        )
    scenarios = with_orders or [script for script in scripts if is_scenario(script.start)]
    battle = scenarios[0].start.but(units={}) if scenarios else club_battle
    battle = battle.but(house_rules=with_table_rules(battle.house_rules, club_battle.house_rules))
    for script in scripts:
        side = side_for(script, battle, apart=True)
        units = joined(battle, list(script.start.units.values()), side)
        battle = battle.with_units(units).with_records(brought_by(script.start, units))
        if with_orders and script is with_orders[0]:
            battle = battle.but(scenario=_following(script.start, units, side))
    return battle.but(from_the_top=True)


def with_table_rules(rules: HouseRules, more: HouseRules) -> HouseRules:
    """Add the modifiers and markers whose names these rules do not have."""
    modifiers = (*rules.modifiers, *(each for each in more.modifiers if not named(rules.modifiers, each.name)))
    markers = (*rules.markers, *(each for each in more.markers if not named(rules.markers, each.name)))
    return rules.but(modifiers=modifiers[:MOST_ROWS], markers=markers[:MOST_ROWS])


def _following(start: Battle, units: Sequence[Unit], side: str) -> Scenario:
    """Give a set-up's scenario for its units as they have joined a battle, with new ids and perhaps a new side."""
    scenario = start.scenario.with_side_renamed(start.sides()[0], side) if side else start.scenario
    ids: dict[int | None, int] = {old: unit.id for old, unit in zip(start.units, units, strict=True)}
    return scenario.but(objectives=tuple(goal.but(destroy=ids.get(goal.destroy)) for goal in scenario.objectives))


def history_of(scripts: Sequence[Script], club_battle: Battle) -> History:
    """Begin a battle of these forces and scenarios, with the scenario's picture and the budget that they share."""
    pictures = {name: picture for script in scripts for name, picture in script.pictures.items()}
    battle = battle_of(scripts, club_battle)
    return History(scripts[0].files.game, battle, bookmark=Bookmark(budget=_budget_of(scripts)), pictures=pictures)


def _budget_of(scripts: Sequence[Script]) -> int:
    """A scenario's budget comes first. Forces that were built to different budgets have none in common."""
    budgeted = [script for script in scripts if script.budget]
    budgets = {script.budget for script in [each for each in budgeted if is_scenario(each.start)] or budgeted}
    return budgets.pop() if len(budgets) == 1 else 0


def side_as_a_force(battle: Battle, side: str) -> tuple[Unit, ...]:
    """Give a side's units under their own names. Only a reserve that is still a secret stays hidden."""
    secret = {unit.id for unit in hidden_reserves(battle)}
    units = [unit for unit in battle.units.values() if unit.side == side]
    return battle.under_own_names([unit.but(hidden=unit.id in secret) for unit in units])


def survivors(battle: Battle, side: str) -> Battle:
    alive = [unit for unit in side_as_a_force(battle, side) if unit.survives]
    kept = [unit.carried_on().hiding() if unit.is_hidden else unit.carried_on() for unit in alive]
    empty = type(battle)().but(house_rules=battle.house_rules)
    return empty.with_units(joined(empty, kept))
