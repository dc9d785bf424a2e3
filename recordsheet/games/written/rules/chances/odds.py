"""The odds of an action with a target."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

import numpy as np

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.odds import Forecaster, Odds
from recordsheet.engine.basic.outcomes import other_targets
from recordsheet.engine.dice.requests import Answers
from recordsheet.games.written.rules.battle import ActionAt, Asked, Battle, WrittenAction
from recordsheet.games.written.rules.chances.cases import Cases, Integers, alike, totals
from recordsheet.games.written.rules.chances.playing import Playing
from recordsheet.games.written.rules.chances.reading import CaseSheet, Reader
from recordsheet.games.written.rules.language.definition import ActionDefinition, NumberFigure, PickRows, TrackFigure
from recordsheet.games.written.rules.language.formulas import Scope, holds
from recordsheet.games.written.rules.unit import WrittenUnit
from recordsheet.text.errors import Refusal

_MOST_USES = 12


def odds(battle: Battle, action: Action, _: Answers) -> Odds | None:
    """Every choice takes the first row that is offered, whatever the answers say."""
    if not isinstance(action, ActionAt):
        return None
    playing = Playing.of(battle, action)
    cases, reader, target = playing.endings(), playing.reader, playing.target
    hit = _chance_of(cases, playing.has_changed(cases))
    kill = _chance_of(cases, reader.numbers(cases, partial(is_out, target)))
    marked = {key: _newly_marked(reader, cases, target, key) for key in target.unit.tracks(secret_too=True)}
    # As in the log and the report, damage is public and so leaves out a secret track.
    damage = sum((marked[key] for key in target.unit.tracks()), np.zeros(len(cases), np.int64))
    by_track = {target.figure(key).key: _spread(cases, boxes) for key, boxes in marked.items()}
    parties = {"unit": battle.unit(action.unit), "target": target.unit}
    return Odds(
        [("to hit", hit), ("put out", kill)],
        hit=hit,
        kill=kill,
        damage=float((damage * cases.chances).sum()),
        bars=list(_spread(cases, damage).items()),
        bars_title="Boxes marked",
        json={"hit": hit, "kill": kill, "marked": by_track},
        secret_to=[parties[part].side for part in target.unit.usage.secrets_behind(action.definition)],
    )


def _chance_of(cases: Cases, happens: Integers) -> float:
    return 1.0 if happens.all() else min(1.0, float(cases.chances[happens > 0].sum()))


def is_out(target: CaseSheet, scope: Scope) -> bool:
    try:
        return scope.game.out is not None and holds(scope.game.out, Scope(scope.game, own=target, work=scope.work))
    except Refusal:
        return False  # A unit whose `out` cannot be worked out stays in play.


def _newly_marked(reader: Reader, cases: Cases, target: CaseSheet, key: str) -> Integers:
    slot = target.slot(key)
    rows, places = alike([column := reader.column(cases, slot)], len(cases))
    codes = column[rows]
    before = reader.start[slot].marked
    return np.array([max(0, reader.codes.value(code).marked - before) for code in codes.tolist()], np.int64)[places]


def _spread(cases: Cases, boxes: Integers) -> dict[str, float]:
    chances = totals(boxes, cases.chances).tolist()
    return {str(count): min(1.0, chance) for count, chance in enumerate(chances) if chance}


def harm(attacks: Sequence[type[ActionAt]], battle: Battle, firer: WrittenUnit, target: WrittenUnit) -> float:
    """Take the mean over the game's attacks, each made as often as a turn allows."""

    def in_a_turn(attack: type[ActionAt], at_range: Asked) -> float:
        made = (
            attack(unit=firer.id, target=target.id, asked=at_range | use) for use in _uses(attack.definition, firer)
        )
        return min(1, sum(_share_marked(battle, each) for each in made))

    shares = [fmean(in_a_turn(attack, each) for each in _ranges(attack.definition)) for attack in attacks]
    return fmean(shares) if shares else 0


def _ranges(rule: ActionDefinition) -> list[Asked]:
    """Try a range at half of its default too, or a short weapon would count for nothing."""
    ask = rule.ask.get("range")
    return [{}, {"range": ask.default // 2}] if isinstance(ask, NumberFigure) else [{}]


def _uses(rule: ActionDefinition, firer: WrittenUnit) -> list[Asked]:
    """An attack with one of the unit's rows, such as a weapon, is made once with each."""
    for key, ask in rule.ask.items():
        if isinstance(ask, PickRows) and ask.owner == "unit" and not ask.many:
            return [{key: (row.row_id,)} for row in firer.sheet.rows(ask.list)[: rule.per_turn or _MOST_USES]]
    return [{}] * min(rule.per_turn or 1, _MOST_USES)


def _share_marked(battle: Battle, action: ActionAt) -> float:
    """Give the mean share of the target's boxes that is marked, with its rows' too. One that is out has lost all."""
    playing = Playing.of(battle, action)
    cases, reader, target = playing.endings(), playing.reader, playing.target
    sheets = [target, *(target.row(row.id) for row in target.unit.rows)]
    tracks = [
        (sheet, key) for sheet in sheets for key, figure in sheet.figures.items() if isinstance(figure, TrackFigure)
    ]
    marked = sum((_newly_marked(reader, cases, *track) for track in tracks), np.zeros(len(cases), np.int64))
    boxes = sum(reader.start[sheet.slot(key)].size for sheet, key in tracks)
    out = reader.numbers(cases, partial(is_out, target)) > 0
    return float((np.where(out, 1, marked / max(1, boxes)) * cases.chances).sum())


def forecaster(actions: Sequence[type[WrittenAction]]) -> Forecaster[Battle]:
    attacks = [each for each in actions if issubclass(each, ActionAt) and each.definition.target != "friend"]
    return Forecaster(odds, other_targets, "put out", "boxes", partial(harm, attacks))
