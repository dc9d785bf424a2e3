"""A stored figure may be past its limit, but a stored field must be one that the program knows."""

from typing import Annotated

import pytest
from msgspec import Meta, Raw

from recordsheet.engine.state.effects import Effect, check_names
from recordsheet.engine.state.record import Record


class Gun(Record):
    rounds: Annotated[int, Meta(le=9)] = 0


class Tank(Record):
    speed: Annotated[int, Meta(le=9)] = 0
    guns: tuple[Gun, ...] = ()
    spare: Gun | None = None


class Park(Record):
    tanks: dict[int, Tank] = {}


def test_a_figure_past_its_limit_is_let_through_and_hides_no_unknown_field():
    check_names(Park, Effect(("tanks", 1), new=Raw(b'{"speed": 10, "guns": [{"rounds": 10}], "spare": null}')))
    for rest in (b'"novel": 1', b'"guns": [{"novel": 1}]', b'"spare": {"novel": 1}'):
        with pytest.raises(ValueError, match="unknown field `novel`"):
            check_names(Park, Effect(("tanks",), new=Raw(b'{"1": {"speed": 10, %s}}' % rest)))
