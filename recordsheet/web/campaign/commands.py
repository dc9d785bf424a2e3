"""All that a phone can ask of a campaign. Its link says whose funds it spends, so no command names a player."""

from msgspec import Struct

from recordsheet.web.commands import Whole, Words


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    pass


class Buy(_Command, frozen=True):
    offer: Words
    cost: int
    warning: Words
    """These two are what the phone showed, so that nothing is bought on terms that the player has not seen."""


class Refund(_Command, frozen=True):
    entry: Whole


Spending = Buy | Refund
