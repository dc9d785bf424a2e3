"""However a picture gets into a battle or a scenario, only its pixels do."""

import base64
import io
import sqlite3
from contextlib import closing

import pytest
from PIL import Image, PngImagePlugin
from scenarios import PNG, scenario_file

from recordsheet.engine.actions.edits import Remark
from recordsheet.engine.actions.photos import picture_name
from recordsheet.engine.log.history import History
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.pictures import without_metadata
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import identify
from recordsheet.play.preparing.scenario_draft import ScenarioDraft
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.pictures import set_up_picture
from recordsheet.text.errors import Refusal

PLACE = b"Taken at 12 Mill Lane"
KINDS = ["JPEG", "PNG", "WEBP", "TIFF"]
RED_CORNERS = {1: (0, 0), 2: (1, 0), 3: (1, 1), 4: (0, 1), 5: (0, 0), 6: (1, 0), 7: (1, 1), 8: (0, 1)}
"""By Exif's orientation, where the corner that is stored first belongs: 0 is the left or the top."""


def taken(kind, orientation=1):
    image, exif, text, file = Image.new("RGB", (80, 40), "blue"), Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    image.paste("red", (0, 0, 40, 20))
    exif.update({0x010E: PLACE.decode(), 0x0112: orientation})
    text.add_text("Comment", PLACE.decode())
    image.save(file, kind, exif=exif, comment=PLACE, xmp=PLACE, pnginfo=text)
    assert PLACE in file.getvalue() or kind == "BMP"
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("orientation", RED_CORNERS)
def test_a_picture_stays_the_right_way_up(kind, orientation):
    bare = without_metadata(taken(kind, orientation))
    image, (across, down) = Image.open(io.BytesIO(bare)), RED_CORNERS[orientation]
    assert image.size == ((80, 40) if orientation < 5 else (40, 80)) and not image.getexif()
    assert image.getpixel((across * (image.width - 1), down * (image.height - 1)))[0] > 200
    assert without_metadata(bare) is bare


@pytest.mark.parametrize("kind", [*KINDS, "GIF", "BMP"])
@pytest.mark.parametrize("is_inside", [False, True])
def test_a_scripts_picture_has_no_metadata_in_the_battle_or_a_saved_scenario(cli, tmp_path, kind, is_inside):
    path, picture = scenario_file(tmp_path), taken(kind) + PLACE
    (tmp_path / "map.png").write_bytes(picture)
    if is_inside:
        text = path.read_text().replace("picture = 'map.png'", "")
        path.write_text(f'{text}\n[picture_data]\nbase64 = "{base64.b64encode(picture).decode()}"\n')
    assert cli("play", path, "--save", tmp_path / "a.battle").status == 0
    (kept,) = read_battle(tmp_path / "a.battle").pictures.values()
    assert Image.open(io.BytesIO(kept)).size == (80, 40)
    assert PLACE not in (tmp_path / "a.battle").read_bytes()
    script = identify(str(path), BUILT_IN)
    forces.write_scenario(tmp_path / "sent.toml", script.files, script.title, script.start, script.pictures)
    assert base64.b64decode((tmp_path / "sent.toml").read_text().split("'''")[-2]) == kept


def test_what_follows_a_bare_picture_or_lies_late_in_it_goes_too():
    jpeg = without_metadata(taken("JPEG"))
    comment = b"\xff\xfe" + (len(PLACE) + 2).to_bytes(2) + PLACE
    for picture in (PNG + PLACE, jpeg + PLACE, jpeg + taken("JPEG"), jpeg[:-2] + comment + jpeg[-2:]):
        assert PLACE not in without_metadata(picture)


@pytest.fixture
def older(tmp_path):
    """A battle of format 2, which kept a script's picture as it came."""
    script, picture, path = identify(str(scenario_file(tmp_path)), BUILT_IN), taken("JPEG", 6), tmp_path / "a.battle"
    start = script.start.but(scenario=script.start.scenario.but(picture=picture_name(picture)))
    write_battle(path, History(script.files.game, start, pictures={picture_name(picture): picture}))
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    return path


def test_an_older_battles_picture_loses_its_metadata_when_the_battle_is_upgraded(older):
    live = LiveBattle.open(older)
    live.play(Remark(text="Play goes on."))
    live.close()
    history = read_battle(older)
    assert Image.open(io.BytesIO(history.pictures[history.battle.scenario.picture])).size == (40, 80)
    assert PLACE not in older.read_bytes()


def test_an_older_battles_picture_is_erased_from_its_backup_once_it_is_taken_out(older, tmp_path):
    live = LiveBattle.open(older)
    draft = ScenarioDraft(live)
    draft.set_picture(None)
    draft.apply()
    live.close()
    (backup,) = (tmp_path / "older formats").iterdir()
    assert PLACE not in backup.read_bytes()
    history = read_battle(older)
    history.undo()
    with pytest.raises(Refusal, match="it was taken out, and erased"):
        set_up_picture(history.pictures[history.battle.scenario.picture])
