"""Plays the real procedure for every throw of the dice, as an oracle for the odds."""

from collections import Counter
from itertools import product

from recordsheet.engine.actions.procedure import attempt
from recordsheet.engine.dice.requests import Roll

NEGLIGIBLE = 1e-11


def walk(game, battle, action, answers, chance=1.0, same=None):
    """Every finished draft with its chance. `same` may merge throws that the test knows to be alike."""
    draft = attempt(game, battle, action, answers)
    request = draft.request
    if request is None:
        yield draft, chance
    elif not isinstance(request, Roll):
        yield from walk(game, battle, action, answers.given({request.key: request.default}), chance, same)
    elif chance > NEGLIGIBLE:
        dice = request.missing(answers)
        throws = Counter(product(*(die.faces or range(1, die.sides + 1) for die in dice)))
        merged = Counter()
        for throw, count in throws.items():
            merged[same(dice, throw) if same else throw] += count
        for throw, count in merged.items():
            given = answers.given({die.key: face for die, face in zip(dice, throw, strict=True)})
            yield from walk(game, battle, action, given, chance * count / throws.total(), same)
