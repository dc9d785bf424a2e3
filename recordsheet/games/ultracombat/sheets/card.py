"""Lays out one element's printed card, and any more that it runs on to."""

from collections.abc import Callable, Sequence
from functools import partial

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import HESITANT
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.infantry import SAVE_NUMBER
from recordsheet.games.ultracombat.rules.morale import PER_CASUALTY, PER_MARKER, PER_SUPPRESSION
from recordsheet.games.ultracombat.rules.orders import INCHES_BY_VEHICLE, INCHES_ON_FOOT
from recordsheet.games.ultracombat.rules.vehicles import armor_at
from recordsheet.games.ultracombat.sheets import card_lists
from recordsheet.games.ultracombat.sheets.card_parts import (
    LINE,
    TEXT,
    TICK,
    LongTexts,
    broken,
    label,
    line,
    tick,
    to_write_on,
    track,
    word,
)
from recordsheet.games.ultracombat.sheets.state import ElementState
from recordsheet.sheets import service
from recordsheet.sheets.boxes import Block, Box, beside, rule, stack
from recordsheet.sheets.markers import on_paper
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
    state, long_texts = ElementState(battle, element), LongTexts()
    heading = _heading(state, long_texts, to_arrive=element.reserve)
    top = stack([heading, _skills(state), rule(_INNER, 2), _action_points(state)])
    links = _links(state, long_texts)
    room = _BODY - top.height - links.height

    # Whole lists stay on the first card while they fit. The rest are laid out afresh, at a card's full width.
    lists: list[Callable[[float], list[Block]]] = [
        partial(card_lists.damage, element),
        partial(card_lists.figures, state),
        partial(card_lists.weapons, element),
        long_texts.lines,
        lambda width: [line([box]) for text in on_paper(element) for box in broken(text, width)],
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
    middle = beside((0, stack(here)), (_INNER - _STATE, _condition(state)))
    middle.height = room
    middle.boxes.append(Box(x=_LISTS + 0.5, y=1, w=0.4, h=room - 2, fill="line"))
    faces = [stack([top, middle, links]), *_run_on(state, later)]
    noted = [(face, _GUESS_NOTE if any(box.assumed for box in face.boxes) else "") for face in faces]
    noted += [(face, f"{service.TITLE}. {service.OURS}.") for face in _service_cards(state)]
    return [_framed(face, note, colour, number, len(noted)) for number, (face, note) in enumerate(noted, 1)]


def _run_on(state: ElementState, lines: Sequence[Block]) -> list[Block]:
    each = int((_BODY - _heading(state, LongTexts()).height) // LINE)
    return [stack([_heading(state, LongTexts()), *lines[at : at + each]]) for at in range(0, len(lines), each)]


def _service_cards(state: ElementState) -> list[Block]:
    """A veteran's record has a card of its own."""
    if not state.element.service.has_history:
        return []
    cards: list[list[Block]] = []
    for block in service.service_section(state.element.service, _INNER, size=TEXT).rows:
        if not cards or sum(each.height for each in cards[-1]) + block.height > _BODY:
            cards.append([_heading(state, LongTexts())])
        cards[-1].append(block)
    return list(map(stack, cards))


def _framed(face: Block, footnote: str, colour: str, number: int, count: int) -> Block:
    """Nothing is filled with ink, which would show through a card that lies face down."""
    frame = Box(x=_FRAME, y=_FRAME, w=CARD_WIDTH - 2 * _FRAME, h=CARD_HEIGHT - 2 * _FRAME, radius=4, border=colour)
    note = label(footnote)
    place = Box(f"{number} of {count}" if count > 1 else "", _INNER - note.w, size=TEXT, bold=True, align="right")
    return Block(CARD_HEIGHT, [frame, *face.moved(_EDGE, _EDGE), *line([note, place]).moved(_EDGE, _EDGE + _BODY)])


def _heading(state: ElementState, long_texts: LongTexts, *, to_arrive: bool = False) -> Block:
    """A ghost is the caption that its place has on a blank card."""
    element = state.element
    quality = Box(state.quality.upper(), 66, size=9, bold=True, align="right", derived=True, ghost="Quality")
    name = long_texts.within(_INNER - quality.w, "Name", element.name, size=11, bold=True, derived=True, ghost="Name")
    name.w = _INNER - quality.w
    about = [label("Reserve: arrived"), tick(False)] if to_arrive else []
    if element.withdrawn:
        about = [label("Withdrawn"), tick(True)]
    if element.rank:
        about.append(word(state.rank, bold=True, derived=True, ghost="Rank"))
    room = _INNER - sum(box.w for box in about)
    most = room * 0.6 if element.squad else room
    side = long_texts.within(most, "Side", element.side, size=8, bold=True, derived=True, ghost="Side")
    squad = long_texts.within(room - side.w, "Squad", element.squad, ink="soft", derived=True)
    squad.w, squad.ghost = room - side.w, element.squad and "Squad"
    return stack([line([name, quality], 13), line([side, squad, *about])])


def _skills(state: ElementState) -> Block:
    """Each entry is a title, its figure, and whether that is a guess."""
    element = state.element
    entries = [(title, str(value), state.is_guess(key)) for key, title, value in state.skills]
    if vehicle := element.vehicle:
        hull_is_guess = state.is_guess("vehicle.armor")
        entries.append(("Armor", "" if vehicle.armor is None else str(vehicle.armor), hull_is_guess))
        if vehicle.turret:
            as_hull = vehicle.turret_armor is None
            armor = "" if as_hull and vehicle.armor is None else str(armor_at(vehicle, turret=True))
            entries.append(("Turret", armor, hull_is_guess if as_hull else state.is_guess("vehicle.turret_armor")))
        # The booklet gives a move for no other kind of vehicle.
        entries.append(("APC move", f'{INCHES_BY_VEHICLE}"', False))
    else:
        entries.append(("Save", str(SAVE_NUMBER) if element.body_armor else "none", state.is_guess("body_armor")))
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


def _action_points(state: ElementState) -> Block:
    done, own, guess = state.element.activity, state.ap.value, state.is_guess("ap")
    left = [word(f"{own} AP", bold=True, assumed=guess), *track(own, min(own, done.spent), 45), label(" given")]
    left.append(word(str(done.given), bold=True) if done.given else to_write_on(13))
    left += track(max(_GIVEN_BOXES, done.given), max(0, done.spent - own), 27)
    right = [tick(done.activated), word("Activated"), tick(done.attacks > 0), word("Attacked")]
    return line([*left, Box(w=_INNER - sum(box.w for box in left + right)), *right], 11)


def _condition(state: ElementState) -> Block:
    element, now = state.element, state.element.condition

    def markers(title: str, each: int, count: int) -> Block:
        words = word(f"{title} {signed(each)}")
        room = _STATE - words.w
        # There is always a place for one more.
        return line([words, *track(max(int(room // TICK), count + 1), count, room)])

    test = [word("Morale test", bold=True)]
    if state.morale_modifier:
        test = [word("Test", bold=True), word(state.morale_test)]
        if sum(box.w for box in test) > _STATE:
            test[1] = word(f"{state.morale.face} or less")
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


def _links(state: ElementState, long_texts: LongTexts) -> Block:
    def named(title: str, elements: Sequence[str], width: float) -> list[Box]:
        words = label(title)
        names = long_texts.within(width - words.w, title, ", ".join(elements))
        return [words, names, to_write_on(width - words.w - names.w)]

    left, right, seen = _LISTS + 16, _INNER - _LISTS - 16, state.linked("spotted")
    # Once an enemy has been seen, having been told of it adds nothing.
    told = [name for name in state.linked("told") if name not in seen]
    is_vehicle = state.element.vehicle is not None
    riding = named("Carries", state.passengers, left) if is_vehicle else named("Aboard", state.linked("aboard"), left)
    sightings = line([*named("Sees", seen, left), *named("Told of", told, right)])
    return stack([sightings, line([*riding, *named("Team", state.linked("team"), right)])])
