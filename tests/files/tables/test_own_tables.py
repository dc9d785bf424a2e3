"""A table in a player's own words and layout reads like one in ours, or asks."""

import openpyxl
import pytest

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Library
from recordsheet.files.tables.headings import columns_of, meanings_of
from recordsheet.files.tables.importing import import_designs
from recordsheet.files.tables.meanings import Choices
from recordsheet.games import game_keys
from recordsheet.text.errors import Refusal

STOAT = {"name": "Stoat", "kind": "treaded", "ecv": 5200, "front": {"armor": 90}, "side": {"armor": 60}}


def tables_in(imported):
    return [files_for(x.game).design_table(x.design) for x in imported.listings]


@pytest.fixture
def csv(tmp_path):
    def save(text):
        (tmp_path / "a.csv").write_text(text, "utf-8")
        return tmp_path / "a.csv"

    return save


@pytest.fixture
def read(csv):
    return lambda text, **choices: tables_in(import_designs(csv(text), BUILT_IN, choices=Choices(**choices)))


@pytest.fixture
def xlsx(tmp_path):
    def save(merged=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
            for area in merged:
                sheet.merge_cells(area)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "Unit Name,Type,Front Armour,Side Armour,Points\nStoat,Tracked,90,60,5200",
        'Name of unit,Mobility,"Armor, front",Armour (side),Cost (pts)\nStoat,tracks.,90,60,5200 pts',
        "Vehicles\n\nVehicle;Class;ArmorFront;Flank;PV;Speed\nStoat;TRACKED;90;60;5.200;-",
        "Type,Movement,Front,Side,Points,Painted by\nStoat,Tracked,90,60,5200,Ann",
        "Unit,Type,Armor,,Points\n,,Front,Side,\nStoat,Tracked,90,60,5200",
        ",,Armor,,\nUnit,Type,Front,Side,Points\nStoat,Tracked,90,60,5200",
        "Unit,Type,Front,Side,Points\n,,mm,mm,pts\nStoat,Tracked,90,60,5200\nTotal,,,,5200",
    ],
)
def test_the_usual_words_and_layouts(read, text):
    assert read(text) == [STOAT]


@pytest.mark.parametrize("game", game_keys())
def test_a_games_usual_words_lead_to_its_own_headings_and_values(game):
    usual, singles = files_for(game).usual_words, {single.heading: single for single in columns_of(game).singles()}
    for heading, phrases in usual.headings.items():
        assert heading in singles and all(heading in meanings_of(phrase, [game]) for phrase in phrases)
    for heading, words in usual.values.items():
        assert all(singles[heading].takes(phrase) for phrases in words.values() for phrase in phrases)


def test_a_point_marks_thousands_where_decimals_take_a_comma(csv):
    imported = import_designs(csv("Name;Points\nStoat;9.000"), BUILT_IN)
    assert imported.listings[0].design.ecv == 9000 and "9.000 was read as 9000" in imported.notices[0]


def test_our_own_headings_win_over_usual_words_above_and_below_them(read):
    assert read("Game,Weapons,Front\nname\nVehicle\n-") == [{"name": "Vehicle"}, {"name": "-"}]


def test_type_is_the_name_or_the_kind_by_what_is_under_it(read):
    assert read("Type,Points\nStoat,5") == [{"name": "Stoat", "ecv": 5}]
    assert read("Type,Vehicle\nHovercraft,Skate") == [{"name": "Skate", "kind": "hover"}]
    assert read("Name,Movement (inches)\nSkate,12") == [{"name": "Skate", "max_speed": 12}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Armor\nStoat,9", 'cell B1: "Armor" could be "front armor", "side armor" or "rear armor". .*"Armor=side'),
        ("Name,Front,Side,Armor\nStoat,9,6,3", '"Armor" could be "rear armor", but'),
        ("Name,Points\nStoat,9.000", "could be a decimal or thousands"),
        ("Name,Type\nStoat,APC", r'cell B2 \(kind\): "APC" is not air, .*--value "APC='),
        ("Name,Points,Cost\nStoat,5,9", '"Cost" and "Points" are two columns for "ecv"'),
        ("Name,Sied armor\nStoat,5", 'The nearest is "side armor"'),
        ("Type,Points\nTracked,5", "no column with names in it"),
        ("Einheit;Punkte\nStoat;5", '--column "HEADING=name"'),
        ("Name,Points\nStoat,5,9", 'cell C2: "9" is under no heading'),
        ("Name,Type\nA,Tracked\nB,Trakced", r'cell B3 \(kind\): "Trakced" is not air, hover'),
        ("Name,DSP,Weapon,DSP,Weapon\nA,1/2/3,Gun,4/5/6,MG", '"DSP" and "DSP #2" are two columns'),
        ("Name,Quality,Weapons\nAlpha,Green,M4", 'could be "elements figures" or "elements weapons"'),
        ('Name,Men,Weapons\nAlpha,4,"M4, M240"', "it has 4 figures and 2 weapons"),
    ],
)
def test_what_would_be_a_guess_is_asked(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Weapon,DSP,Weapon,DSP,Weapon\nStoat,Gun,7/5/12,MG,1/0/2,-",
        "Name,Weapon 1,Weapon 2,Weapon 2 D/S/P,Weapon 1 D/S/P\nStoat,Gun,MG,1/0/2,7/5/12",
        "Name,Main gun,Damage,Secondary weapon,Damage\nStoat,Gun,7/5/12,MG,1/0/2",
    ],
)
def test_a_list_may_run_across(read, text):
    assert read(text)[0]["weapons"] == [{"name": "Gun", "dsp": [7, 5, 12]}, {"name": "MG", "dsp": [1, 0, 2]}]


