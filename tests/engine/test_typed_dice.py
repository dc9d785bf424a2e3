import pytest

from recordsheet.engine.requests import Answers, Choice, Die, Roll, dice
from recordsheet.engine.typed_dice import as_typed, take
from recordsheet.text.errors import Refusal
from recordsheet.text.words import best_matches

HIT = Roll("hit", "", "", dice("hit", 2, 10), open_ended=True)
DAMAGE = Roll("damage", "", "", dice("damage", 3, 6))
LOCATION = Roll("location", "", "", (Die("location", 100),))
ONE_D10 = Roll("pam", "", "", dice("pam", 1, 10))
VOLLEY = Roll("hit", "", "", dice("hit", 2, 20))
CHIT = Choice("chit", "", {1: "1", 12: "12", 0: "R"}, 1)


@pytest.mark.parametrize(
    ("request_", "typed", "meant"),
    [
        (HIT, "5 3", "5 3"),
        (HIT, "53", "5 3"),
        (HIT, " 5,3 ", "5 3"),
        (HIT, "0088", "10 10 8 8"),
        (HIT, "10 10", "10 10"),
        (HIT, "= 8", "=8"),
        (DAMAGE, "465", "4 6 5"),
        (LOCATION, "00", "100"),
        (LOCATION, "07", "7"),
        (ONE_D10, "10", "10"),
        (ONE_D10, "0", "10"),
        (VOLLEY, "20 1", "20 1"),
        (CHIT, "r", "R"),
        (CHIT, "1", "1"),
    ],
)
def test_dice_read_as_players_type_them(request_, typed, meant):
    assert as_typed(request_, take(request_, typed, Answers())) == meant


@pytest.mark.parametrize(
    ("request_", "typed", "reason"),
    [
        (HIT, "11 3", "a d10 cannot show 11"),
        (HIT, "8", "type =8"),
        (HIT, "5 3 2", "takes 2 dice, not 3"),
        (HIT, "=1", "cannot add up to 1"),
        (HIT, "five", "not a die"),
        (DAMAGE, "470", "a d6 cannot show 7"),
        (DAMAGE, "=12", "not their total"),
        (LOCATION, "101", "cannot show 101"),
        (LOCATION, "0", "cannot show 0"),
        (VOLLEY, "15", "takes 2 dice, not 1"),
        (CHIT, "2", "is not 1, 12 or R"),
    ],
)
def test_a_die_that_cannot_be_is_refused_with_the_reason(request_, typed, reason):
    with pytest.raises(Refusal, match=reason):
        take(request_, typed, Answers())


@pytest.mark.parametrize(("typed", "best"), [("pb", 2), ("m2", 3), ("pag", 1), ("bi", 4), ("PRESCOTT A", 0)])
def test_initials_find_a_name(typed, best):
    names = ["Prescott A · pilot", "Prescott A · gunner", "Prescott B · pilot", "Mason #2", "Bison"]
    assert best_matches(typed, names)[0] == best
