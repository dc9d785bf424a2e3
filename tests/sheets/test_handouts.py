"""The hand-outs that `print --layout handouts` makes."""

import pdfplumber
import pytest
from PySide6.QtGui import QImage
from scenarios import GAMES, PNG, scenario_file

from recordsheet.cli import main
from recordsheet.sheets.pictures import encoded


def printed(source, out):
    assert main(["print", str(source), "-o", str(out), "--layout", "handouts"]) == 0
    with pdfplumber.open(out) as pdf:
        return [(" ".join(page.extract_text().split()), len(page.images)) for page in pdf.pages]


@pytest.mark.parametrize("game", GAMES)
def test_each_side_gets_its_own_orders_and_no_secret_of_another(qapp, tmp_path, game):
    (north, north_pictures), (south, south_pictures) = printed(scenario_file(tmp_path, game), tmp_path / "out.pdf")
    for words in ("Player one", "The mill is mined.", "Stop the scout", "when Scout is out", "Guard"):
        assert words in north and words not in south
    for words in ("Cross by the weir.", "Burn the barn", "In reserve, from", "Relief"):
        assert words in south and words not in north
    for page in (north, south):
        assert all(words in page for words in ("The ford", "Hold the ford", "1 2 3", "Recordsheet's own"))
        assert "Find the cache" not in page
    assert ("You draw 2 cards" in south) == (game == "ultracombat")
    assert (north_pictures, south_pictures) == (1, 1)


@pytest.mark.slow
def test_a_long_briefing_runs_on_with_no_word_lost(qapp, tmp_path):
    words = [f"w{number}" for number in range(3000)]
    pages = printed(scenario_file(tmp_path, briefing=" ".join(words)), tmp_path / "out.pdf")
    assert len(pages) > 3
    assert [word for text, _ in pages[1:] for word in text.split() if word[1:].isdigit() and word[0] == "w"] == words


@pytest.mark.slow
@pytest.mark.parametrize("kind", [b"jpeg", b"png", b"webp", b"tiff", b"bmp"])
def test_a_picture_of_any_kind_is_drawn_and_one_cut_short_is_named(qapp, tmp_path, capsys, kind):
    script, picture = scenario_file(tmp_path), encoded(QImage.fromData(PNG), kind)
    (tmp_path / "map.png").write_bytes(picture)
    assert [pictures for _, pictures in printed(script, tmp_path / "out.pdf")] == [1, 1]
    (tmp_path / "map.png").write_bytes(picture[:40])
    assert [pictures for _, pictures in printed(script, tmp_path / "out.pdf")] == [0, 0]
    assert "The set-up picture is left out: the picture is damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("keys", "is_told"), [("", False), ("unseen = true", True), ("unseen = true, hidden = true, arrives = 2", False)]
)
def test_both_sides_are_told_what_a_blip_is_only_if_the_table_has_one(tmp_path, keys, is_told):
    units = '{ name = "A", side = "North", design = "Wallace" }, { name = "B", side = "South", design = "Wallace"'
    script = tmp_path / "blips.toml"
    script.write_text(f'game = "shellshock"\nunits = [{units}{keys and ", "}{keys} }}]')
    assert ["A blip is a numbered counter" in text for text, _ in printed(script, tmp_path / "out.pdf")] == [
        is_told
    ] * 2
