"""What a battle does to the forces that fought it: their losses, their histories and their pay."""

from recordsheet.campaign.entries import Contingent, Fighter, TakenIn, Trouble
from recordsheet.campaign.state import Campaign, Fallen, Fought, Line, Player, Snag
from recordsheet.campaign.units import in_force, merged
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.between_battles import Sum
from recordsheet.engine.state.past_battles import PastBattle
from recordsheet.engine.state.rates import share
from recordsheet.engine.state.service import Outing
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.words import listed

_LONGEST_LABEL = 200


def pay(player: Player, number: int, text: Message, amount: Sum) -> None:
    player.funds += amount.amount
    player.accounts.append(Line(number, text, amount.amount, amount.working, player.funds))


def pay_income(campaign: Campaign, number: int, player: Player, text: Message) -> None:
    _note_first_prices(campaign, player)
    _pay_share(player, number, text, campaign.rates.income, _first_price(player), "the force's first price")


def _note_first_prices(campaign: Campaign, player: Player) -> None:
    if not player.first_prices:
        price = campaign.game.between_battles.full_price
        player.first_prices = {unit.service.tag: price(unit).amount for unit in player.units.values()}


def _first_price(player: Player) -> int:
    """A reserve counts only once it has been seen, or the working would give it away."""
    hidden = {unit.service.tag for unit in player.units.values() if unit.is_hidden}
    return sum(price for tag, price in player.first_prices.items() if tag not in hidden)


def _pay_share(player: Player, number: int, text: Message, percent: int, whole: int, what: str) -> None:
    if amount := share(whole, percent):
        working = say("{percent}% of {whole:,}, {what}", percent=percent, whole=whole, what=say(what))
        pay(player, number, text, Sum(amount, working))


def bring_home(campaign: Campaign, number: int, taken: TakenIn) -> None:
    battle = Fought(entry=number, taken=taken, result=taken.result)
    campaign.battles[battle.id] = battle
    for side in taken.sides:
        if side.player in campaign.players:
            _Homecoming(campaign, battle, side).apply()


class _Homecoming:
    def __init__(self, campaign: Campaign, battle: Fought, side: Contingent) -> None:
        self._campaign, self._battle, self._side = campaign, battle, side
        self._player = campaign.players[side.player]
        result = battle.result
        own = {each.side: each for each in result.sides}[side.side]
        opponents = listed(each.side for each in result.sides if each.team != own.team)[:_LONGEST_LABEL].strip()
        self._outing = Outing(title=result.title, date=result.date, opponent=opponents, result=own.outcome)
        self._now = {unit.service.tag: unit for unit in self._player.units.values()}
        tags = {each.went.id: each.went.service.tag for each in side.units}
        self._ids = {key: self._now[tag].id for key, tag in tags.items() if tag in self._now}

    def apply(self) -> None:
        campaign, player, outing, rules = (
            self._campaign,
            self._player,
            self._outing,
            self._campaign.game.between_battles,
        )
        _note_first_prices(campaign, player)
        own = [each for each in self._side.units if each.went.service.tag]
        present = [each for each in own if each.went.id in self._ids]
        gone = [each.went.name for each in own if each.went.id not in self._ids]
        changed = [each.went.name for each in present if not self._bring_back(each)]
        self._snag("lost", gone, "{battle} was fought with {units}, which {player} no longer had by then.")
        self._snag(
            "changed",
            changed,
            "{battle} was fought with {units} in another state than {player} had by then. "
            "What the battle changed has been laid over that state, so check the {units:sheet|sheets}.",
        )
        player.record.append(
            PastBattle(
                title=outing.title,
                date=outing.date,
                opponent=outing.opponent,
                result=outing.result,
                kills=self._side.kills,
                losses=sum(not each.came.survives for each in own),
                mark=self._battle.id,
            )
        )
        self._pay(sum(max(0, rules.price(each.went).amount - rules.price(each.came).amount) for each in present))

    def _bring_back(self, fighter: Fighter) -> bool:
        """Put a unit back in its force, or on the roll. Say whether it had gone out as the force now has it."""
        campaign, player = self._campaign, self._player
        now = self._now[fighter.went.service.tag]
        rules = campaign.game.between_battles
        went, came = (
            rules.recounted(unit, fighter.went, now).but(service=now.service) for unit in (fighter.went, fighter.came)
        )
        home = rules.homecoming(went, came, self._outing, fighter.kills, campaign.rates)
        self._battle.experience.extend(home.earned)
        before, after = (self._between_battles(unit, self._ids) for unit in (went, home.unit))
        back = merged(before, after, now.on_hand().carried_on())
        for name in home.dead:
            self._fall(name, came.name, home.unit)
        if came.survives and back.survives:
            player.units[now.id] = back
        else:
            del player.units[now.id]
            self._fall(came.name, "", home.unit, captured=rules.was_captured(came))
        return self._between_battles(now, {key: key for key in self._ids.values()}) == before

    def _between_battles(self, unit: Unit, ids: dict[int, int]) -> Unit:
        return in_force(unit.carried_on(), self._player, ids)

    def _fall(self, name: str, served_in: str, unit: Unit, *, captured: bool = False) -> None:
        outing = self._outing
        self._campaign.fallen.append(
            Fallen(
                name=name,
                unit=served_in,
                player=self._player.id,
                battle=outing.title,
                date=outing.date,
                service=unit.service,
                captured=captured,
                is_nameless=name in self._campaign.game.between_battles.nameless(unit),
            )
        )

    def _pay(self, lost: int) -> None:
        player, number, rates, title = self._player, self._battle.entry, self._campaign.rates, self._outing.title
        pay_income(self._campaign, number, player, say("Income from {battle}", battle=title))
        first, what = _first_price(player), "the force's first price"
        if self._outing.result == "won":
            _pay_share(player, number, say("Bonus for winning {battle}", battle=title), rates.win_bonus, first, what)
        elif self._outing.result == "drawn":
            text = say("Bonus for drawing {battle}", battle=title)
            _pay_share(player, number, text, rates.win_bonus, first // 2, "half of the force's first price")
        text = say("Relief for the losses in {battle}", battle=title)
        _pay_share(player, number, text, rates.relief, lost, "the price that it lost")

    def _snag(self, trouble: Trouble, units: list[str], template: str) -> None:
        if units:
            text = say(template, battle=self._outing.title, units=list_of(units, most=4), player=self._player.name)
            self._campaign.snags.append(Snag(self._battle.entry, trouble, self._player.id, text))
