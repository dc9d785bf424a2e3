"""Keeps a battle's or a campaign's links and port on the laptop, and never in its file, which players pass around."""

import hashlib
import secrets
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from recordsheet.engine.state.battle import Battle
from recordsheet.files.disk import home, make_folder, read_bytes, replacing
from recordsheet.play.desks.roles import REFEREE, SPECTATOR, Role
from recordsheet.text.errors import Refusal

_KEY_BYTES = 16
Key = Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{22}$")]


def new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


class SideLink(Struct):
    key: Key
    first_unit: int = 0
    """A side that is renamed is known again by this unit."""


class Links(Struct):
    referee: Key = field(default_factory=new_key)
    spectator: Key = field(default_factory=new_key)
    sides: dict[str, SideLink] = {}
    port: Annotated[int, Meta(ge=0, le=65_535)] = 0
    address: str = ""
    """The address that the player chose, if he chose one."""
    only_there: bool = False
    """Whether the laptop listens at that address alone."""
    is_on: bool = False
    """It is still set at the next start only if the program died while it was sharing."""

    def keys(self) -> dict[Role, str]:
        sides = {Role("side", side): link.key for side, link in self.sides.items()}
        return {**sides, REFEREE: self.referee, SPECTATOR: self.spectator}

    def follow(self, battle: Battle) -> bool:
        """Give each of the battle's sides a link, and say whether anything changed."""
        first_units: dict[str, int] = {}
        for unit in battle.units.values():
            first_units.setdefault(unit.side, unit.id)
        side_of = {unit.id: unit.side for unit in battle.units.values()}
        unsure = [
            side for side in first_units if side not in self.sides or side_of.get(self.sides[side].first_unit) != side
        ]
        for side in unsure:
            # A side that has left keeps its link, since Undo may bring it back.
            left = {side_of.get(link.first_unit): name for name, link in self.sides.items() if name not in first_units}
            under_its_name = self.sides.get(side)
            if former := left.get(side):
                self.sides[side] = self.sides.pop(former)
                if under_its_name:  # It has taken the name of a side that left, whose link must not open its secrets.
                    self.sides[former] = under_its_name
            else:
                self.sides[side] = SideLink(under_its_name.key if under_its_name else new_key(), first_units[side])
        return bool(unsure)

    def renew(self) -> None:
        self.referee, self.spectator = new_key(), new_key()
        for link in self.sides.values():
            link.key = new_key()


def campaign_links_name(campaign_id: str) -> str:
    return f"campaign {campaign_id}"


def _path(table: str) -> Path:
    # The name comes from a battle's file, and so is not fit to be a file's name itself.
    return home() / "phones" / f"{hashlib.sha256(table.encode()).hexdigest()[:32]}.json"


def recall_links(table: str) -> Links:
    """A battle from another laptop has no links here, and a damaged list is no worse. Either gets new ones."""
    try:
        return msgspec.json.decode(read_bytes(_path(table)), type=Links)
    except (Refusal, msgspec.DecodeError, UnicodeError):
        return Links()


def keep_links(table: str, links: Links) -> None:
    make_folder(_path(table).parent)
    with replacing(_path(table)) as partial:
        partial.chmod(0o600)
        partial.write_bytes(msgspec.json.encode(links))
