"""Runs the commands that need no window. Each returns the notices that the player should see."""

import argparse
import json
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from recordsheet.engine.actions.action import Action, AimedAction
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.game import Game
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.history import History
from recordsheet.engine.log.timetable import events_before, events_between, moment_of, told
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import blip_ids
from recordsheet.engine.state.markers import marker_names
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.score import tallies, winner
from recordsheet.engine.state.viewer import EVERYTHING, PUBLIC, Viewer
from recordsheet.files.battle.file import is_campaign, read_battle, write_battle
from recordsheet.files.disk import home, replacing
from recordsheet.files.earlier import kept_notice
from recordsheet.files.games import GameFiles, files_for
from recordsheet.files.library.library import Library, Listing, read_listing
from recordsheet.files.outputs import make_way, refuse_other_ending
from recordsheet.files.scripts.forces import named_start
from recordsheet.files.scripts.opening import DesignFile, identify, is_game_file
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import Script
from recordsheet.files.scripts.steps import SoloStep
from recordsheet.files.toml import read_toml
from recordsheet.games import find_game, game_keys, name_of
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.desks.roles import REFEREE, SPECTATOR, Role
from recordsheet.play.desks.wording import as_logged
from recordsheet.play.games import play_for
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import fold, look_up, quoted

if TYPE_CHECKING:
    from recordsheet.campaign.standings import Standing

Opened = Script | DesignFile | Path
REPORT_ENDINGS = (".pdf", ".md", ".png")


def _library() -> Library:
    return Library(home() / "library")


def _open(options: argparse.Namespace) -> Opened:
    return identify(options.file, _library(), options.encoding)


def _notices(opened: Opened) -> Sequence[str]:
    return () if isinstance(opened, Path) else opened.notices


def _played(opened: Opened, options: argparse.Namespace, *, steps: bool = True) -> tuple[History, list[Entry]]:
    """Give the battle in FILE, and the entry for each step."""
    if isinstance(opened, Path):
        history = read_battle(opened)
        return history, list(history)
    if isinstance(opened, DesignFile):
        return History(opened.files.game, opened.files.alone(opened.design)), []
    playback = Playback(opened, rng=_rng(options))
    if steps:
        playback.play_all()
    return playback.history, playback.entries()


def _rng(options: argparse.Namespace) -> Random | None:
    return None if options.seed is None else Random(options.seed)


def _check_output(source: str, output: Path, *endings: str) -> None:
    refuse_other_ending(output, endings)
    if output.exists() and Path(source).exists() and output.samefile(source):
        raise Refusal(f"{output}: this is the file being read. Choose another name for the output.")


def play(options: argparse.Namespace) -> Sequence[str]:
    opened = _open(options)
    if isinstance(opened, DesignFile):
        raise Refusal(f"{options.file}: this is a design, which has no units or steps to play.")
    history, entries = _played(opened, options)
    viewer, kept = _viewer(options, history, is_a_battle=isinstance(opened, Path)), ""
    if options.save:
        _check_output(options.file, options.save, ".battle")
        kept = _keep_old(options.save)
        write_battle(options.save, history)
    if options.json:
        steps = opened.steps if isinstance(opened, Script) else ()
        solo = {place for place, step in enumerate(steps) if isinstance(step, SoloStep)}
        print(json.dumps(_as_json(history, entries, viewer if options.role else None, solo), indent=2))
    else:
        _print_log(history, LogReader(history.battle, viewer))
    return [*_notices(opened), kept]


def _viewer(options: argparse.Namespace, history: History, *, is_a_battle: bool) -> Viewer:
    """A battle's file is passed round in mid-game, so its log is the spectator's unless a role is named."""
    if options.role is None:
        return PUBLIC if is_a_battle else EVERYTHING
    roles = [*(Role("side", side) for side in history.battle.sides()), SPECTATOR, REFEREE]
    with at("--as"):
        return look_up(options.role, {role.name: role for role in roles}, "role").viewer


