from random import Random

import pytest
from photos import SECRET, photo
from PySide6.QtGui import QImage

from recordsheet.sheets.pictures import decoded, prepared
from recordsheet.text.errors import Refusal

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_photo_is_turned_upright_made_smaller_and_stripped(tmp_path):
    path = photo(tmp_path / "a.jpg", 4000, 2000, orientation=6)
    assert path.read_bytes().count(SECRET.encode()) == 2
    kept = prepared(path)
    image = decoded(kept)
    assert (image.width(), image.height()) == (800, 1600)
    assert image.pixelColor(400, 100).red() > 240 and image.pixelColor(400, 1500).blue() > 240
    assert not any(mark in kept for mark in (SECRET.encode(), b"Exif", b"ICC_PROFILE"))


@pytest.mark.parametrize("suffix", ["png", "webp", "tiff", "bmp"])
def test_a_small_picture_of_another_kind_keeps_its_size(tmp_path, suffix):
    kept = prepared(photo(tmp_path / f"a.{suffix}"))
    assert decoded(kept).size().toTuple() == (400, 200) and SECRET.encode() not in kept


def test_what_is_transparent_becomes_white(tmp_path):
    image = QImage(4000, 1, QImage.Format.Format_ARGB32)
    image.fill(0)
    image.save(str(tmp_path / "a.png"))
    assert decoded(prepared(tmp_path / "a.png")).pixelColor(0, 0).name() == "#ffffff"


@pytest.mark.parametrize("content", [b"", b"notes", b"\0\0\0\x18ftypheic", b'<svg xmlns="" width="9" height="9"/>'])
def test_what_is_no_photo_is_refused(tmp_path, content):
    (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(Refusal, match=r"a\.jpg: this is not a picture that can be read\. Save it as JPEG"):
        prepared(tmp_path / "a.jpg")


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_a_picture_that_is_cut_short_is_refused(tmp_path, suffix):
    path, noise = tmp_path / f"a.{suffix}", Random(1).randbytes(300 * 300)
    QImage(noise, 300, 300, QImage.Format.Format_Grayscale8).save(str(path))
    start = path.read_bytes()[:20_000]
    thumbnail = b"\xff\xe1\0\x06\xff\xda\xff\xd9" if suffix == "jpg" else b""
    path.write_bytes(start[:2] + thumbnail + start[2:])
    with pytest.raises(Refusal, match="the picture is damaged"):
        prepared(path)


def test_a_picture_past_either_limit_is_refused(tmp_path):
    image = QImage(9000, 8000, QImage.Format.Format_Mono)
    image.fill(0)
    image.save(str(tmp_path / "wide.png"))
    with pytest.raises(Refusal, match="9,000 by 8,000 pixels: the most is 65 megapixels"):
        prepared(tmp_path / "wide.png")
    with (tmp_path / "long.jpg").open("wb") as file:
        file.truncate(51 * 2**20)
    with pytest.raises(Refusal, match="the most is 50 MiB"):
        prepared(tmp_path / "long.jpg")
