"""Ultracombat's printed cards."""

import pytest
from paper_checks import checked_pages, pages_in, skip_without_a_font_for
from random_play import example

from recordsheet.games.ultracombat.rules.battle import Battle, Card
from recordsheet.games.ultracombat.rules.element import Activity, Condition, Element, Figure, Vehicle, Weapon
from recordsheet.games.ultracombat.sheets import SHEETS
from recordsheet.games.ultracombat.sheets.card import CARD_HEIGHT, CARD_WIDTH, cards_of
from recordsheet.sheets import fonts
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.paper import write_pdf

pytestmark = pytest.mark.usefixtures("qapp")
both_fonts = pytest.mark.usefixtures("any_font")
both_papers = pytest.mark.parametrize("paper", ["a4", "letter"])
MM = 72 / 25.4


def pages(battle, **options):
    return list(pages_of("ultracombat", battle, list(battle.units.values()), **options))


def reading(card):
    """The card's words in order, with [ ] and [x] for its boxes, and ~ after a guess."""
    marks = {"box": "[ ]", "crossed box": "[x]", "line": "_"}
    return " ".join(filter(None, (marks.get(box.mark) or box.text + "~" * box.assumed for box in card.boxes)))


def only_card(battle, name):
    (card,) = cards_of(battle, next(one for one in battle.units.values() if one.name == name), "ink")
    return reading(card)


def crowded(word):
    weapons = tuple(
        Weapon(id=n, name=f"{word} {n}", ap=100, dice=20, penetration=1000, status_bonus=-100, suppression=True)
        for n in range(1, 9)
    )
    team = Element(
        id=1,
        name=f"{word} " * 9 + "end",
        side=f"{word} " * 6 + "A",
        squad=f"{word} " * 6 + "B",
        rank="junior nco",
        reserve=True,
        ap=100,
        morale=100,
        weapons=weapons,
        figures=tuple(Figure(id=n, name=f"{word}{n}", weapons=(1, 2, 3)[: n % 4]) for n in range(1, 21)),
        spotted=(2, 3),
        aboard=2,
        team=3,
        condition=Condition(status="pinned", fallen=(1, 2), suppression=100, morale_markers=100),
        activity=Activity(given=100, spent=150),
    )
    vehicle = Vehicle(armor=1000, turret=True, open_topped=True)
    others = [team.but(id=2, figures=(), vehicle=vehicle, aboard=None), Element(id=3, name=word, side=word)]
    return Battle(cards=(Card(side=word, name=f"{word} " * 12 + "C"),)).with_units([team, *others])


@pytest.mark.slow
@both_fonts
@both_papers
@pytest.mark.parametrize("word", ["Отделение", "Διμοιρία", "第一小隊の偵察班", "WWWWWWWWWWWWWW"])
def test_crowded_cards_pass_the_checks_and_lose_nothing(tmp_path, paper, word):
    skip_without_a_font_for(word)
    battle = crowded(word)
    write_pdf(tmp_path / "out.pdf", pages(battle), paper)
    text = "".join("".join(checked_pages(tmp_path / "out.pdf")).split())
    # Inter has one shape for the Greek iota and the Latin, and a PDF reads it back as the Latin.
    text = text.replace("ɩ", "ι")
    assert f"Name:{word * 9}end" in text and f"Squad:{word * 6}B" in text
    assert all(f"{word}{n}" in text for n in range(1, 21))


@both_fonts
@pytest.mark.parametrize("word", ["Отделение", "Διμοιρία", "第一小隊の偵察班", "WWWWWWWWWWWWWW"])
def test_everything_stays_inside_its_card_at_seven_points_or_more(word):
    battle = crowded(word)
    for element in [*battle.units.values(), *example("ultracombat").battle.units.values()]:
        for card in cards_of(battle, element, "ink"):
            frame, *boxes = card.boxes
            assert card.height == CARD_HEIGHT and frame.x + frame.w < CARD_WIDTH
            for box in boxes:
                wide = max(box.w, fonts.width(box.text, box.size, box.bold))
                assert frame.x <= box.x and box.x + wide <= frame.x + frame.w, box.text
                assert frame.y <= box.y and box.y + box.h <= frame.y + frame.h, box.text
                assert box.size >= 7


@pytest.mark.slow
@both_fonts
@both_papers
def test_pisky_is_eleven_cards_of_sleeve_size_and_a_page_of_rules(tmp_path, paper):
    write_pdf(tmp_path / "out.pdf", pages(example("ultracombat").battle), paper)
    texts = checked_pages(tmp_path / "out.pdf")
    assert [text.count("Activated") for text in texts] == [8, 3, 0] and " of 2" not in "".join(texts)
    sheets = pages_in(tmp_path / "out.pdf")
    assert min(char["size"] for page in sheets for char in page.chars) >= 6.99
    page = sheets[0]
    drawn = page.lines + page.rects + page.curves
    top, left = min(one["top"] for one in drawn), min(one["x0"] for one in drawn)
    across = sorted({round(one["x0"], 1) for one in drawn if one["top"] < top + 1})
    down = sorted({round(one["top"], 1) for one in drawn if one["x0"] < left + 1})
    assert [round((x - across[0]) / MM) for x in across] == [0, 88, 176]
    assert [round((y - down[0]) / MM) for y in down] == [0, 63, 126, 189, 252]


