import pytest
from paper_checks import pages_in, printed
from table import DATA

from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.toml import read_toml


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_example_prints_one_page_per_unit(cli, tmp_path, any_font, paper, size):
    pages = printed(cli, tmp_path, "example-combat", "--paper", paper)
    assert [page.split()[0] for page in pages] == [
        "Mason",
        "Mason",
        "Wallace",
        "Prescott",
        "Prescott",
        "Bulldog",
        "Bison",
    ]
    assert "Front armor 150 1 box = 1 now 40" in " ".join(pages[1].split()) and "DESTROYED" in pages[6]
    sheets = pages_in(tmp_path / "out.pdf")
    assert (round(sheets[0].width), round(sheets[0].height)) == size


@pytest.mark.slow
def test_fresh_sheets_are_undamaged(cli, tmp_path):
    cli("play", "example-combat", "--save", tmp_path / "end.battle")
    pages = printed(cli, tmp_path, tmp_path / "end.battle", "--fresh")
    assert "Front armor 150 1 box = 1 now 145 140" in " ".join(pages[1].split()) and "DESTROYED" not in "".join(pages)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Барсук №3", "<b>Bold</b> & co"])
def test_a_name_prints_as_it_was_typed(cli, tmp_path, any_font, name):
    (page,) = printed(cli, tmp_path, read_toml(DATA / "badger.toml") | {"name": name})
    assert name in page


@pytest.mark.slow
def test_a_design_with_only_a_name_prints(cli, tmp_path):
    assert len(printed(cli, tmp_path, {"name": "Sketch"})) == 1


@pytest.mark.slow
def test_forty_long_named_weapons_run_on_with_nothing_lost(cli, tmp_path, any_font):
    names = [
        f"Twin-linked experimental hypervelocity autocannon of the heavy pattern, mark {n} zz{n}zz" for n in range(40)
    ]
    weapons = [
        {"name": name, "class": ["ballistic", "indirect", "small arms"], "dsp": [100, 100, 100]} for name in names
    ]
    pages = printed(cli, tmp_path, {"name": "Hedgehog", "weapons": weapons})
    assert len(pages) > 1
    assert all(name in " ".join(" ".join(pages).split()) for name in names)


@pytest.mark.slow
def test_a_sheet_at_every_limit_still_fits_its_pages(cli, tmp_path):
    long = "W" * 190
    design = {
        "name": long,
        "ecv": 1_000_000,
        "crew": [f"{long}{n}" for n in range(12)],
        "bins": [long] * 10,
        "hardpoints": [1000] * 12,
        "marks": 100,
        "percent_row": [999_000 + n for n in range(20)],
        "turn_numbers": {str(speed): 1000 for speed in range(960, 1000)},
        "front": {"armor": 1_000_000, "penetration": 1_000_000, "ballistic": 1000},
        "weapons": [{"name": long, "kind": "missile", "count": 100, "ammo": {long: [1000, 1000, 1000]}}],
        "equipment": [
            {"letter": f"W{letter}", "name": long, "hits": 100, "cells": n}
            for n, letter in enumerate("ABCDEFGHIJKLMW", 87)
        ],
    }
    assert len(printed(cli, tmp_path, design)) > 2


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_pisky_prints_on_three_pages(cli, tmp_path, any_font, paper):
    pages = printed(cli, tmp_path, "pisky", "--paper", paper)
    assert len(pages) == 3 and "12 − 7 = 5" in pages[0]


@pytest.mark.slow
def test_each_built_in_squad_prints_on_one_page(cli, tmp_path, any_font):
    assert {len(printed(cli, tmp_path, listing.path)) for listing in BUILT_IN.built_in("ultracombat")} == {1}


@pytest.mark.slow
def test_an_element_at_every_limit_runs_on(cli, tmp_path):
    weapons = [{"name": f"{'W' * 150}{n}", "penetration": 1000} for n in range(50)]
    element = {"name": "Ж" * 200, "figures": [weapon["name"] for weapon in weapons]}
    squad = {"game": "ultracombat", "name": "M" * 200, "weapons": weapons, "elements": [element, {"name": "Few"}]}
    assert len(printed(cli, tmp_path, squad)) > 2