def test_a_squad_in_its_players_words(read):
    own = 'Squad,Name,Quality,Rank,Figures\nFirst,Sarge,Vet,Sgt.,M4\n,Alpha,Green,,"2 x M4, M240"'
    ours = (
        "name,game,elements name,elements quality,elements rank,elements figures\n"
        'First,ultracombat,Sarge,veteran,nco,M4\n,,Alpha,novice,,"M4, M4, M240"'
    )
    assert read(own) == read(ours)


def test_teams_and_vehicles_may_have_a_row_each(read):
    team, truck = read("Unit,Men,Weapons,Armour\nAlpha,3,M4,\nTruck,,HMG,4")
    assert team["elements"] == [{"name": "Alpha", "figures": ["M4"] * 3}]
    assert truck["elements"] == [{"name": "Truck", "vehicle": {"armor": 4}, "weapons": ["HMG"]}]
    assert read("Unit,Loadout,Armour\nTruck,HMG,4") == [truck]


def test_what_was_remembered_holds_only_where_it_suits(read):
    remembered = {"hull": "front armor", "type": "kind", "shock": "ecv"}
    assert read("Type,Hull,Shock\nStoat,9,3", remembered=remembered) == [
        {"name": "Stoat", "shock": 3, "front": {"armor": 9}}
    ]


def test_the_command_is_told_what_columns_are_and_tells_how_it_read_the_rest(cli, csv, tmp_path):
    table = csv("Einheit;Type;Bug;Side;Points;Shock;Owner;Crew\nStoat;Tracked;90;60;5200;high;Ann;3")
    columns = ["--column", "EINHEIT=name", "--column", "Bug = front.armor", "--column", "Shock="]
    result = cli("import", table, "-o", tmp_path / "in", *columns)
    assert Library(tmp_path / "in").design("shellshock", "Stoat") == files_for("shellshock").read_design(
        STOAT | {"crew": ["pilot", "gunner", "gunner #2"]}, BUILT_IN
    )
    assert '"Type" as kind' in result.err and '"Owner" is not part' in result.err and "Shock" not in result.err
    assert "a crew of 3 was read as" in result.err


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("Hull", "it takes a heading, = and a key"),
        ("Hull=frnt armor", 'The nearest is "front armor"'),
        ("Hul=shock", 'no column called "hul". The nearest is "Hull"'),
    ],
)
def test_a_bad_column_flag_is_refused(cli, csv, tmp_path, column, message):
    result = cli("import", csv("Name,Hull\nStoat,9"), "-o", tmp_path / "in", "--column", column)
    assert result.status == 2 and message in result.err


def test_the_game_may_be_named(cli, csv, tmp_path):
    cli("import", csv("Name\nAlpha"), "-o", tmp_path / "in", "--game", "Ultracombat")
    assert [listing.game for listing in Library(tmp_path / "in").own_listings()] == ["ultracombat"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name,kind\nWolf,treaded\nWOLF,wheeled", ["Wolf", "WOLF #2"]),
        ("name\nWolf\nFox\nWolf\nWolf #2", ["Wolf", "Fox", "Wolf #3", "Wolf #2"]),
        ("name,kind\nWolf,treaded\nWolf,wheeled", ["Wolf", "Wolf #2"]),
        ("Name,Weapon\nWolf,Gun\nWolf,Gun", ["Wolf", "Wolf #2"]),
        ("Name,Weapon\nWolf,Gun\nWolf,MG", ["Wolf"]),
    ],
)
def test_a_name_that_comes_again_is_numbered(read, text, names):
    assert [table["name"] for table in read(text)] == names


def test_repeats_within_a_design_are_numbered(read):
    (wolf,) = read('Name,Crew,Weapon 1,Weapon 2\nWolf,"pilot, gunner, gunner",MG,MG')
    assert wolf["crew"] == ["pilot", "gunner", "gunner #2"] and wolf["weapons"] == [{"name": "MG"}, {"name": "MG #2"}]


