"""Any design of either game, finished or not, as the keys of its file."""

from hypothesis import strategies as st

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Listing
from recordsheet.text.words import fold

AWKWARD = [
    "=SUM(A1)",
    "+1",
    "-",
    "@home",
    "007",
    "1/2",
    "1-12",
    "Mar 3",
    "TRUE",
    "1e5",
    "'Tis",
    "''",
    "(empty)",
    "a, b; c",
    '"q"',
    "#N/A",
    "Барсук",
    "a.b",
]
TEXT = st.sampled_from(AWKWARD) | st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12)
TEXT = TEXT.filter(lambda text: fold(text))
SMALL = st.integers(0, 100)
DSP = st.lists(SMALL, min_size=3, max_size=3)
CLASSES = ["ballistic", "indirect", "energy", "missile", "physical", "small_arms"]


def some_of(required=None, **keys):
    return st.fixed_dictionaries(required or {}, optional=keys)


def named(rows, key="name", most=3):
    return st.lists(rows, max_size=most, unique_by=lambda row: fold(row[key]))


FACE = some_of(**dict.fromkeys(["armor", "penetration", *CLASSES], SMALL))
BY_SPEED = st.dictionaries(SMALL.map(str), SMALL, max_size=3)
ROUNDS = st.lists(st.tuples(TEXT, DSP | st.just([])), max_size=3, unique_by=lambda pair: fold(pair[0])).map(dict)
WEAPON = some_of(
    {"name": TEXT},
    kind=st.sampled_from(["gun", "missile", "grenade launcher"]),
    dsp=DSP,
    ammo=ROUNDS,
    count=st.integers(1, 3),
    intercept=SMALL,
    **{"class": st.lists(st.sampled_from(CLASSES), max_size=2)},
)


@st.composite
def shellshock(draw):
    design = draw(
        some_of(
            {"name": TEXT},
            kind=st.sampled_from(["air", "walker"]),
            ammo_bonus=st.integers(-5, 5),
            kill_points=st.integers(1, 50_000),
            percent_row=st.lists(st.integers(1, 50_000), max_size=10),
            crew=st.lists(TEXT, max_size=3, unique_by=fold),
            bins=st.lists(TEXT | st.just(""), max_size=3),
            hardpoints=st.lists(SMALL, max_size=3),
            pam=st.booleans(),
            turn_numbers=BY_SPEED,
            kreigs=BY_SPEED,
            weapons=named(WEAPON),
            **dict.fromkeys(["msrp", "ecv", "shock", "marks", "acceleration", "max_speed", "slip"], SMALL),
            **dict.fromkeys(["front", "side", "rear"], FACE),
        )
    )
    weapons = [weapon["name"] for weapon in design.get("weapons", [])]
    letters = draw(st.lists(st.sampled_from(["A", "E", "T", "Я", "1", "07"]), unique=True, max_size=4))
    cells = draw(st.dictionaries(st.integers(1, 100), st.sampled_from(letters), max_size=30)) if letters else {}
    item = some_of(
        name=TEXT,
        hits=st.integers(1, 9),
        role=st.sampled_from(["crew", "ammo"]),
        bin=st.integers(1, 4),
        weapon=st.sampled_from(["", *weapons]),
    )
    design["equipment"] = [{"letter": x, "cells": [c for c in cells if cells[c] == x], **draw(item)} for x in letters]
    guesses = ["rear", "front.missile", "kind", *(f"weapons.{name}.dsp" for name in weapons)]
    return design | {"assumed": draw(st.lists(st.sampled_from(guesses), unique=True))}


@st.composite
def ultracombat(draw):
    own = some_of(
        {"name": TEXT.filter(lambda name: "+" not in name)},
        ap=SMALL,
        penetration=SMALL,
        status_bonus=st.integers(-4, 4),
        suppression=st.booleans(),
        assumed=st.just(["dice"]),
    )
    weapons = draw(named(own))
    names = st.sampled_from(["M4", "UGL", *(weapon["name"] for weapon in weapons)])
    figures = st.lists(st.lists(names, max_size=2).map("+".join), max_size=4)
    shared = {"quality": st.sampled_from(["veteran", "novice"]), "spot": SMALL, "weapons": st.lists(names, max_size=2)}
    on_foot = some_of(
        {"name": TEXT},
        figures=figures,
        figure_names=st.lists(TEXT | st.just(""), max_size=3),
        rank=st.just("junior nco"),
        body_armor=st.booleans(),
        assumed=st.just(["quality", "weapons"]),
        **shared,
    )
    vehicle = some_of({"name": TEXT, "vehicle": some_of(armor=SMALL, turret=st.booleans())}, **shared)
    elements = draw(named(on_foot | vehicle))
    for element in elements[1:]:
        element["team"] = draw(st.sampled_from(["", elements[0]["name"]]))
    return {"name": draw(TEXT), "weapons": weapons, "elements": elements}


def listing(game, table):
    design = files_for(game).read_design(table, BUILT_IN)
    return Listing(design.name, game, None, True, design)


ANY = shellshock().map(lambda table: listing("shellshock", table)) | ultracombat().map(
    lambda table: listing("ultracombat", table)
)
