"""Carries out an order to the letter. Every player's models move through here."""

import math

from arena.ground import TOUCH, along, bearing, nearest_in
from recordsheet.solo.steps import DETOUR

_TURNED_BY = {"front": 0, "left": 90, "right": -90}


def walk(ground, order, goal, inches, area=None, watchers=()):
    """Move a model by at most so many inches. `goal` is a point or None, and `area` is the place that it lies in."""
    unit, start = order.unit, ground.positions[order.unit]
    first = min(order.straight_first, inches)
    _go_ahead(ground, unit, first)
    turned_at = ground.positions[unit]
    if goal is not None:
        end = _end_of(ground, order, turned_at, goal, inches - first)
        if order.hides:
            end = _out_of_sight(ground, order, goal, inches - first, watchers) or end
        ground.put(unit, _in_cover(ground, order, goal, inches - first, end, area) if order.cover else end)
    _go_ahead(ground, unit, min(order.at_least, inches) - first - math.dist(turned_at, ground.positions[unit]))
    return math.dist(start, ground.positions[unit])


def turn(ground, order, point):
    ground.face(order.unit, point)
    ground.headings[order.unit] += _TURNED_BY[order.shows]


def flank_of(ground, order, target):
    """Give the point off the target's nearer side."""
    side = math.copysign(90, ground.off_the_bow(target, order.unit))
    return along(ground.positions[target], ground.headings[target] + side, max(TOUCH, order.stop_at))


def _go_ahead(ground, unit, inches):
    if inches > 0.01:
        here = ground.positions[unit]
        ground.positions[unit] = ground.reached(here, along(here, ground.headings[unit], inches), inches)


def _end_of(ground, order, start, goal, inches):
    apart = math.dist(start, goal)
    if order.away or (order.keeps_off and apart < order.stop_at):
        back = max(0, order.stop_at - apart) if order.stop_at else inches
        return ground.reached(start, along(start, bearing(goal, start), back), inches)
    short_by = order.stop_at
    end = ground.reached(start, goal, inches, short_by)
    while order.needs_sight and short_by > TOUCH and not ground.is_clear(end, goal):
        short_by = max(TOUCH, min(short_by, apart) - 1)
        end = ground.reached(start, goal, inches, short_by)
    return end


def _out_of_sight(ground, order, goal, inches, watchers):
    """Try straight moves of three lengths in twelve directions, for a place that none of these units sees."""
    start, least = ground.positions[order.unit], max(0, order.at_least - order.straight_first)
    ways = [(heading, far) for heading in range(0, 360, 30) for far in {least, (least + inches) / 2, inches}]
    spots = [ground.reached(start, along(start, heading, far), far) for heading, far in ways]
    spots.sort(key=lambda spot: math.dist(spot, goal), reverse=order.away)
    unseen = (spot for spot in spots if not any(ground.is_clear(spot, ground.positions[each]) for each in watchers))
    return next(unseen, None)


def _in_cover(ground, order, goal, inches, end, area):
    start, left = ground.positions[order.unit], math.dist(end, goal)

    def costs_nothing(point):
        if area and area.contains(end):
            return area.contains(point)
        if order.away:
            return math.dist(point, goal) >= left - DETOUR
        furthest = order.stop_at if left <= order.stop_at + 0.01 else left + DETOUR
        keeps_sight = ground.is_clear(point, goal) or not (order.stop_at and ground.is_clear(end, goal))
        return math.dist(point, goal) <= furthest + 0.01 and keeps_sight

    spots = [nearest_in(screen, end) for screen in ground.screens]
    spots = [spot for spot in spots if costs_nothing(spot)]
    in_reach = (spot for spot in spots if math.dist(ground.reached(start, spot, inches), spot) < 0.01)
    return min(in_reach, key=lambda spot: math.dist(spot, end), default=end)