def test_page_and_half_give_the_same_cards():
    battle = example("ultracombat").battle
    assert pages(battle, layout="half") == pages(battle, layout="page")


def test_every_number_and_mark_of_pisky_has_its_place():
    battle = example("ultracombat").battle
    needed = {
        "Sierra 2.1": ["VETERAN", "US", "NCO", "3 AP [ ] [ ] [ ]", "Aboard Sierra 2.0", "[ ] Activated"],
        "Sierra 2.0": ['16~ 12~ 12~ 12~ 4 12"', "10 + armor − pen.~", "[ ] Mission Kill 11–15", "[ ] Moving"],
        "Sierra 2.2": [
            '16~ 12~ 12~ 12~ 12 6"',
            "given _ [ ] [ ] [ ]",
            "[ ] M240 [ ] M4+UGL [ ] M4 [ ] M4",
            "[ ] Gone firm",
            "[ ] Hesitant",
            "[ ] Pinned",
            "Suppression −6 [ ] [ ] [ ]",
            "Morale marker −1 [ ] [ ] [ ]",
            "Each casualty −2",
            "Team Sierra 2.1",
        ],
        "NCO": ["Russia", "18 14 14~ 14~", "Sees _"],
        "HVY": ["Told of _", "RPG18 3 1 Pen. 20", "PKP 2 2 Suppress~"],
        "LGT": ["UGL (or rifle) 2 2 Suppress ", "DMR 0 1 Status +4", "[ ] Fired suppression"],
        "Sierra 1.0": ["Reserve: arrived [ ]", "30mm 2~ 3~ Pen. 6~"],
    }
    for name, phrases in needed.items():
        card = only_card(battle, name)
        assert "[x]" not in card
        assert [phrase for phrase in phrases if phrase not in card] == []
    rules = " ".join(box.text for box in pages(battle)[2])
    looked_up = [
        "roll off",
        "disembark",
        "concealed −6",
        "vehicle +4",
        "told +4",
        "gone firm −4",
        "A 1 gives the AP back",
    ]
    looked_up += ["cover −6", "+4 for each AP of aim", "adds 5 to damage", "bails out", "13+ Combat", "Doctrine"]
    assert [phrase for phrase in looked_up if phrase.lower() not in rules.lower()] == []


def test_cards_printed_in_mid_game_are_marked():
    battle = example("ultracombat").battle
    team, stryker = (next(one for one in battle.units.values() if one.name == f"Sierra 2.{n}") for n in (2, 0))
    hurt = team.with_fallen((team.figures[1].id,)).with_markers(suppression=1, morale=12).at_least("pinned")
    battle = battle.with_units([hurt.with_activity(given=1, spent=4), stryker.with_condition(vehicle="mobility kill")])
    card = only_card(battle, "Sierra 2.2")
    for phrase in ("[ ] M240 [x] M4+UGL [ ] M4", "[x] Pinned", "−6 [x] [ ]", "−1 12 _", "12 − 20 = −8"):
        assert phrase in card
    assert "3 AP [x] [x] [x]  given 1 [x] [ ] [ ]" in card
    assert "[x] Mobility Kill" in only_card(battle, "Sierra 2.0")


def test_fresh_cards_start_again():
    battle = crowded("Rook").but(phase=40)
    assert any(box.text == "40" for box in pages(battle)[-1])
    fresh = [box for page in pages(battle, fresh=True) for box in page]
    assert not any(box.mark == "crossed box" or box.text == "40" for box in fresh)


def test_a_guess_loses_its_mark_when_a_player_types_his_own():
    element = Element(id=1, name="Rook", side="Red", spot=15, firearms=11, melee=11, morale=11)
    (card,) = cards_of(Battle(), element, "ink")
    assert "~" not in reading(card) and "assumed" not in reading(card)
    (card,) = cards_of(Battle(), element.but(morale=None), "ink")
    assert "15 11 11 12~" in reading(card) and "assumed" in reading(card)


def test_a_big_element_runs_on_to_a_second_card_that_names_it():
    weapons = tuple(Weapon(id=n, name=f"Gun{n}") for n in range(1, 11))
    figures = tuple(Figure(id=n, weapons=(n,)) for n in range(1, 11))
    element = Element(id=1, name="Rook", side="Red", weapons=weapons, figures=figures)
    first, second = map(reading, cards_of(Battle(), element, "ink"))
    assert "[ ] Gun10" in first and "1 of 2" in first
    assert second.startswith("Rook AVERAGE Red") and "Gun10 0 1" in second and "2 of 2" in second


@pytest.mark.slow
@both_fonts
@both_papers
def test_the_kit_has_a_page_of_blank_cards(tmp_path, paper):
    write_pdf(tmp_path / "out.pdf", SHEETS.kit["Blank cards"](Battle()), paper)
    (text,) = checked_pages(tmp_path / "out.pdf")
    assert (text.count("Quality"), text.count("Hesitant"), text.count("Spalling")) == (8, 8, 2)
    assert "mm" not in text and "AVERAGE" not in text
