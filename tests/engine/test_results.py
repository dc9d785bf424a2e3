from random import Random

import pytest
from random_play import ACTIONS, example, play_one
from reading import worded

from recordsheet.engine.actions.results import LONGEST_OUTCOME
from recordsheet.engine.log.history import History
from recordsheet.text.errors import Refusal


@pytest.mark.slow
@pytest.mark.parametrize("padding", ["", " of the Long Name" * 6])
@pytest.mark.parametrize("game", ACTIONS)
def test_every_roll_of_play_gets_a_card_that_fits(game, padding):
    weights = set()
    for seed in range(8):
        history, rng = example(game), Random(seed)
        units = (unit.but(name=unit.name + padding, side=unit.side + padding) for unit in history.battle.units.values())
        history = History(history.game, history.battle.with_units(units))
        for _ in range(50):
            try:
                entry = play_one(history, rng)
            except Refusal:
                continue
            card = worded(entry).result
            tested = any(key.startswith(("morale:", "slip:")) for key in entry.answers.values)
            if tested or entry.action["do"] in {"fire", "spot", "end turn", "end phase"}:
                assert len(card.headline) <= 66
                assert all(0 < len(roll.outcome) <= LONGEST_OUTCOME for roll in card.dice)
                assert (card.weight == "kill") == bool(entry.facts.get("kill"))
                weights.add(card.weight)
    assert weights == {"plain", "harm", "kill"}