@pytest.mark.parametrize("heading", ["Year", "Size", "Skill", "Mode", "Ammo", "Weapons"])
def test_a_figure_that_no_design_has_is_left_out_with_a_notice(csv, heading):
    imported = import_designs(csv(f"Name,{heading},Points\nStoat,40,5200"), BUILT_IN)
    assert tables_in(imported) == [{"name": "Stoat", "ecv": 5200}]
    assert f'The column "{heading}" is not part of a design, and was left out.' in imported.notices


def test_a_count_of_ammo_is_no_rounds_name(read):
    assert read("Name,Weapon,Ammo\nStoat,Gun,40")[0]["weapons"] == [{"name": "Gun"}]


def test_a_count_of_bins_gives_empty_bins(read):
    assert read("Name,Ammo bins\nStoat,2")[0]["bins"] == ["", ""]


def test_equipment_needs_no_letters(read):
    assert read('Name,Equipment\nStoat,"Smoke, Sensors; Winch"')[0]["equipment"] == [
        {"letter": "S", "name": "Smoke"},
        {"letter": "A", "name": "Sensors"},
        {"letter": "W", "name": "Winch"},
    ]


def test_a_weapon_needs_no_name(read):
    assert read("Name,Front,D/S/P\nStoat,9,7/5/12")[0]["weapons"] == [{"name": "Weapon", "dsp": [7, 5, 12]}]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Shock,Weapon,D,S,P\nStoat,20,Gun,7,5,12",
        "P,Name,D,Shock,Weapon,S\n12,Stoat,7,20,Gun,5",
        "Name,Shock,Weapon,Damage,Shock,Penetration\nStoat,20,Gun,7,5,12",
        "Name,Shock,Weapon,,,\n,,Name,D,S,P\nStoat,20,Gun,7,5,12",
    ],
)
def test_d_s_and_p_may_have_a_column_each(read, text):
    assert read(text) == [{"name": "Stoat", "shock": 20, "weapons": [{"name": "Gun", "dsp": [7, 5, 12]}]}]


def test_each_weapon_may_have_its_three_columns(read):
    (stoat,) = read("Name,Weapon 1,D1,S1,P1,Weapon 2,D2,S2,P2\nStoat,Gun,7,5,12,MG,1,0,2")
    assert stoat["weapons"] == [{"name": "Gun", "dsp": [7, 5, 12]}, {"name": "MG", "dsp": [1, 0, 2]}]


def test_a_missing_piece_is_named(read):
    with pytest.raises(Refusal, match='cell C2 is filled, but its "weapons dsp shock" is blank'):
        read("Name,Weapon,D,S,P\nStoat,Gun,7,,12")


def test_a_players_own_words_are_mapped_to_ours(read):
    text = "Name,Type\nA,MBT\nB,APC\nC,Bunker"
    values = {"apc": "wheels", "bunker": ""}
    assert [table.get("kind") for table in read(text, values=values)] == ["treaded", "wheeled", None]
    assert read(text, values=values | {"mbt": "hover"})[0]["kind"] == "hover"


def test_the_command_asks_every_question_at_once_and_one_run_answers_them(cli, csv, tmp_path):
    table = csv("Einheit,Mobility,Armor,Sied armor\nStoat,APC,90,60\nSkate,Skimmer,40,30")
    asked = cli("import", table, "-o", tmp_path / "in")
    assert asked.status == 2 and "5 questions" in asked.err and not (tmp_path / "in").exists()
    for flag in (
        '"HEADING=name"',
        '--value "APC=',
        '--value "Skimmer=',
        '"Armor=front armor"',
        '"Sied armor=side armor"',
    ):
        assert flag in asked.err
    columns = ["--column=Einheit=name", "--column=Armor=front armor", "--column=Sied armor=side armor"]
    cli("import", table, "-o", tmp_path / "in", *columns, "--value=APC=wheeled", "--value=skimmer=hover")
    skate = Library(tmp_path / "in").design("shellshock", "Skate")
    assert (skate.kind, skate.front.armor, skate.side.armor) == ("hover", 40, 30)


@pytest.mark.parametrize("value", ["IFV=wheeled", "MBT=heavy", "MBT"])
def test_a_bad_value_flag_is_refused(cli, csv, tmp_path, value):
    result = cli("import", csv("Name,Type\nStoat,MBT"), "-o", tmp_path / "in", "--value", value)
    assert result.status == 2 and "--value" in result.err


def test_too_many_cells_are_refused_with_the_limit(read):
    with pytest.raises(Refusal, match=r"too many cells.* 10,000,000"):
        read("," * 10_000_001)


