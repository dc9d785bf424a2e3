"""A small scenario for either game, with a picture, secrets and a reserve."""

import struct
import zlib

GAMES = ("shellshock", "ultracombat")
_KIT = {"shellshock": 'design = "Wallace"', "ultracombat": 'figures = ["L85A2"]'}


def _chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


PNG = (
    b"\x89PNG\r\n\x1a\n"
    + _chunk(b"IHDR", struct.pack(">IIBBBBB", 60, 40, 8, 2, 0, 0, 0))
    + _chunk(b"IDAT", zlib.compress((b"\x00" + b"\x70\xb0\x60" * 60) * 40))
    + _chunk(b"IEND", b"")
)


def scenario_file(folder, game="shellshock", picture="map.png", briefing="Cross by the weir."):
    (folder / "map.png").write_bytes(PNG)
    path = folder / "ford.toml"
    path.write_text(f"""
game = "{game}"
title = "The ford"
turns = 3
picture = '{picture}'
sides = [
  {{name = "North", player = "Player one", briefing = "Hold until dusk.\\n\\nThe mill is mined."}},
  {{name = "South", briefing = "{briefing}", cards = {2 if game == "ultracombat" else 0}}},
]
objectives = [
  {{name = "Hold the ford", points = 2, each_turn = true}},
  {{name = "Stop the scout", points = 3, side = "North", secret = true, destroy = "Scout"}},
  {{name = "Burn the barn", points = 4, side = "South", secret = true}},
  {{name = "Find the cache", points = 1, secret = true}},
]

[[units]]
name = "Guard"
side = "North"
{_KIT[game]}

[[units]]
name = "Scout"
side = "South"
{_KIT[game]}

[[units]]
name = "Relief"
side = "South"
arrives = 2
{_KIT[game]}
""")
    return path
