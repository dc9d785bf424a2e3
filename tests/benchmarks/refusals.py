"""Wrong and oversized files, each with the words that its refusal must have."""

import io
import zipfile
from pathlib import Path

import openpyxl

DATA = Path(__file__).parents[1] / "data"
END_TURN = '\n[[steps]]\ndo = "end turn"'


def sheet(filling, times):
    """A workbook whose one sheet holds this many fillings."""
    opening = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    pieces = (opening, *map(filling, range(times)), b"</sheetData></worksheet>")
    openpyxl.Workbook().save(blank := io.BytesIO())
    with zipfile.ZipFile(blank) as old, zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            with new.open(name, "w") as file:
                file.writelines(pieces if name == "xl/worksheets/sheet1.xml" else [old.read(name)])
    return packed.getvalue()


def cases():
    design, script = ((DATA / name).read_text("utf-8") for name in ("badger.toml", "skirmish.toml"))
    script = script.replace("badger.toml", (DATA / "badger.toml").as_posix())
    blanks, rows = b" " * 2**20, b"<row><c><v>1</v></c></row>" * 1000
    yield "a misspelt key.toml", design.replace("shock =", "shok ="), '"shok" is not a known key'
    yield "cell 140.toml", design.replace("96-100", "96-140"), "140"
    yield "nan.toml", script.replace("14.5", "nan"), "range"
    yield "a negative range.toml", script.replace("14.5", "-3"), "too low"
    yield "no kill points.toml", design.replace("kill_points = 60", "kill_points = 0"), "kill_points"
    yield "an 11 on a d10.toml", script.replace("[3, 4]", "[3, 11]"), "11 is too high"
    yield "twin names.toml", script.replace('name = "Brock"', 'name = "blaireau gris"'), "two units"
    yield "a missing design.toml", script.replace("badger.toml", "gone.toml"), "no such file"
    yield "deep lists.toml", "a = " + "[" * 500_000, "nested"
    yield "deep keys.toml", "a" + ".a" * 500_000 + " = 1", "nested"
    yield "300,000 curly quotes.toml", "a = " + "“" * 300_000, "not valid TOML"
    yield "33 MiB.toml", "#" * 33 * 2**20, "too large"
    yield "60,000 units.toml", script + '\n[[units]]\nname = "A"' * 60_000, "the most is 5000"
    yield "a million steps.toml", script + END_TURN * 1_000_000, "the most is 200000"
    yield "a misspelt key in step 100,000.toml", script + END_TURN * 99_997 + "\nnot = 1", "step 100000"
    yield "a million rows.csv", "name\n" + "A\n" * 1_000_000, "too many rows"
    yield "a zip bomb of 1 GiB.xlsx", sheet(lambda _: blanks, 1024), "unpacks"
    yield "a zip bomb of 50 MiB.xlsx", sheet(lambda _: rows, 2000), "unpacks"
    yield "200,000 rows.xlsx", sheet(lambda row: b"<row><c><v>%d</v></c></row>" % row, 200_000), "too many rows"
