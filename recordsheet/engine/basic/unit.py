"""A unit that declares its sheet, and whose damage, fields and summary follow from that."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import FieldInfo, fields

from recordsheet.engine.actions.results import Trouble
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.fields import Field, attribute, no_such_field, shown
from recordsheet.text.words import capital

_fields_of: Callable[[type[Unit]], Sequence[FieldInfo]] = cache(fields)


def label_for(key: str) -> str:
    return capital(key.replace("_", " "))


class Figure(Struct, frozen=True):
    """A figure that a design gives. If its key names a property, it is worked out and cannot be typed over."""

    key: str
    label: str = ""
    """What the sheet calls it, where that is not its key."""
    group: str = ""
    """The heading that it stands under."""

    @property
    def title(self) -> str:
        return self.label or label_for(self.key)

    def of(self, unit: Unit) -> Any:
        return getattr(unit, self.key)


class Marker(Figure, frozen=True):
    """A figure that changes in play, such as being shaken. It is no part of a design."""


class Track(Marker, frozen=True, kw_only=True):
    """A run of boxes to cross off. Its own field counts those that are marked."""

    size: str
    """The key of the field, or the property, that says how many boxes there are."""

    def boxes(self, unit: Unit) -> int:
        return int(getattr(unit, self.size))

    def marked(self, unit: Unit) -> int:
        return min(int(self.of(unit)), self.boxes(unit))


class BasicUnit(Unit, frozen=True, kw_only=True):
    """A subclass adds its fields, and lists them in `sheet`. Each field that is no part of a design has a default."""

    sheet: ClassVar[Sequence[Figure]] = ()

    @classmethod
    def tracks(cls) -> list[Track]:
        return [figure for figure in cls.sheet if isinstance(figure, Track)]

    @classmethod
    def design_fields(cls) -> list[FieldInfo]:
        """List the fields that a design gives: the sheet's figures, and the sizes of its tracks."""
        keys = {figure.key for figure in cls.sheet if not isinstance(figure, Marker)}
        keys |= {track.size for track in cls.tracks()}
        return [each for each in _fields_of(cls) if each.name in keys]

    @classmethod
    def play_fields(cls) -> list[FieldInfo]:
        """List the game's other fields, which change in play."""
        others = {*Unit.__struct_fields__, *(each.name for each in cls.design_fields())}
        return [each for each in _fields_of(cls) if each.name not in others]

    @property
    def survives(self) -> bool:
        """Say whether its last track has a box left. One with no boxes at all cannot be put out."""
        last = [track for track in self.tracks() if track.boxes(self)][-1:]
        return all(track.marked(self) < track.boxes(self) for track in last)

    @property
    def boxes_marked(self) -> int:
        return sum(track.marked(self) for track in self.tracks())

    @property
    def strength(self) -> float:
        boxes = sum(track.boxes(self) for track in self.tracks())
        return 1 - self.boxes_marked / max(1, boxes) if self.survives else 0

    def undamaged(self) -> Self:
        in_play = {each.name for each in self.play_fields()}
        return type(self)(**{key: getattr(self, key) for key in self.__struct_fields__ if key not in in_play})

    def marking(self, key: str, boxes: int) -> Self:
        """Give the unit with this many more boxes of a track crossed off, or fewer if the number is negative."""
        (track,) = (track for track in self.tracks() if track.key == key)
        return self.but(**{key: max(0, min(track.boxes(self), track.marked(self) + boxes))})


def field(_: Battle[Any], unit: BasicUnit, key: str) -> Field[BasicUnit]:
    built = {"name", "side", *(each.name for each in unit.design_fields())}
    if key not in {*built, *(each.name for each in unit.play_fields())}:
        raise no_such_field(key)
    label = next((figure.title for figure in unit.sheet if figure.key == key), label_for(key))
    return attribute(label, unit, key, lambda changed: changed, built=key in built)


def summary(unit: BasicUnit) -> dict[str, str]:
    return {figure.title: shown(figure.of(unit)) for figure in unit.sheet}


def troubles(_: Battle[Any], unit: BasicUnit) -> list[Trouble]:
    """Tell the boxes that are marked, and then each marker that is not as it began."""
    if unit.is_out:
        return [Trouble("Out of action")]
    found = [
        Trouble(f"{track.title}: {track.marked(unit)} of {track.boxes(unit)}")
        for track in unit.tracks()
        if track.marked(unit)
    ]
    fresh = unit.undamaged()
    for figure in unit.sheet:
        if type(figure) is Marker and (value := figure.of(unit)) != figure.of(fresh):
            found.append(Trouble(figure.title if value is True else f"{figure.title}: {shown(value)}", "warning"))
    return found
