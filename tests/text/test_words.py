import pytest

from recordsheet.text.words import best_matches


@pytest.mark.parametrize(("typed", "best"), [("pb", 2), ("m2", 3), ("pag", 1), ("bi", 4), ("PRESCOTT A", 0)])
def test_initials_find_a_name(typed, best):
    names = ["Prescott A · pilot", "Prescott A · gunner", "Prescott B · pilot", "Mason #2", "Bison"]
    assert best_matches(typed, names)[0] == best
