import struct
from random import Random

import numpy as np
import pytest
from photos import SECRET, photo
from PIL import Image, ImageCms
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
        file.truncate(513 * 2**20)
    with pytest.raises(Refusal, match="the most is 512 MiB"):
        prepared(tmp_path / "long.jpg")


@pytest.mark.slow
def test_a_45_megapixel_tiff_of_16_bits_comes_in(tmp_path):
    width, height, path = 8256, 5504, tmp_path / "raw.tiff"
    row = struct.pack("<3H", 0xC000, 0x8000, 0x4000) * width
    tags = {256: width, 257: height, 258: 16, 259: 1, 262: 2, 273: 200, 277: 3, 278: height, 279: len(row) * height}
    fields = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    with path.open("wb") as file:
        file.write((b"II*\0" + struct.pack("<IH", 8, len(tags)) + fields).ljust(200, b"\0"))
        file.writelines([row] * height)
    image = decoded(prepared(path))
    path.unlink()
    assert image.size().toTuple() == (1600, 1067)
    assert image.pixelColor(800, 1000).getRgb()[:3] == pytest.approx((192, 128, 64), abs=2)


@pytest.mark.parametrize(
    ("name", "grey"), [("a.png", np.uint16(0x4000)), ("a.tiff", np.uint16(0x4000)), ("a.tiff", np.float32(0.25))]
)
def test_a_deep_grey_keeps_its_shade(tmp_path, name, grey):
    Image.fromarray(np.full((20, 20), grey)).save(tmp_path / name)
    assert decoded(prepared(tmp_path / name)).pixelColor(9, 9).red() == pytest.approx(64, abs=2)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "CMYK", "LAB"])
@pytest.mark.parametrize(
    "profile",
    [None, b"broken", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()],
    ids=["none", "broken", "sRGB"],
)
def test_black_stays_black_in_any_mode_and_with_any_profile(tmp_path, mode, profile):
    Image.new("RGB", (20, 20)).convert(mode).save(tmp_path / "a.tiff", icc_profile=profile)
    assert decoded(prepared(tmp_path / "a.tiff")).pixelColor(9, 9).lightness() < 8


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "bmp"])
def test_random_damage_is_refused_or_harmless(tmp_path, suffix):
    path, rng, refused = photo(tmp_path / f"a.{suffix}", 40, 20), Random(1), 0
    whole = path.read_bytes()
    for _ in range(200):
        place = rng.randrange(len(whole))
        path.write_bytes(whole[:place] + rng.choice([b"", rng.randbytes(2) + whole[place + 2 :]]))
        try:
            assert not decoded(prepared(path)).isNull()
        except Refusal:
            refused += 1
    assert refused > 50
