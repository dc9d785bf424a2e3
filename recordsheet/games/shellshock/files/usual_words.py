"""Lists the words that Shellshock's players use in their own tables."""

from recordsheet.files.usual_words import UsualWords, WeaponList
from recordsheet.games.shellshock.files.filling_in import filled_in
from recordsheet.games.shellshock.rules.design import CLASSES

_FACES = {"front": ("front", "frontal", "fore"), "side": ("side", "flank"), "rear": ("rear", "back", "aft")}
_ON_A_FACE = {
    "armor": ("armor", "arm", "AV", ""),
    "penetration": ("penetration", "pen", "penetration threshold"),
    **{
        name: (name, f"{name} DV", f"{name} defense", f"{name} defence")
        for name in (weapon_class.replace("_", " ") for weapon_class in CLASSES)
    },
}


def _face_headings() -> dict[str, list[str]]:
    """A figure that names no face, such as "Armor", could be that of any."""
    return {
        f"{face} {figure}": [
            f"{face_word} {word}" for face_word in (*face_words, "") for word in words if face_word or word
        ]
        for face, face_words in _FACES.items()
        for figure, words in _ON_A_FACE.items()
    }


_HEADINGS = {
    "name": (
        "vehicle",
        "vehicle name",
        "model",
        "model name",
        "designation",
        "tank",
        "type",
        "vehicle type",
        "unit type",
    ),
    "kind": (
        "type",
        "vehicle type",
        "unit type",
        "class",
        "mobility",
        "mobility type",
        "movement",
        "movement type",
        "move type",
        "motive type",
        "drive",
        "chassis",
        "locomotion",
        "propulsion",
    ),
    "msrp": ("minimum piloting", "min piloting", "minimum piloting skill"),
    "ecv": ("points", "pts", "cost", "points cost", "pts cost", "PV", "combat value", "estimated combat value"),
    "shock": ("shock threshold", "shock limit"),
    "kill points": ("KP", "kill pts", "kill"),
    "crew": ("seats", "crew seats", "crew positions", "crew members"),
    "bins": ("ammo bins", "ammunition bins"),
    "hardpoints": ("hard points", "hardpoint slots"),
    "pam": ("PAM pod",),
    "marks": ("mark pods",),
    "acceleration": ("accel", "acc"),
    "max speed": ("speed", "top speed", "maximum speed", "move", "max move", "movement"),
    "slip": ("sideslip", "side slip"),
    "weapons name": (
        "weapon",
        "gun",
        "armament",
        "main gun",
        "main weapon",
        "main armament",
        "primary weapon",
        "secondary weapon",
        "secondary armament",
    ),
    "weapons kind": ("weapon type",),
    "weapons class": ("class", "weapon type", "damage type"),
    "weapons dsp": ("DSP", "D/S/P", "weapon D/S/P", "damage", "weapon damage", "gun DSP", "gun D/S/P"),
    "weapons ammo name": ("ammo", "ammunition", "round", "ammo name", "ammo type", "round name"),
    "weapons ammo dsp": ("ammo DSP", "ammo D/S/P", "round DSP", "round D/S/P"),
    "weapons count": ("weapon quantity", "weapon qty", "number of weapons"),
    "weapons intercept": ("intercept",),
    "weapons seat": ("fired by",),
    "equipment letter": ("letter", "chart letter"),
    "equipment name": ("equipment", "item", "item name"),
    "equipment cells": ("cells", "chart cells"),
}

_VALUES = {
    "kind": {
        "treaded": ("tracked", "tracks", "treads", "caterpillar", "tracked vehicle", "MBT", "main battle tank"),
        "wheeled": ("wheels", "wheeled vehicle"),
        "hover": ("hovercraft", "hover craft", "hover tank", "hovertank", "air cushion", "GEV", "ACV"),
        "walker": ("mech", "mecha", "legged", "legs", "walking", "biped"),
        "air": ("aircraft", "flyer", "flier", "flying", "helicopter", "VTOL", "plane"),
        "infantry": ("foot", "on foot", "troops", "inf"),
    },
    "weapons kind": {
        "gun": ("cannon",),
        "grenade launcher": ("GL",),
        "rocket pod": ("rockets",),
        "missile": ("guided missile",),
        "melee": ("close combat", "hand to hand"),
    },
    "weapons class": {
        "ballistic": ("kinetic", "projectile"),
        "indirect": ("indirect fire",),
        "energy": ("laser", "beam"),
    },
    "equipment role": {"ammo": ("ammunition", "ammo bin"), "fuel": ("fuel tank",)},
}


USUAL_WORDS = UsualWords(
    headings={**_HEADINGS, **_face_headings()},
    values=_VALUES,
    measures=("pts", "pt", "points", "ECV", "inches", "in", '"', "”"),
    pieces={
        "weapons dsp": {
            "damage": ("D", "dmg", "dam", "damage", "weapon damage"),
            "shock": ("S", "shk", "shock", "weapon shock"),
            "penetration": ("P", "pen", "penetration", "weapon pen", "weapon penetration"),
        }
    },
    never_counts=("weapons name", "weapons ammo name", "equipment name"),
    made_up=("weapons name", "equipment letter"),
    filled_in=filled_in,
    weapon_list=WeaponList(signs=("weapons dsp", "weapons dsp damage", "weapons ammo dsp"), ignored=("ecv",)),
)
