"""The odds of an action with a target, from playing it for every fall of its dice."""

from collections import defaultdict
from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.odds import Odds
from recordsheet.engine.basic.outcomes import outcomes
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.game import Game
from recordsheet.games.written.rules.actions import harm
from recordsheet.games.written.rules.battle import ActionAt, Battle


def odds(game: Game[Any, Any], battle: Battle, action: Action, _: Answers) -> Odds | None:
    if not isinstance(action, ActionAt):
        return None
    target = battle.unit(action.target)
    tracks = target.tracks(secret_too=True)
    hit = kill = 0.0
    damage: dict[int, float] = defaultdict(float)
    marked: dict[str, dict[int, float]] = {key: defaultdict(float) for key in tracks}
    for chance, draft in outcomes(game, battle, action, Answers()):
        after = draft.battle.unit(target.id)
        hit += chance * (after != target)
        kill += chance * after.is_out
        damage[harm(target, after)["damage"]] += chance
        for key, track in after.tracks(secret_too=True).items():
            marked[key][max(0, track.marked - tracks[key].marked)] += chance
    by_track = {
        target.definition.sheet[key].key: {str(boxes): each[boxes] for boxes in sorted(each)}
        for key, each in marked.items()
    }
    return Odds(
        [("to hit", hit), ("put out", kill)],
        hit=hit,
        kill=kill,
        damage=sum(boxes * chance for boxes, chance in damage.items()),
        bars=[(str(boxes), damage[boxes]) for boxes in sorted(damage)],
        bars_title="Boxes marked",
        json={"hit": hit, "kill": kill, "marked": by_track},
    )