def _as_json(
    history: History, entries: Sequence[Entry], viewer: Viewer | None, solo: Collection[int]
) -> dict[str, object]:
    """With no viewer, it hides nothing, and each step has the names that its units had then.

    `solo` has the places of the steps that also name their target.
    """
    redactor = Redactor(play_for(history.game.key), history.battle, viewer or EVERYTHING)
    files, battle = files_for(history.game.key), redactor.battle(history.battle)
    reader = redactor.log if viewer else LogReader(type(battle)())
    steps = []
    for place, entry in enumerate(entries):
        worded = reader.entry(entry, with_working=False)
        steps.append(
            {
                "text": as_logged(worded),
                "warnings": worded.warnings,
                **({} if worded.is_withheld or entry.action.get("unit") in redactor.unseen else files.step_json(entry)),
                **({"target": _target_of(history, entry, battle)} if place in solo else {}),
            }
        )
    known = tuple(goal for goal in battle.scenario.objectives if not goal.secret or redactor.viewer.sees(goal.side))
    score = tallies(battle.but(scenario=battle.scenario.but(objectives=known)))
    return {
        "game": name_of(history.game.key),
        "steps": steps,
        "events": [
            {"turn": event.turn, "text": event.text, "side": event.side or None}
            for event in events_between(history.battle, redactor.viewer, 1, history.game.moment(battle).number)
        ],
        "units": {unit.name: _unit_json(files, unit) for unit in battle.units.values()},
        "over": battle.is_over,
        "winner": winner(battle),
        "sides": {side: asdict(tally) for side, tally in score.items()},
    }


def _target_of(history: History, entry: Entry, seen: Battle) -> str | None:
    key = history.game.parties(entry.action).target
    if key and key not in history.battle.units:  # It has been removed since.
        seen = history.battle_after(next(place for place, each in enumerate(history) if each.action is entry.action))
    return seen.units[key].name if key in seen.units else None


def _unit_json(files: GameFiles, unit: Unit) -> dict[str, object]:
    shared: dict[str, object] = {"markers": marker_names(unit), "withdrawn": unit.withdrawn}
    shared |= {"unseen": True, "blip": unit.blip} if unit.is_blip else {}
    return shared if unit.masked else {**shared, **files.unit_json(unit)}


def _keep_old(output: Path) -> str:
    """Keep a copy of the file that is about to be written over, and say where it is."""
    return kept_notice(output, make_way(output))


def _print_log(history: History, reader: LogReader) -> None:
    for position in range(len(history) + 1):
        for taken_back in history.taken_back_before(position):
            print(reader.words(taken_back.text))
        for event in events_before(history, position, reader.narrator.viewer):
            print(f"{moment_of(event, history)}: {told(event)}")
        if position < len(history):
            entry = reader.entry(history[position])
            print(f"{entry.moment}: {as_logged(entry)}")
            for line in (*entry.working, *(f"Warning: {warning}" for warning in entry.warnings)):
                print(f"    {line}")


def _in_public(history: History) -> Redactor:
    """Paper is passed round, so in mid-game it holds nobody's secrets."""
    return Redactor(play_for(history.game.key), history.battle, PUBLIC)


def print_sheets(options: argparse.Namespace) -> Sequence[str]:
    opened = _open(options)
    history, _ = _played(opened, options, steps=not options.fresh)
    _check_output(options.file, options.output, ".pdf")
    battle = named_start(opened) if isinstance(opened, Script) and not opened.steps else history.battle
    if not battle.units:
        raise Refusal(f"{options.file}: there are no units to print.")
    # Qt is slow to load, and only this command and `report` need it.
    from recordsheet.sheets.games import pages_of
    from recordsheet.sheets.handouts import handout_pages, umpire_pages
    from recordsheet.sheets.ink import saving_ink
    from recordsheet.sheets.paper import start_qt, write_pdf

    start_qt()
    if options.layout in {"handouts", "umpire"}:
        _refuse_damaged_picture(history, options.file)
        title = opened.title if isinstance(opened, Script) else Path(options.file).stem
        if options.layout == "umpire":
            pages = iter(umpire_pages(history, title))
        else:
            pages = handout_pages(history, battle, title, battle.sides())
    else:
        battle = _in_public(history).battle(battle)
        units = [unit for unit in battle.units.values() if not unit.masked]
        if not units:
            raise Refusal(f"{options.file}: every unit is a hidden reserve or a blip, so there are no sheets to print.")
        pages = pages_of(history.game.key, battle, units, fresh=options.fresh, layout=options.layout)
    if options.save_ink:
        pages = saving_ink(pages)
    kept = _keep_old(options.output)
    with replacing(options.output) as partial:
        warning = write_pdf(partial, pages, options.paper, title=Path(options.file).stem)
    return [*_notices(opened), warning, kept]


