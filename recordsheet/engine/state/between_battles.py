"""What a game charges and teaches between battles. No publisher gives these rules, so they are all ours."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Generic, Literal

from msgspec import Struct

from recordsheet.engine.state.battle import U
from recordsheet.engine.state.rates import Rates, share
from recordsheet.engine.state.service import WHOLE_UNIT, Advance, Outing
from recordsheet.text.limits import MOST_ROWS
from recordsheet.text.messages import Given, Message, say, sum_of
from recordsheet.text.words import capital

JobKind = Literal["repair", "stores", "replacements"]
"""Each is also the name of its rate."""

_LONGEST_WOUNDS = 200
TOUGHER = "Tougher"
_MOST_DAMAGE = 50
"""A unit that is nearly finished still fights, so damage takes at most this percentage of its price."""


class Sum(Struct, frozen=True):
    """An amount in the game's measure, with its working."""

    amount: int
    working: Message

    @classmethod
    def of(cls, terms: Iterable[tuple[Given, int]]) -> "Sum":
        """Add up named terms, leaving out those of nothing."""
        kept = [term for term in terms if term[1]]
        if not kept:
            return cls(0, say("nothing"))
        return cls(sum(amount for _, amount in kept), say("{sum}", sum=sum_of(kept)))


def part_of_price(name: Given, gone: int, full: int, percent: int, price: int) -> tuple[Message, int]:
    """Give a term for a `Sum`: the share that is gone of something that is `percent` of a price, rounded up."""
    words = "{name} ({gone:,} of {full:,} × {percent}% of {price:,})"
    amount = -(-min(gone, full) * percent * price // (100 * full)) if full else 0
    return say(words, name=name, gone=gone, full=full, percent=percent, price=price), amount


class Refit(Struct, Generic[U], frozen=True):
    """Something that a game can do for any unit."""

    kind: JobKind
    done: Callable[[U], U]
    restores: Callable[[U], Sum]
    """Gives how much of the unit's price it brings back."""


class Job(Struct, Generic[U], frozen=True, kw_only=True):
    """A refit that one unit needs."""

    kind: JobKind
    name: str
    amount: int
    """What it costs at a rate of 100%."""
    working: Message
    after: U

    def cost(self, rates: Rates) -> int:
        return share(self.amount, getattr(rates, self.kind))


class Person(Struct, frozen=True):
    """Somebody who earns experience: one of a crew, or a unit as a whole."""

    who: int
    name: str
    is_alive: bool = True


class Lesson(Struct, Generic[U], frozen=True):
    """An advance that a game teaches."""

    name: str
    effect: Message
    """What it changes on the sheet, such as "Gunnery 4 to 5"."""
    after: U
    most: int = 2
    """How often one person may take it."""


def tougher(title: str, size: int) -> tuple[int, Message]:
    """Give a track's size after the advance that any game has, which is a box more for each ten, and words for that."""
    new = size + -(-size // 10)
    return new, say("{track} {old} to {new}", track=title, old=size, new=new)


class Offer(Struct, Generic[U], frozen=True, kw_only=True):
    """An advance that somebody can buy."""

    name: str
    who: int
    effect: Message
    cost: int
    after: U
    """The unit with the skill on its sheet, the advance in its history, and the experience spent."""


class Homecoming(Struct, Generic[U], frozen=True):
    unit: U
    """The unit with the battle in its history and its experience earned. It has yet to be `carried_on`."""
    earned: tuple[Message, ...]
    """The working of its experience, with a sentence for each person."""
    dead: tuple[str, ...]
    """Those of its people who died in this battle. It is empty where a game knows a unit only as a whole."""


class BetweenBattles(Generic[U]):
    """These defaults serve any game. A game that knows more overrides the methods above `price`."""

    rates = Rates()

    def __init__(self, measure: str = "points", scale: int = 10) -> None:
        """`scale` turns a unit's worth into the measure, so that a part of a unit that is worth 1 has a price."""
        self.measure, self.scale = measure, scale

    def refits(self) -> Mapping[str, Refit[U]]:
        return {"Repair": Refit("repair", lambda unit: unit.undamaged(), self._damage)}

    def _damage(self, unit: U) -> Sum:
        return Sum.of([part_of_price(say("boxes"), *self.boxes(unit), _MOST_DAMAGE, self.full_price(unit).amount)])

    def boxes(self, unit: U) -> tuple[int, int]:
        """Give how many of a unit's boxes are marked, and how many it has."""
        return round(100 * (1 - unit.strength)), 100

    def full_price(self, unit: U) -> Sum:
        """Give what the unit is worth when it is whole, which is what it costs as a recruit."""
        return Sum.of([(say("Whole"), unit.undamaged().worth * self.scale)])

    def as_recruit(self, unit: U) -> U:
        """Give a unit that has just been built from its design as it joins a campaign."""
        return unit

    def wreck(self, unit: U) -> Sum:
        """Give what a unit that did not come back is worth, before the rate for salvage."""
        return Sum.of([(say("Whole"), self.full_price(unit).amount), (say("its damage"), -self._damage(unit).amount)])

    def people(self, unit: U) -> Sequence[Person]:
        return [Person(WHOLE_UNIT, unit.name, unit.survives)]

    def credited(self, unit: U, attack: Mapping[str, object]) -> int:
        """Say who made an attack, given as it is stored."""
        return WHOLE_UNIT

    def lessons(self, unit: U, who: int) -> Sequence[Lesson[U]]:
        return []

    def wounds(self, before: U, after: U) -> str:
        """Say in a few words what a battle did to a unit."""
        if not after.survives:
            return "put out of action"
        marked, boxes = self.boxes(after)
        new = marked - self.boxes(before)[0]
        return f"lost {new:,} of {boxes:,} boxes" if new > 0 else ""

    def dead(self, before: U, after: U) -> Sequence[str]:
        return []

    def nameless(self, unit: U) -> Collection[str]:
        """List what `dead` calls those of a unit's people whom the player has not named."""
        return []

    def was_captured(self, unit: U) -> bool:
        """Say whether a unit that did not come back was taken alive."""
        return False

    def recounted(self, unit: U, went: U, now: U) -> U:
        """Move a unit's running totals by as much as a correction has moved those that it went to battle with."""
        return unit

    def bereaved(self, before: U, after: U) -> U:
        """Take from a unit what those who died in a battle knew."""
        return after

    def price_of(self, units: Iterable[U]) -> int:
        """Add up prices, with damage allowed for."""
        return sum(self.price(unit).amount for unit in units)

    def price(self, unit: U) -> Sum:
        """Give the unit's price with damage allowed for, which is its full price less the jobs that it needs."""
        if not unit.survives:
            return Sum(0, say("lost"))
        full = self.full_price(unit)
        if not (jobs := [(say(job.name), -job.amount) for job in self.jobs(unit) if job.amount]):
            return full
        price = Sum.of([(say("Whole"), full.amount), *jobs])
        return Sum(max(0, price.amount), price.working)

    def jobs(self, unit: U) -> list[Job[U]]:
        jobs = []
        for name, refit in self.refits().items():
            if (after := refit.done(unit)) != unit:
                cost = refit.restores(unit)
                jobs.append(Job(kind=refit.kind, name=name, amount=cost.amount, working=cost.working, after=after))
        return jobs

    def advances(self, unit: U, who: int, rates: Rates) -> list[Offer[U]]:
        """List what somebody can still learn, whether or not he has the experience."""
        service = unit.service
        if len(service.advances) >= MOST_ROWS or not any(man.who == who and man.is_alive for man in self.people(unit)):
            return []
        cost = rates.advance * (1 + sum(advance.who == who for advance in service.advances))
        offers = []
        for lesson in self.lessons(unit, who):
            if service.times_taken(lesson.name, who) < lesson.most:
                taken = service.earning(who, -cost).but(
                    advances=(*service.advances, Advance(name=lesson.name, who=who))
                )
                after = lesson.after.but(service=taken)
                offers.append(Offer(name=lesson.name, who=who, effect=lesson.effect, cost=cost, after=after))
        return offers

    def homecoming(self, before: U, after: U, outing: Outing, kills: Mapping[int, int], rates: Rates) -> Homecoming[U]:
        """Put a battle in a unit's history, given the unit as it began and ended, and its kills by who made them."""
        wounds = capital(self.wounds(before, after))
        if len(wounds) > _LONGEST_WOUNDS:
            wounds = f"{wounds[: _LONGEST_WOUNDS - 1]}…"
        battles = (*after.service.battles, outing.but(kills=min(1_000, sum(kills.values())), wounds=wounds))
        unit = self.bereaved(before, after)
        service, earned = unit.service.but(battles=battles[-MOST_ROWS:]), []
        # A reserve that never came on has nothing to learn from.
        for person in self.people(unit) if unit.survives and not unit.reserve else ():
            own = kills.get(person.who, 0)
            kill_words = say("{kills:# kill|# kills} × {rate} =", kills=own, rate=rates.per_kill)
            points = Sum.of([(say("coming back"), rates.per_battle), (kill_words, own * rates.per_kill)])
            if person.is_alive and points.amount:
                service = service.earning(person.who, points.amount)
                sentence = "{name} earns {points} experience: {working}."
                earned.append(say(sentence, name=person.name, points=points.amount, working=points.working))
        return Homecoming(unit.but(service=service), tuple(earned), tuple(self.dead(before, after)))
