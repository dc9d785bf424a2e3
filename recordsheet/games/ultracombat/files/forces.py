"""Writes Ultracombat elements as a script's keys, with the weapons that they need."""

from collections.abc import Sequence

from msgspec.structs import asdict

from recordsheet.engine.state import markers
from recordsheet.files.toml import Table
from recordsheet.files.writing import written
from recordsheet.games.ultracombat.files.elements import WrittenDamage, WrittenUnit, as_written, gathered_weapons
from recordsheet.games.ultracombat.files.units import SetUp
from recordsheet.games.ultracombat.rules.element import Element


def force_table(elements: Sequence[Element]) -> Table:
    names, known = {element.id: element.name for element in elements}, gathered_weapons(elements)

    def unit(element: Element) -> WrittenUnit:
        fallen = tuple(place for place, figure in enumerate(element.figures, 1) if figure not in element.standing)
        return WrittenUnit(
            **asdict(as_written(element, names, known)),
            side=element.side,
            squad=element.squad,
            reserve=element.reserve and not element.arrives,
            arrives=element.arrives if element.reserve and element.arrives else None,
            hidden=element.is_hidden,
            unseen=element.unseen,
            kills=element.kills,
            service=element.service,
            **markers.as_written(element),
            damage=WrittenDamage(**asdict(element.condition.but(fallen=fallen))),
        )

    return written(SetUp(weapons=tuple(known.values()))) | written(SetUp(units=tuple(map(unit, elements))))
