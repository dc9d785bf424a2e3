import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from junk import GAP, JUNK, REFUSED, unless_refused

from recordsheet.engine.dice.requests import Answers, Choice, Die, Roll, dice
from recordsheet.engine.dice.typed_dice import as_typed, take
from recordsheet.text.errors import Refusal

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


@pytest.mark.slow
@settings(max_examples=500)
@given(data=st.data(), junk=JUNK, gap=GAP, count=st.integers(1, 3), sides=st.sampled_from([6, 10, 20, 100]))
def test_any_dice_are_read_and_junk_is_read_or_refused(data, junk, gap, count, sides):
    roll = Roll("hit", "", "", dice("hit", count, sides), open_ended=sides == 10)
    faces = data.draw(st.lists(st.integers(1, sides), min_size=count, max_size=count))
    assert list(take(roll, gap.join(map(str, faces)), Answers()).values.values()) == faces
    for wrong in ("Q", 1000 + sides):
        with pytest.raises(Refusal):
            take(roll, gap.join(map(str, [*faces[1:], wrong])), Answers())

    answers = unless_refused(take, roll, junk, Answers())
    if answers is not REFUSED and "hit:total" not in answers.values:
        assert len(answers.values) >= count and all(1 <= face <= sides for face in answers.values.values())
