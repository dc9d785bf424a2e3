"""Where the models stand and which way they face. Each is a point, and each piece of ground is a rectangle."""

import math

TOUCH = 1
"""Models this many inches apart are in contact, and a move towards one stops there."""
FACINGS = ("front", "right", "rear", "left")
_STRIDE = 0.5


def crosses(area, start, end):
    """Say whether a straight line passes through a rectangle."""
    enters, leaves = 0, 1
    for near, size, at, to in zip(area[:2], area[2:], start, end, strict=True):
        if at != to:
            first, last = sorted(((near - at) / (to - at), (near + size - at) / (to - at)))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not near <= at <= near + size:
            return False
    return enters < leaves


def bearing(start, end):
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def along(start, heading, inches):
    return start[0] + inches * math.cos(math.radians(heading)), start[1] + inches * math.sin(math.radians(heading))


def nearest_in(area, point):
    """Give the point itself if it is in a rectangle, or else the nearest that is an inch inside."""
    if area.contains(point):
        return point
    return tuple(
        min(max(at, near + 1), near + size - 1) for at, near, size in zip(point, area[:2], area[2:], strict=True)
    )


class Ground:
    """Units are known here by their ids."""

    def __init__(self, layout, slowing=()):
        """The kinds of ground in `slowing` halve a move."""
        self.layout, self.screens = layout, layout.screens()
        self.slow = [feature.area for feature in layout.features if feature.kind in slowing]
        self.positions, self.headings = {}, {}

    def set_down(self, unit, side, rng):
        zone = self.layout.zones[side]
        self.positions[unit] = zone.left + rng.random() * zone.width, zone.top + rng.random() * zone.height
        self.face(unit, (self.layout.width / 2, self.layout.height / 2))

    def edge(self, unit, side, *, own):
        is_west = self.layout.zones[side].centre[0] < self.layout.width / 2
        return 0 if is_west == own else self.layout.width, self.positions[unit][1]

    def apart(self, unit, other):
        """Measure in whole inches, rounded up."""
        return math.ceil(round(math.dist(self.positions[unit], self.positions[other]), 1))

    def is_clear(self, start, end):
        """A wood, ruin, building or cloud hides what is behind it, but not what is inside."""
        return not any(
            crosses(area, start, end) for area in self.screens if not (area.contains(start) or area.contains(end))
        )

    def sees(self, unit, other):
        return self.is_clear(self.positions[unit], self.positions[other])

    def kind_under(self, unit):
        under = (each for each in self.layout.features if each.area in self.screens)
        return next((each.kind for each in under if each.area.contains(self.positions[unit])), "open")

    def in_cover(self, unit):
        return self.kind_under(unit) != "open"

    def off_the_bow(self, unit, other):
        """Give the degrees from a unit's front to another unit, from -180 on its left to 180 on its right."""
        return (bearing(self.positions[unit], self.positions[other]) - self.headings[unit] + 180) % 360 - 180

    def facing(self, target, firer):
        return FACINGS[round(self.off_the_bow(target, firer) / 90) % 4]

    def face(self, unit, point):
        if math.dist(point, self.positions[unit]) > 0.01:
            self.headings[unit] = bearing(self.positions[unit], point)

    def reached(self, start, goal, inches, short_by=0):
        """Give where a straight move ends. It stops at the table's edge."""
        heading, to_go, gone = bearing(start, goal), math.dist(start, goal) - short_by, 0
        if not self.slow:
            gone = max(0, min(inches, to_go))
        while self.slow and gone < to_go and inches > 0:
            cost = 2 if any(area.contains(along(start, heading, gone)) for area in self.slow) else 1
            stride = min(_STRIDE, to_go - gone, inches / cost)
            gone, inches = gone + stride, inches - stride * cost
        x, y = along(start, heading, gone)
        return min(max(x, 0), self.layout.width), min(max(y, 0), self.layout.height)

    def put(self, unit, point):
        """Move a model, which then faces the way that it went."""
        self.face(unit, point)
        self.positions[unit] = point