def _refuse_damaged_picture(history: History, source: str) -> None:
    from recordsheet.sheets.pictures import set_up_picture

    if name := history.battle.scenario.picture:
        with at(source):
            set_up_picture(history.pictures.get(name))


def report(options: argparse.Namespace) -> Sequence[str]:
    from recordsheet.sheets.paper import start_qt
    from recordsheet.sheets.reports.report_files import save_report

    opened = _open(options)
    if isinstance(opened, DesignFile):
        raise Refusal(f"{options.file}: this is a design, which has no battle to report on.")
    history, _ = _played(opened, options)
    _check_output(options.file, options.output, *REPORT_ENDINGS)
    start_qt()
    title = opened.stem if isinstance(opened, Path) else opened.title
    kept = _keep_old(options.output) if options.output.suffix.lower() in REPORT_ENDINGS else ""
    warning = save_report(options.output, history, title, options.paper, PUBLIC)
    damaged = [turn for name, turn in history.photos().items() if name not in history.pictures]
    period = history.game.moment(history.battle).period
    photos = [f"{options.file}: a photo of {period} {turn} is damaged." for turn in damaged]
    return [*_notices(opened), *photos, warning, kept]


def _last_attack(opened: Opened, options: argparse.Namespace) -> tuple[Game, Battle, Action, Answers]:
    """Give the last step, which must be an attack, with the battle as it stood before it."""
    if isinstance(opened, Path) and len(history := read_battle(opened)):
        game, battle, entry = history.game, history.battle_after(len(history) - 1), history[-1]
        action, answers = game.action(entry.action), entry.answers
        if action.parties.concerned & blip_ids(history.battle):
            raise Refusal(f"{options.file}: the last step concerns a blip, and its odds would tell what that is.")
    elif isinstance(opened, Script) and opened.steps:
        playback = Playback(opened, rng=_rng(options))
        playback.play_all(but_last=1)
        game, battle = opened.files.game, playback.history.battle
        with at(f"{options.file}: step {len(opened.steps)}"):
            action, answers = playback.plan(opened.steps[-1], battle)
    else:
        raise Refusal(f"{options.file}: it has no steps, and the odds are those of the last.")
    if game.attack is None:
        raise Refusal(f"{options.file}: {game.title} has no attack to give the odds of.")
    if not isinstance(action, game.attack) and not (isinstance(action, AimedAction) and files_for(game.key).text):
        kind, attack = kind_of(type(action)), kind_of(game.attack)
        raise Refusal(f'{options.file}: the last step is "{kind}". The odds need a {attack} step there.')
    return game, battle, action, answers


def odds(options: argparse.Namespace) -> Sequence[str]:
    opened = _open(options)
    game, battle, action, answers = _last_attack(opened, options)
    with at(f"{options.file}: the last step"):
        if (found := game.forecaster().odds(battle, action, answers)) is None:
            raise Refusal("it has no dice to throw.")
    if options.json:
        print(json.dumps(found.json, indent=2))
    else:
        _print_chances("", found.headlines)
        _print_chances(found.bars_title, found.bars)
        _print_chances(found.details_title, found.details)
    return _notices(opened)


def _print_chances(title: str, chances: Sequence[tuple[str, float]]) -> None:
    heading = [f"{title}:"] if title and chances else []
    print(*heading, *(f"{chance:10.6f}  {name}" for name, chance in chances), sep="\n")


def standings(options: argparse.Namespace) -> Sequence[str]:
    # No other command needs the code for campaigns, and the window's start would wait for it.
    from recordsheet.campaign import standings as league
    from recordsheet.campaign.file import CampaignFile
    from recordsheet.campaign.loose_battles import LooseBattle, battles_in, counted_once

    library, battles, players, notices = _library(), list[LooseBattle](), list[str](), list[str]()
    for name in options.files:
        if _is_a_campaign(name):
            ledger = CampaignFile.open(Path(name)).history
            battles += battles_in(name, ledger)
            players += (player.name for player in ledger.campaign.players.values())
            continue
        opened = identify(name, library, options.encoding)
        if isinstance(opened, DesignFile):
            raise Refusal(f"{name}: this is a design, which has no result to count.")
        history, _ = _played(opened, options)
        battles.append(LooseBattle.of(name, history, "" if isinstance(opened, Path) else opened.own_title))
        notices += _notices(opened)
    results, left_out = counted_once(battles)
    _print_standings(league.standings(results, players), as_json=options.json)
    return [*notices, *left_out]


