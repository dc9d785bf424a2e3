"""Finds exact odds by playing an action once for every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from typing import Any

from recordsheet.engine.actions.action import Action, AimedAction
from recordsheet.engine.actions.odds import Odds
from recordsheet.engine.actions.procedure import B, Draft, Rulebook, attempt
from recordsheet.engine.basic.unit import BasicUnit
from recordsheet.engine.dice.requests import Answers, Choice, Request, Roll
from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Battle
from recordsheet.text.errors import Refusal

MOST_PLAYS = 10_000
"""The most times that an action is played to find its odds. Five d6 need 7,776."""
_NEGLIGIBLE = 1e-16
"""Dice that can go on for ever are followed no further than this, so less than 1e-12 is left out in all."""
_MOST_OTHER_TARGETS = 8


def outcomes(game: Rulebook[B], battle: B, action: Action, given: Answers) -> Iterator[tuple[float, Draft[B]]]:
    """Give each way that an action can end, with its chance. Choices are as given, or else their defaults."""
    waiting: list[tuple[float, Mapping[str, int]]] = [(1, {})]
    plays = 1
    while waiting:
        chance, values = waiting.pop()
        draft = attempt(game, battle, action, Answers(values=dict(values)))
        branches: list[tuple[float, Mapping[str, int]]]
        if choices := _choices_to_make(draft, given):
            branches = [(1, choices)]
        elif draft.request is None:
            yield chance, draft
            continue
        else:
            branches = _answers_to(draft.request, draft.answers, MOST_PLAYS - plays)
        plays += len(branches)
        waiting += [(chance * share, {**values, **more}) for share, more in branches if chance * share > _NEGLIGIBLE]


def _choices_to_make(draft: Draft[B], given: Answers) -> dict[str, int]:
    """Pick out the given answers that the draft has asked for and lacks. Dice and rulings are left behind."""
    requests = (*(reply.request for reply in draft.replies), draft.request)
    keys = [
        request.key
        for request in requests
        if not (
            request is None or isinstance(request, Roll) or (isinstance(request, Choice) and request.manner == "result")
        )
    ]
    return {key: given.values[key] for key in keys if key in given.values and key not in draft.answers.values}


def _answers_to(request: Request, answers: Answers, most: int) -> list[tuple[float, Mapping[str, int]]]:
    if isinstance(request, Choice) and request.default is not None:
        return [(1, {request.key: request.default})]
    if not isinstance(request, Roll):
        raise Refusal(f"{request.title} is blank, and the odds need it.")
    dice = request.missing(answers)
    counts = [Counter(die.all_faces) for die in dice]
    if prod(map(len, counts)) > most:
        raise Refusal(f"these dice can fall in more than {MOST_PLAYS:,} ways, which is too many to work out the odds.")
    shares = [[(face, times / count.total()) for face, times in count.items()] for count in counts]
    return [
        (prod(share for _, share in fall), {die.key: face for die, (face, _) in zip(dice, fall, strict=True)})
        for fall in product(*shares)
    ]


def harm(before: BasicUnit, after: BasicUnit) -> dict[str, int]:
    """Give the facts that the report counts of an attack, from its target before and after."""
    damage = max(0, after.boxes_marked - before.boxes_marked)
    return {"hit": after != before, "damage": damage, "kill": after.is_out and not before.is_out}


def odds(game: Game[Any, Any], battle: Battle[Any], action: Action, given: Answers) -> Odds | None:
    """Give the odds of an action that has a target and throws dice."""
    if not isinstance(action, AimedAction):
        return None
    target: BasicUnit = battle.unit(action.target)
    hit = kill = 0.0
    damage: dict[int, float] = defaultdict(float)
    marked: dict[str, dict[int, float]] = {track.key: defaultdict(float) for track in target.tracks()}
    has_dice = False
    for chance, draft in outcomes(game, battle, action, given):
        facts: Mapping[str, Any] = draft.facts
        has_dice = has_dice or any(isinstance(reply.request, Roll) for reply in draft.replies)
        hit += chance * facts["hit"]
        kill += chance * facts["kill"]
        damage[facts["damage"]] += chance
        after = draft.battle.units.get(target.id, target)
        for track in target.tracks():
            marked[track.key][max(0, track.marked(after) - track.marked(target))] += chance
    if not has_dice:
        return None
    by_track = {key: {str(boxes): each[boxes] for boxes in sorted(each)} for key, each in marked.items()}
    return Odds(
        [("to hit", hit), ("put out", kill)],
        hit=hit,
        kill=kill,
        damage=sum(boxes * chance for boxes, chance in damage.items()),
        bars=[(str(boxes), damage[boxes]) for boxes in sorted(damage)],
        bars_title="Boxes marked",
        json={"hit": hit, "kill": kill, "marked": by_track},
    )


def other_targets(battle: Battle[Any], action: Action) -> list[tuple[str, Action]]:
    """Give the same attack on each of the first few enemies on the table."""
    if not isinstance(action, AimedAction):
        return []
    side = battle.unit(action.unit).side
    enemies = [unit for unit in battle.units.values() if not (unit.is_away or battle.are_friends(unit.side, side))]
    return [(f"At {unit.name}", action.but(target=unit.id)) for unit in enemies[:_MOST_OTHER_TARGETS]]
