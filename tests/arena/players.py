"""The two plain players. Each game offers them what is legal, and they choose among it."""

from arena.ground import TOUCH, nearest_in


class Charger:
    """Closes with the nearest enemy as fast as he can, and fires everything at the nearest that he can attack."""

    def __init__(self, table):
        self.table = table

    def course(self, unit):
        """Give the point that a unit makes for, and how far short of it to stop."""
        enemies = self.table.enemies(unit)
        return self.table.ground.positions[enemies[0].id if enemies else unit.id], TOUCH

    def watched(self, unit):
        """Give the enemy that a unit faces as its move ends, if any."""
        return next(iter(self.table.enemies(unit)), None)

    def one_of(self, choices):
        """The nearest target, or the most aggressive choice, comes first."""
        return choices[0]

    def some_of(self, weapons):
        return list(weapons)

    def amount(self, least, most):
        return most

    def in_order(self, units):
        """Whoever is nearest to the enemy acts first."""
        return sorted(units, key=self.table.to_nearest_enemy)

    def answer(self, choice):
        return choice.default


class Dicer(Charger):
    """Acts at random, but never passes up an attack."""

    def course(self, unit):
        table, layout = self.table, self.table.ground.layout
        here = table.ground.positions[unit.id]
        enemies = [(table.ground.positions[enemy.id], TOUCH) for enemy in table.enemies(unit)]
        places = [(nearest_in(area, here), 0) for area in table.places_for(unit.side)]
        anywhere = [((table.rng.uniform(0, layout.width), table.rng.uniform(0, layout.height)), 0)]
        return self.one_of(self.one_of([kind for kind in (enemies, places, anywhere) if kind]))

    def watched(self, unit):
        return self.one_of(self.table.enemies(unit) or [None])

    def one_of(self, choices):
        return self.table.rng.choice(choices)

    def some_of(self, weapons):
        kept = set(self.table.rng.sample(range(len(weapons)), self.amount(1, len(weapons))))
        return [weapon for place, weapon in enumerate(weapons) if place in kept]

    def amount(self, least, most):
        return self.table.rng.randint(least, most)

    def in_order(self, units):
        return self.table.rng.sample(list(units), len(units))

    def answer(self, choice):
        return self.one_of(list(choice.options))