def _is_a_campaign(name: str) -> bool:
    """Whatever is wrong with a file that cannot be read is said when it is tried as a battle."""
    with suppress(Refusal):
        return is_campaign(Path(name))
    return False


def _print_standings(table: Sequence["Standing"], *, as_json: bool) -> None:
    figures = ("played", "won", "drawn", "lost", "points")
    if as_json:
        rows = [{key: getattr(row, key) for key in ("player", *figures)} for row in table]
        print(json.dumps({"standings": rows}, indent=2))
    elif table:
        # The name comes last, so that the columns line up in any alphabet.
        print("Place", *(f"{key.title():>6}" for key in figures), "Objectives", " Player")
        for place, row in enumerate(table, 1):
            counts = (f"{getattr(row, key):6}" for key in figures)
            print(f"{place:5}", *counts, f"{row.objectives:>10}", f" {row.player}")
    else:
        print("No battle has been finished yet.")


def _pairs(flag: str, given: Sequence[str], form: str, meaning_of: Callable[[str], str]) -> dict[str, str]:
    """Read each use of a flag that says what something in a table means."""
    said: dict[str, str] = {}
    for pair in given:
        text, equals, key = pair.rpartition("=")
        with at(f"{flag} {quoted(pair)}"):
            if not (equals and text.strip()):
                raise Refusal(f"it takes {form}.")
            meaning = meaning_of(key)
            if said.setdefault(fold(text), meaning) != meaning:
                raise Refusal("that has been given another meaning already.")
    return said


def import_table(options: argparse.Namespace) -> Sequence[str]:
    # The code for tables is slow to load, and the window's start would wait for it.
    from recordsheet.files.tables.designs import figures_of
    from recordsheet.files.tables.folders import DesignFolder
    from recordsheet.files.tables.games import reading_for
    from recordsheet.files.tables.headings import meaning_called
    from recordsheet.files.tables.importing import import_designs
    from recordsheet.files.tables.meanings import Choices

    refuse_other_ending(options.output, ())
    library = _library()
    folder = DesignFolder(options.output, library)
    values = _pairs("--value", options.value, 'your word, = and ours, as in "APC=wheeled"', str.strip)
    with at("--game"):
        game = None if options.game is None else find_game(options.game, Path())
    with reading_for([game]):
        said = _pairs("--column", options.column, 'a heading, = and a key, as in "Hull=front armor"', meaning_called)
    choices = Choices(said=said, values=values, game=game, sheet=options.sheet)
    imported = import_designs(options.table, folder.shelf, options.encoding, choices, folder.existing())
    paths = folder.paths(imported.listings)
    if not (options.overwrite or options.dry_run):
        folder.refuse_other_files(paths)
    for path, listing in paths.items():
        summary = files_for(listing.game).describe(listing.design).summary or name_of(listing.game)
        print(f"{listing.name} ({summary}): {path}")
    for weapons in imported.weapons:
        for weapon in weapons.tables:
            print(f"{weapon['name']} (a weapon with {figures_of(weapon)}): {folder.parts_path(weapons.game)}")
    written = [] if options.dry_run else folder.write(paths, imported)
    return [*imported.notices, *library.notices(), *written]


def export_table(options: argparse.Namespace) -> Sequence[str]:
    from recordsheet.files.tables.exporting import export_designs, export_template

    if bool(options.designs) == bool(options.template):
        raise Refusal("export takes either some designs or --template GAME.")
    if options.template:
        return [kept_notice(options.output, export_template(options.output, find_game(options.template, Path())))]
    library = _library()
    listings = [each for name in options.designs for each in _listings(name, library, options.encoding)]
    kept = kept_notice(options.output, export_designs(options.output, listings))
    return [*(notice for listing in listings for notice in listing.notices), kept]


def _listings(name: str, library: Library, encoding: str | None) -> list[Listing]:
    """Give the design of this name or in this file, or else all the designs in a game file."""
    if name.lower().endswith(".toml") or Path(name).is_file():
        with at(name):
            is_a_game = is_game_file(read_toml(Path(name), encoding))
        return library.built_in(find_game(name, Path())) if is_a_game else [read_listing(Path(name), library, encoding)]
    listings = (*library.own_listings(), *(listing for game in game_keys() for listing in library.listings(game)))
    return [look_up(name, {listing.name: listing for listing in listings if not listing.error}, "design")]
