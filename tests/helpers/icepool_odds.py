"""A Shellshock attack's internal points in icepool, written from the rules page and sharing no code with ours."""

import icepool

AVERAGE = icepool.Die([1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6])


def internal_points(weapons, gunnery, takes):
    """Each weapon is its number needed and its D/S/P. `takes` is armor, Shock Threshold and Penetration."""
    d10 = icepool.d10.explode(depth=11)

    def salvo(first, second):
        lucky = 2 if first >= 10 and second >= 10 else 1
        hits = [dsp for needs, dsp in weapons if first + second > 4 and first + second + gunnery >= needs]
        return tuple(lucky * sum(dsp[part] for dsp in hits) for part in range(3))

    def points(figures, *dice):
        return sum(max(0, figure * die - limit) for figure, die, limit in zip(figures, dice, takes, strict=True))

    return icepool.map(points, icepool.map(salvo, d10, d10), AVERAGE, AVERAGE, AVERAGE)
