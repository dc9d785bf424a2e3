"""Any text file can be read rightly, and a guess at its encoding is always told."""

import pytest
from PIL import Image

from recordsheet.files.library.library import BUILT_IN, Library
from recordsheet.files.scripts.opening import identify
from recordsheet.files.text import read_text
from recordsheet.text.errors import Refusal

SCRIPT = 'game = "shellshock"\n[[units]]\nname = "{name}"\nside = "Red"\ndesign = "{design}"\n'


def saved(path, text, encoding):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_with_no_notice(tmp_path, encoding):
    text = "name,shock\nŻubr,1\n"
    found = read_text(saved(tmp_path / "a.csv", text, encoding))
    assert (found.text, found.notices) == (text, ())


def test_a_letter_at_the_end_of_a_long_file_counts(tmp_path):
    text = "name,shock\n" + "Stoat,1\n" * 50_000 + "Blaireau doré,2\n"
    (notice,) = read_text(saved(tmp_path / "a.csv", text, "cp1252")).notices
    assert "a.csv is not UTF-8" in notice


@pytest.mark.parametrize(("name", "encoding"), [("Żółw", "cp1250"), ("Барсук", "koi8-r"), ("戦車", "shift_jis")])
def test_the_commands_read_a_named_encoding(cli, tmp_path, name, encoding):
    table = saved(tmp_path / "a.csv", f"name\n{name}\n", encoding)
    result = cli("import", table, "-o", tmp_path / "in", "--dry-run", "--encoding", encoding)
    assert result.out.startswith(name) and not result.err

    script = saved(tmp_path / "script.toml", SCRIPT.format(name=name, design="Mason"), encoding)
    assert list(cli("play", script, "--json", "--encoding", encoding).json["units"]) == [name]

    design = saved(tmp_path / "design.toml", f'name = "{name}"', encoding)
    cli("export", design, "-o", tmp_path / "out.csv", "--encoding", encoding)
    assert name in (tmp_path / "out.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("klingon", "not a known encoding"), ("hex", "not a known encoding"), ("utf-8", "not text in utf-8 at byte 8")],
)
def test_an_encoding_that_does_not_fit_is_refused(tmp_path, encoding, message):
    with pytest.raises(Refusal, match=message):
        read_text(saved(tmp_path / "a.csv", "name\nDoré\n", "cp1252"), encoding)


@pytest.mark.parametrize(("place", "design"), [("own.toml", "own.toml"), ("home/library/own.toml", "Stoat")])
def test_a_script_tells_of_the_designs_that_it_draws_on(cli, tmp_path, place, design):
    saved(tmp_path / place, 'name = "Stoat" # Blaireau doré', "cp1252")
    script = saved(tmp_path / "script.toml", SCRIPT.format(name="Doré", design=design), "cp1252")
    notes = cli("play", script).err.splitlines()
    assert [note.partition(" is not UTF-8")[0] for note in notes] == [
        "recordsheet: note: script.toml",
        "recordsheet: note: own.toml",
    ]


def test_a_notice_belongs_to_its_own_file(tmp_path):
    path = saved(tmp_path / "a.toml", 'name = "Blaireau doré"', "cp1252")
    assert '"doré"' in identify(str(path), BUILT_IN).notices[0]
    assert identify("example-combat", BUILT_IN).notices == ()

    library = Library(tmp_path)
    assert library.own_listings()[0].notices and library.notices()
    path.unlink()
    assert library.notices() == []


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("九七式中戦車", "cp932"), ("主战坦克", "gb18030"), ("흑표 전차", "cp949"), ("勇虎式戰車", "big5hkscs")],
)
def test_east_asian_code_pages_are_detected(tmp_path, name, encoding):
    text = f"name,shock\n{name},1\n"
    assert read_text(saved(tmp_path / "a.csv", text, encoding)).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("start", ["BMP platoon", "MZKT trucks", "OTTO's company", "ID3"])
def test_text_that_starts_like_a_binary_file_is_read(tmp_path, start, encoding):
    text = f"{start}\nname,notes\nBlaireau doré,un véhicule léger de reconnaissance\n"
    assert read_text(saved(tmp_path / "a.csv", text, encoding)).text == text


@pytest.mark.parametrize("kind", ["BMP", "GIF", "JPEG", "PDF", "PNG", "TIFF"])
def test_a_picture_is_not_text(tmp_path, kind):
    Image.radial_gradient("L").save(tmp_path / "a.csv", kind)
    with pytest.raises(Refusal, match="not a text file"):
        read_text(tmp_path / "a.csv")


def test_a_named_encoding_holds_for_the_designs_that_a_script_names(tmp_path):
    saved(tmp_path / "own.toml", 'name = "Барсук"', "koi8-r")
    path = saved(tmp_path / "script.toml", SCRIPT.format(name="Hunter", design="own.toml"), "koi8-r")
    script = identify(str(path), BUILT_IN, "koi8-r")
    assert script.start.units[1].design.name == "Барсук" and not script.notices
