"""Lays out one element's printed card, and any more that it runs on to."""

from collections.abc import Callable, Sequence
from functools import partial

from recordsheet.engine.state.assumed import is_assumed
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import HESITANT
from recordsheet.games.ultracombat.rules.element import SKILLS, Element
from recordsheet.games.ultracombat.rules.infantry import SAVE_NUMBER
from recordsheet.games.ultracombat.rules.morale import PER_CASUALTY, PER_MARKER, PER_SUPPRESSION, morale_modifier
from recordsheet.games.ultracombat.rules.orders import INCHES_BY_VEHICLE, INCHES_ON_FOOT
from recordsheet.games.ultracombat.rules.vehicles import armor_at
from recordsheet.games.ultracombat.sheets import card_lists
from recordsheet.games.ultracombat.sheets.card_parts import (
    LINE,
    TEXT,
    TICK,
    LongTexts,
    label,
    line,
    tick,
    to_write_on,
    track,
    word,
)
from recordsheet.sheets.boxes import Block, Box, beside, rule, stack
from recordsheet.text.words import signed

_MILLIMETRE = 72 / 25.4
CARD_WIDTH, CARD_HEIGHT = 88 * _MILLIMETRE, 63 * _MILLIMETRE
"""The size of a standard trading card, on its side."""
_GUESS_NOTE = "Dotted figures are assumed, not the publisher's."

_FRAME, _EDGE = 4.0, 6.0
_INNER = CARD_WIDTH - 2 * _EDGE
_BODY = CARD_HEIGHT - 2 * _EDGE - LINE
_LISTS = 134.0
_STATE = _INNER - _LISTS - 2
_GIVEN_BOXES = 3


def cards_of(battle: Battle, element: Element, colour: str) -> list[Block]:
    long_texts = LongTexts()
    heading = _heading(element, long_texts, to_arrive=element.reserve)
    top = stack([heading, _skills(element), rule(_INNER, 2), _action_points(element)])
    links = _links(battle, element, long_texts)
    room = _BODY - top.height - links.height

    # Whole lists stay on the first card while they fit. The rest are laid out afresh, at a card's full width.
    lists: list[Callable[[float], list[Block]]] = [
        partial(card_lists.damage, element),
        partial(card_lists.figures, element),
        partial(card_lists.weapons, element),
        long_texts.lines,
    ]
    here: list[Block] = []
    later: list[Block] = []
    for lay_out in lists:
        lines = lay_out(_LISTS)
        if not later and (len(here) + len(lines)) * LINE <= room:
            here += lines
        else:
            later += lay_out(_INNER)
    if later and (len(here) + 1) * LINE <= room:
        here.append(line([label("The rest is on card 2.")]))
    middle = beside((0, stack(here)), (_INNER - _STATE, _state(element)))
    middle.height = room
    middle.boxes.append(Box(x=_LISTS + 0.5, y=1, w=0.4, h=room - 2, fill="line"))
    faces = [stack([top, middle, links]), *_run_on(element, later)]
    return [_framed(face, colour, number, len(faces)) for number, face in enumerate(faces, 1)]


