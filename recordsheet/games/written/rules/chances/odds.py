"""The odds of an action with a target."""

from functools import partial

import numpy as np

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.odds import Forecaster, Odds
from recordsheet.engine.basic.outcomes import other_targets
from recordsheet.engine.dice.requests import Answers
from recordsheet.games.written.rules.battle import ActionAt, Battle
from recordsheet.games.written.rules.chances.cases import Cases, Integers, alike, totals
from recordsheet.games.written.rules.chances.playing import Playing
from recordsheet.games.written.rules.chances.reading import CaseSheet, Reader
from recordsheet.games.written.rules.language.formulas import Scope, holds
from recordsheet.text.errors import Refusal


def odds(battle: Battle, action: Action, _: Answers) -> Odds | None:
    """Every choice takes the first row that is offered, whatever the answers say."""
    if not isinstance(action, ActionAt):
        return None
    playing = Playing(battle, action)
    cases, reader, target = playing.endings(), playing.reader, playing.target
    hit = _chance_of(cases, playing.has_changed(cases))
    kill = _chance_of(cases, reader.numbers(cases, partial(_is_out, target)))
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


def _is_out(target: CaseSheet, scope: Scope) -> bool:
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


FORECASTER = Forecaster(odds, other_targets, "put out", "boxes")