@pytest.mark.parametrize(
    "text",
    [
        "Name,D/S/P,Class\nLong gun,D7 S5 P12,ballistic",
        "Weapon,Type,Damage,Shock,Pen,Range,Points\nLong gun,kinetic,7,5,12,48,300",
    ],
)
def test_a_list_of_weapons_joins_the_library(cli, csv, home, text):
    assert cli("import", csv(text), "-o", home / "library").status == 0
    assert "is kept as" in cli("import", csv("Name,D/S/P\nlong gun,8/5/12\nZap,1/0/1"), "-o", home / "library").err
    library = Library(home / "library")
    gun, zap = library.parts("shellshock")[-1].weapons
    assert (gun.name, gun.dsp, gun.classes, zap.dsp) == ("Long gun", (8, 5, 12), ("ballistic",), (1, 0, 1))
    assert not library.own_listings()


def test_a_workbooks_squads_may_carry_the_weapons_that_it_lists(xlsx):
    book = xlsx(Squads=[["Squad", "Figures"], ["Alpha", "2 x Zap"]], Guns=[["Name", "AP", "Dice"], ["Zap", 2, 3]])
    imported = import_designs(book, BUILT_IN)
    assert imported.weapons[0].tables == [{"name": "Zap", "ap": 2, "dice": 3}]
    assert tables_in(imported)[0]["weapons"][:1] == imported.weapons[0].tables


@pytest.mark.parametrize("text", ["Vehicle,D/S/P\nStoat,1/2/3", "Name,Weapon,D/S/P\nStoat,Gun,1/2/3"])
def test_a_table_of_armed_designs_is_no_list_of_weapons(read, text):
    assert read(text)[0]["name"] == "Stoat"


def test_merged_groups_of_headings(xlsx):
    rows = [["Unit", "Armour", None, "Penetration", None], [None, *["Front", "Side"] * 2], ["Stoat", 90, 60, 30, 20]]
    (stoat,) = tables_in(import_designs(xlsx(["A1:A2", "B1:C1", "D1:E1"], Tanks=rows), BUILT_IN))
    assert (stoat["front"], stoat["side"]) == ({"armor": 90, "penetration": 30}, {"armor": 60, "penetration": 20})


@pytest.mark.parametrize(
    "rows",
    [
        [["name", "shock"], ["Stoat", "lots"]],
        [["name", "armor"], ["Stoat", 9]],
        [["name", "shock"]],
        [["name", *range(600)]],
    ],
)
def test_a_refusal_names_the_sheet_even_if_it_is_the_only_one(xlsx, rows):
    with pytest.raises(Refusal, match='sheet "Tanks"'):
        import_designs(xlsx(Tanks=rows), BUILT_IN)


def test_a_sheet_with_too_many_rows_is_named(xlsx, monkeypatch):
    monkeypatch.setattr("recordsheet.files.tables.workbooks.MOST_ROWS", 2)
    with pytest.raises(Refusal, match='sheet "Long": there are too many rows'):
        import_designs(xlsx(Short=[["name"]], Long=[["name"], ["A"], ["B"]]), BUILT_IN)


def test_notices_and_twins_name_their_sheets(xlsx):
    tanks = [["Unit", "Points", "Notes"], ["Wolf", 5, "new"], ["Total", 5]]
    notices = import_designs(xlsx(Tanks=tanks), BUILT_IN).notices
    assert len(notices) == 3 and all(notice.startswith('Sheet "Tanks": ') for notice in notices)
    notices = import_designs(xlsx(Tanks=tanks, Cars=tanks), BUILT_IN).notices
    assert 'Sheet "Cars": Row 2: the name "Wolf" is used above, so this one is called "Wolf #2".' in notices


def test_an_army_list_beside_our_own_headings_is_left_out_unless_it_is_asked_for(xlsx):
    book = xlsx(Designs=[["name", "shock"], ["Wolf", 5]], Army=[["Vehicle", "Points"], ["Wolf", 900]])
    imported = import_designs(book, BUILT_IN)
    assert tables_in(imported) == [{"name": "Wolf", "shock": 5}] and '"Army"' in imported.notices[0]
    assert tables_in(import_designs(book, BUILT_IN, choices=Choices(sheet="army"))) == [{"name": "Wolf", "ecv": 900}]


def test_a_slip_among_three_columns_is_named_by_its_cell(read):
    with pytest.raises(Refusal, match=r'cell C2 \(weapons dsp damage\): "about 7" is not a number'):
        read("Name,Weapon,D,S,P\nStoat,Gun,about 7,5,12\nSkate,MG,1,0,2")


def test_armed_designs_with_no_names_are_no_list_of_weapons(read):
    with pytest.raises(Refusal, match="no column with names in it"):
        read("Type,Weapon,D,S,P\nTracked,Gun,7,5,12")
