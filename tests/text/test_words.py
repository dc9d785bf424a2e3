import pytest

from recordsheet.text.words import best_matches, suggest


@pytest.mark.parametrize(("typed", "best"), [("pb", 2), ("m2", 3), ("pag", 1), ("bi", 4), ("PRESCOTT A", 0)])
def test_initials_find_a_name(typed, best):
    names = ["Prescott A · pilot", "Prescott A · gunner", "Prescott B · pilot", "Mason #2", "Bison"]
    assert best_matches(typed, names)[0] == best


@pytest.mark.parametrize(
    ("typed", "near"),
    [("Masson", "Mason"), ("knid", "kind"), ("russian", "Russian squad"), ("Type", ""), ("Tiger", ""), ("", "")],
)
def test_a_name_is_suggested_only_when_it_is_near(typed, near):
    known = ["Mason", "kind", "kreigs at speed", "Russian squad"]
    assert suggest(typed, known) == (f' The nearest is "{near}".' if near else "")
