"""The table of each built-in scenario, in inches from its north-west corner. Its diagram and simulation share it."""

from dataclasses import dataclass, field
from typing import NamedTuple

SCREENS = {"wood", "building", "ruin", "cloud"}
"""These kinds of ground give cover, and block sight to whatever lies behind them."""


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self):
        return self.left + self.width / 2, self.top + self.height / 2

    def contains(self, point):
        return self.left <= point[0] <= self.left + self.width and self.top <= point[1] <= self.top + self.height


class Feature(NamedTuple):
    name: str
    kind: str
    area: Area


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    features: list[Feature]
    zones: dict[str, Area]
    """Each side sets up in its zone."""
    places: dict[str, str]
    """This names the feature that must be held for each objective that the players judge."""
    orders: dict[str, str]
    """This names the feature that each unit makes for in a simulation. A unit with none hunts the nearest enemy."""
    entries: dict[str, tuple[float, float]] = field(default_factory=dict)
    """A side's reserves come on at this point of the edge."""

    def area(self, name):
        return next(feature.area for feature in self.features if feature.name == name)

    def screens(self):
        return [feature.area for feature in self.features if feature.kind in SCREENS]


LAYOUTS = {
    "cold-ford": Layout(
        width=72,
        height=48,
        features=[
            Feature("", "river", Area(34, 0, 4, 48)),
            Feature("Ford", "open", Area(30, 19, 12, 10)),
            Feature("Mill", "building", Area(21, 35, 9, 8)),
            Feature("Orchard", "wood", Area(43, 4, 11, 9)),
            Feature("Pines", "wood", Area(16, 12, 9, 16)),
            Feature("Birches", "wood", Area(47, 20, 9, 16)),
        ],
        zones={"Rebels": Area(0, 14, 12, 20), "UN": Area(60, 14, 12, 20)},
        entries={"Rebels": (20, 0)},
        places={"Hold the ford": "Ford", "Search the mill": "Mill"},
        orders={"Mason": "Ford", "Prescott Lead": "Ford", "Prescott Wing": "Mill"},
    ),
    "relay-raid": Layout(
        width=72,
        height=48,
        features=[
            Feature("", "road", Area(0, 22, 72, 4)),
            Feature("Relay", "open", Area(39, 18, 12, 12)),
            Feature("Fuel dump", "building", Area(36, 37, 13, 8)),
            Feature("Long wood", "wood", Area(19, 13, 13, 20)),
            Feature("Copse", "wood", Area(44, 4, 10, 9)),
        ],
        zones={"UN": Area(0, 12, 12, 24), "Rebels": Area(54, 15, 12, 18)},
        entries={"Rebels": (72, 42)},
        places={"Hold the relay": "Relay", "Burn the fuel dump": "Fuel dump"},
        orders={
            "Bison One": "Relay",
            "Bison Two": "Relay",
            "Bulldog": "Fuel dump",
            "Picket": "Relay",
            "Mason": "Relay",
        },
    ),
    "market-square": Layout(
        width=48,
        height=36,
        features=[
            Feature("", "road", Area(22.5, 0, 3, 36)),
            Feature("Market", "ruin", Area(19, 14, 10, 8)),
            Feature("Clinic", "building", Area(27, 3, 8, 6)),
            Feature("School", "building", Area(13, 27, 8, 6)),
            Feature("Shops", "building", Area(10, 10, 6, 12)),
            Feature("Flats", "building", Area(32, 14, 6, 12)),
        ],
        zones={"UK": Area(0, 9, 7, 18), "Russia": Area(41, 9, 7, 18)},
        places={
            "Hold the market": "Market",
            "Fetch the doctor from the clinic": "Clinic",
            "Find the radio in the school": "School",
        },
        orders={
            "UK NCO": "Shops",
            "UK Alpha": "Market",
            "UK Bravo": "Clinic",
            "Russian NCO": "Flats",
            "Russian Alpha": "Market",
            "Russian Bravo": "School",
        },
    ),
    "pump-house": Layout(
        width=48,
        height=36,
        features=[
            Feature("", "road", Area(0, 29, 48, 3)),
            Feature("Pump house", "building", Area(17, 13, 9, 7)),
            Feature("Sluice", "ruin", Area(17, 2, 8, 5)),
            Feature("Reeds", "wood", Area(31, 9, 6, 14)),
            Feature("Sheds", "building", Area(9, 22, 8, 5)),
        ],
        zones={"France": Area(4, 8, 9, 12), "Russia": Area(41, 6, 7, 20)},
        entries={"France": (0, 30.5)},
        places={"Hold the pump house": "Pump house", "Open the sluice": "Sluice"},
        orders={
            "French NCO": "Sheds",
            "French 300m": "Pump house",
            "French 600m": "Pump house",
            "Stryker": "Sheds",
            "Russian NCO": "Reeds",
            "Russian Alpha": "Pump house",
            "Russian Bravo": "Sluice",
        },
    ),
    "pisky": Layout(
        width=48,
        height=36,
        features=[
            Feature("", "road", Area(0, 16.5, 48, 3)),
            Feature("Junction", "ruin", Area(27, 14.5, 8, 7)),
            Feature("North ruins", "ruin", Area(27, 3, 10, 7)),
            Feature("South ruins", "ruin", Area(27, 26, 10, 7)),
            Feature("Scrub", "wood", Area(13, 4, 8, 10)),
            Feature("Gardens", "wood", Area(13, 22, 8, 10)),
        ],
        zones={"US": Area(0, 10, 8, 16), "Russia": Area(25, 2, 20, 32)},
        entries={"US": (0, 31)},
        places={
            "Hold the junction": "Junction",
            "Scout the north ruins": "North ruins",
            "Keep the south ruins": "South ruins",
        },
        orders={
            "Sierra 2.0": "Scrub",
            "Sierra 2.1": "Scrub",
            "Sierra 2.2": "Junction",
            "Sierra 2.3": "North ruins",
            "Sierra 1.0": "Gardens",
            "Sierra 1.1": "Gardens",
            "Sierra 1.2": "Junction",
            "Sierra 1.3": "South ruins",
            "NCO": "South ruins",
            "HVY": "South ruins",
            "LGT": "Junction",
        },
    ),
    "high-beacon": Layout(
        width=48,
        height=36,
        features=[
            Feature("Beacon", "open", Area(18, 12, 12, 12)),
            Feature("Crag", "open", Area(26, 28, 8, 6)),
            Feature("North bank", "cloud", Area(14, 2, 12, 7)),
            Feature("South bank", "cloud", Area(12, 26, 9, 7)),
        ],
        zones={"Crown": Area(0, 8, 7, 20), "League": Area(41, 8, 7, 20)},
        places={"Hold the beacon": "Beacon", "Lift the agent off the crag": "Crag"},
        orders={"Sovereign": "Beacon", "Bulwark": "Beacon", "Swift": "Crag", "Gale": "Beacon", "Tempest": "Beacon"},
    ),
    "kings-barrow": Layout(
        width=36,
        height=24,
        features=[
            Feature("Barrow", "ruin", Area(14, 8, 8, 8)),
            Feature("Chapel", "building", Area(15, 19, 6, 4)),
            Feature("Yews", "wood", Area(8, 1, 5, 6)),
            Feature("Thorns", "wood", Area(24, 16, 5, 6)),
        ],
        zones={"Raiders": Area(0, 5, 5, 14), "Dead": Area(31, 5, 5, 14)},
        entries={"Dead": (24, 0)},
        places={"Hold the barrow": "Barrow", "Take the chapel bell": "Chapel"},
        orders={"Cutthroats": "Barrow", "Poachers": "Chapel", "Bone Walkers": "Barrow"},
    ),
    "four-ways": Layout(
        width=48,
        height=36,
        features=[
            Feature("", "road", Area(0, 17, 48, 2)),
            Feature("", "road", Area(23, 0, 2, 36)),
            Feature("Four Ways", "open", Area(20, 14, 8, 8)),
            Feature("Farm", "building", Area(26, 27, 6, 5)),
            Feature("Abbey", "building", Area(16, 4, 6, 5)),
            Feature("Oaks", "wood", Area(12, 25, 7, 8)),
            Feature("Elms", "wood", Area(29, 3, 7, 8)),
        ],
        zones={"Blue": Area(3, 8, 7, 20), "Red": Area(38, 8, 7, 20)},
        entries={"Blue": (0, 18)},
        places={"Hold the crossroads": "Four Ways", "Forage at the farm": "Farm", "Climb the abbey tower": "Abbey"},
        orders={"Blue First": "Four Ways", "Blue Horse": "Farm", "Red First": "Four Ways", "Red Horse": "Abbey"},
    ),
    "coal-yard": Layout(
        width=48,
        height=36,
        features=[
            Feature("Yard", "open", Area(18, 13, 10, 10)),
            Feature("Pit head", "ruin", Area(20, 2, 8, 6)),
            Feature("Kilns", "ruin", Area(31, 20, 6, 9)),
            Feature("Sheds", "ruin", Area(11, 24, 7, 7)),
        ],
        zones={"Guild": Area(2, 9, 7, 18), "Union": Area(40, 9, 7, 18)},
        places={"Hold the yard": "Yard", "Open the pit head": "Pit head"},
        orders={"Old Smoke": "Yard", "Anvil": "Yard", "Long Tom": "Yard", "Cinder": "Yard", "Spark": "Pit head"},
    ),
}
