"""The plain elements that a force of one's own starts from, as a design file would give them."""

from recordsheet.files.toml import Table

_RIFLE = "Rifle"

BLANKS: dict[str, Table] = {
    "Blank leader": {
        "name": "Leader",
        "weapons": [{"name": _RIFLE}],
        "elements": [{"name": "Leader", "rank": "nco", "figures": [_RIFLE]}],
    },
    "Blank team": {
        "name": "Team",
        "weapons": [{"name": _RIFLE}],
        "elements": [{"name": "Team", "figures": [_RIFLE] * 4}],
    },
    "Blank vehicle": {"name": "Vehicle", "elements": [{"name": "Vehicle", "vehicle": {}}]},
}