def _run_on(element: Element, lines: Sequence[Block]) -> list[Block]:
    each = int((_BODY - _heading(element, LongTexts()).height) // LINE)
    return [stack([_heading(element, LongTexts()), *lines[at : at + each]]) for at in range(0, len(lines), each)]


def _framed(face: Block, colour: str, number: int, count: int) -> Block:
    """Nothing is filled with ink, which would show through a card that lies face down."""
    frame = Box(x=_FRAME, y=_FRAME, w=CARD_WIDTH - 2 * _FRAME, h=CARD_HEIGHT - 2 * _FRAME, radius=4, border=colour)
    note = label(_GUESS_NOTE if any(box.assumed for box in face.boxes) else "")
    place = Box(f"{number} of {count}" if count > 1 else "", _INNER - note.w, size=TEXT, bold=True, align="right")
    return Block(CARD_HEIGHT, [frame, *face.moved(_EDGE, _EDGE), *line([note, place]).moved(_EDGE, _EDGE + _BODY)])


def _heading(element: Element, long_texts: LongTexts, *, to_arrive: bool = False) -> Block:
    """A ghost is the caption that its place has on a blank card."""
    quality = Box(element.quality.upper(), 66, size=9, bold=True, align="right", derived=True, ghost="Quality")
    name = long_texts.within(_INNER - quality.w, "Name", element.name, size=11, bold=True, derived=True, ghost="Name")
    name.w = _INNER - quality.w
    about = [label("Reserve: arrived"), tick(False)] if to_arrive else []
    if element.rank:
        about.append(word(element.rank.title().replace("Nco", "NCO"), bold=True, derived=True, ghost="Rank"))
    room = _INNER - sum(box.w for box in about)
    most = room * 0.6 if element.squad else room
    side = long_texts.within(most, "Side", element.side, size=8, bold=True, derived=True, ghost="Side")
    squad = long_texts.within(room - side.w, "Squad", element.squad, ink="soft", derived=True)
    squad.w, squad.ghost = room - side.w, element.squad and "Squad"
    return stack([line([name, quality], 13), line([side, squad, *about])])


def _skills(element: Element) -> Block:
    """Each entry is a title, its figure, and whether that is a guess."""
    entries = [
        (skill.title(), str(element.skill(skill)), element.is_guess(skill) or is_assumed(element, skill))
        for skill in SKILLS
    ]
    if vehicle := element.vehicle:
        hull_is_guess = is_assumed(element, "vehicle.armor")
        entries.append(("Armor", "" if vehicle.armor is None else str(vehicle.armor), hull_is_guess))
        if vehicle.turret:
            as_hull = vehicle.turret_armor is None
            armor = "" if as_hull and vehicle.armor is None else str(armor_at(vehicle, turret=True))
            entries.append(("Turret", armor, hull_is_guess if as_hull else is_assumed(element, "vehicle.turret_armor")))
        # The booklet gives a move for no other kind of vehicle.
        entries.append(("APC move", f'{INCHES_BY_VEHICLE}"', False))
    else:
        entries.append(("Save", str(SAVE_NUMBER) if element.body_armor else "none", is_assumed(element, "body_armor")))
        entries.append(("Move", f'{INCHES_ON_FOOT}"', False))
    width = (_INNER - 6) / len(entries)
    titles = [Box(title, width, size=TEXT, ink="soft", align="centre") for title, _, _ in entries]
    values = [
        Box(value, width, size=10, bold=True, align="centre", assumed=guess, derived="move" not in title.lower())
        if value
        else to_write_on(width)
        for title, value, guess in entries
    ]
    return stack([line(titles, 8), line(values, 11)])


def _action_points(element: Element) -> Block:
    done, own = element.activity, element.own_ap
    guess = element.is_guess("ap") or is_assumed(element, "ap")
    left = [word(f"{own} AP", bold=True, assumed=guess), *track(own, min(own, done.spent), 45), label(" given")]
    left.append(word(str(done.given), bold=True) if done.given else to_write_on(13))
    left += track(max(_GIVEN_BOXES, done.given), max(0, done.spent - own), 27)
    right = [tick(done.activated), word("Activated"), tick(done.attacks > 0), word("Attacked")]
    return line([*left, Box(w=_INNER - sum(box.w for box in left + right)), *right], 11)


def _state(element: Element) -> Block:
    now = element.condition

    def markers(title: str, each: int, count: int) -> Block:
        words = word(f"{title} {signed(each)}")
        room = _STATE - words.w
        # There is always a place for one more.
        return line([words, *track(max(int(room // TICK), count + 1), count, room)])

    test = [word("Morale test", bold=True)]
    if modifier := morale_modifier(element):
        morale = element.skill("morale")
        test = [word("Test", bold=True), word(f"{morale} − {-modifier} = {morale + modifier}".replace("-", "−"))]
    hesitant = label(f"{signed(HESITANT)}, crawls")
    return stack(
        [
            line([tick(now.status == "hesitant"), word("Hesitant", bold=True), hesitant]),
            line([tick(now.status == "pinned"), word("Pinned", bold=True), label("no actions")]),
            markers("Suppression", PER_SUPPRESSION, now.suppression),
            markers("Morale marker", PER_MARKER, now.morale_markers),
            *([line([word(f"Each casualty {signed(PER_CASUALTY)}")])] if element.figures else []),
            line([*test, to_write_on(_STATE - sum(box.w for box in test))]),
            line([tick(element.moving), word("Moving"), tick(element.gone_to_ground), word("Gone firm")]),
            line([tick(element.fired_suppression), word("Fired suppression")]),
            line([tick(element.is_out), word("Surrendered" if now.status == "surrendered" else "Out of action")]),
        ]
    )


def _links(battle: Battle, element: Element, long_texts: LongTexts) -> Block:
    def named(title: str, keys: Sequence[int], width: float) -> list[Box]:
        words = label(title)
        names = long_texts.within(width - words.w, title, ", ".join(battle.names(keys)))
        return [words, names, to_write_on(width - words.w - names.w)]

    # Once an enemy has been seen, having been told of it adds nothing.
    told = [key for key in element.told if key not in element.spotted]
    riding = (
        named("Carries", [rider.id for rider in battle.passengers(element)], _LISTS + 16)
        if element.vehicle
        else named("Aboard", [element.aboard or 0], _LISTS + 16)
    )
    rest = _INNER - _LISTS - 16
    return stack(
        [
            line([*named("Sees", element.spotted, _LISTS + 16), *named("Told of", told, rest)]),
            line([*riding, *named("Team", [element.team or 0], rest)]),
        ]
    )
