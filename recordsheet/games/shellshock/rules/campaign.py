"""Between battles, units are repaired, re-armed and given new crew. The rules put no price on any of it."""

from recordsheet.engine.state.between_battles import BetweenBattles, Refit
from recordsheet.games.shellshock.rules.unit import Damage, Unit


def _with_damage(unit: Unit, damage: Damage) -> Unit:
    return unit.but(damage=damage, old_damage=damage).with_losses_in_effect()


def _crew_damage(unit: Unit) -> Damage:
    crew = unit.design.items("crew")
    cells = {cell for item in crew for cell in item.cells}
    hits = {item.id: unit.hits_on(item) for item in crew if unit.hits_on(item)}
    return Damage(hits=dict(sorted(hits.items())), crossed=tuple(cell for cell in unit.damage.crossed if cell in cells))


def repaired(unit: Unit) -> Unit:
    """Repair everything but the crew."""
    return _with_damage(unit, _crew_damage(unit))


def rearmed(unit: Unit) -> Unit:
    """An empty bin gets its design's usual round."""
    bins = tuple(
        bin_.but(round=bin_.round or usual, fired=0) for bin_, usual in zip(unit.bins, unit.design.bins, strict=True)
    )
    return unit.but(bins=bins, spent=(), marks_used=0)


def recrewed(unit: Unit) -> Unit:
    """A new man has the dead one's skills, and no name yet."""
    crew, damage = _crew_damage(unit), unit.damage
    men = tuple(man.but(name="") if unit.is_dead(man.id) else man for man in unit.crew)
    hits = {key: hits for key, hits in damage.hits.items() if key not in crew.hits}
    crossed = tuple(cell for cell in damage.crossed if cell not in crew.crossed)
    return _with_damage(unit.but(crew=men), damage.but(hits=hits, crossed=crossed))


class Campaigning(BetweenBattles[Unit]):
    def refits(self) -> dict[str, Refit[Unit]]:
        return {
            "Repair": Refit("repair", repaired, self._damage),
            "Re-arm": Refit("stores", rearmed, self._damage),
            "Replace crew": Refit("replacements", recrewed, self._damage),
        }
