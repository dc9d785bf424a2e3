"""Reads the answer that a player types to a request."""

import re
from collections.abc import Mapping, Sequence

from recordsheet.engine.dice.requests import Answers, Blank, Choice, Die, Face, Request, Roll
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Amount
from recordsheet.text.messages import Narrator, Value, list_of, say
from recordsheet.text.reading import read
from recordsheet.text.words import best_matches, counted, fold, listed, quoted, sole_match

_LONGEST = 2_000
_USUAL_TOTALS = range(10, 21)
"""These totals of two digits are called often enough to be mistaken for two dice."""


def take(request: Request, text: str, answers: Answers, narrator: Narrator | None = None) -> Answers:
    """Give the answers with this one added. A choice is read by the words in which the narrator offered it."""
    text = text.strip()
    if len(text) > _LONGEST:
        raise Refusal("that is too long to be an answer.")
    if isinstance(request, Choice):
        return answers.given({request.key: _named(text, request.options, narrator)})
    if isinstance(request, Blank):
        figure = read(Amount, text)
        if figure < request.least:
            raise Refusal(f"{figure} is too low: the least is {request.least}.")
        return answers.given({request.key: figure})
    return _take_dice(request, text, answers)


def starts_dice(typed: str) -> bool:
    return typed.isdecimal() or typed == "="


def could_be_total(request: Request, text: str, answers: Answers) -> bool:
    """Say whether this is a bare number, typed for a whole roll that may be given as its total."""
    if not isinstance(request, Roll) or not request.open_ended:
        return False
    return request.missing(answers) == list(request.dice) and re.fullmatch(r"[1-9][0-9]?", text) is not None


def reads_two_ways(request: Request, text: str, answers: Answers) -> bool:
    """Say whether this is as likely to be a total as two dice, as 12 is."""
    return could_be_total(request, text, answers) and int(text) in _USUAL_TOTALS


def is_whole(request: Request, text: str, answers: Answers) -> bool:
    """Say whether these are all the dice of a roll, typed so that no further key could belong to them."""
    if not isinstance(request, Roll) or request.dice[0].names or "=" in text or not request.missing(answers):
        return False
    try:
        after = take(request, text, answers)
    except Refusal:
        return False
    if request.missing(after) or request.missing_later(after):
        return False
    tokens = _tokens(text, request.missing(answers))
    # A last 1 may be the start of 10, and a run such as 103 may have been meant as 10 and 3.
    may_grow = int(tokens[-1]) * 10 <= max(die.sides for die in request.dice)
    return not may_grow and not ("10" in text and "10" not in tokens)


def ends_at_a_digit(request: Request, text: str) -> bool:
    """Say whether this is a draw whose number cannot grow, so that a further digit must begin the next draw."""
    if not isinstance(request, Roll) or request.then is None or not re.fullmatch(r"[0-9]{1,6}", text):
        return False
    numbers = [name for name in request.dice[0].names.values() if name.isdecimal()]
    return text in numbers and int(text) * 10 > max(10, *map(int, numbers))


def retake(roll: Roll, text: str, answers: Answers) -> Answers:
    """Give the answers with a roll typed again. A blank forgets it, so that it is asked for afresh."""
    cleared = answers.without(roll.keys(answers))
    return take(roll, text, cleared) if text.strip() else cleared


def as_typed(request: Request, answers: Answers) -> str:
    """Give what a player would type to give this answer."""
    given = answers.values
    if isinstance(request, Choice):
        return str(request.options.get(given[request.key], given[request.key]))
    if isinstance(request, Blank):
        return str(given[request.key])
    if request.total_key in given:
        return f"={given[request.total_key]}"
    return " ".join(die.shown(given[die.key]) for die in request.all_dice(answers) if die.key in given)


def read_back(request: Request, answers: Answers) -> Value:
    """Give the answer in words, with each die's label, so that a player can see how it was understood."""
    given = answers.values
    if not isinstance(request, Roll):
        return (
            request.options.get(given[request.key], given[request.key])
            if isinstance(request, Choice)
            else given[request.key]
        )
    if request.total_key in given:
        return say("a total of {total}", total=given[request.total_key])
    groups: list[tuple[Value, list[str]]] = []
    for die in request.all_dice(answers):
        if die.key in given:
            if not groups or groups[-1][0] != die.label:
                groups.append((die.label, []))
            groups[-1][1].append(die.shown(given[die.key]))
    told = (
        say("{label} {faces}", label=label, faces=list_of(faces)) if label else list_of(faces)
        for label, faces in groups
    )
    return list_of(told, ", ")


def where_it_goes(request: Request, answers: Answers) -> str:
    """Give the words that follow a draw, such as "on Bison", if it has been placed."""
    place = request.then if isinstance(request, Roll) else None
    if place is None or answers.values.get(place.key) not in place.options:
        return ""
    return f"{place.title} {as_typed(place, answers)}"


def faces_of(roll: Roll, answers: Answers, hits: Sequence[bool] = ()) -> tuple[Face, ...]:
    """Give a roll's dice as they are shown. `hits` says which of them hit, where each does so by itself."""
    given = answers.values
    if roll.total_key in given:
        return (Face(text=f"={given[roll.total_key]}"),)
    if hits:
        return tuple(
            Face(text=die.shown(given[die.key]), colour="green" if hit else "", label=str(die.label), hit=hit)
            for die, hit in zip(roll.dice, hits, strict=True)
        )
    return tuple(Face(text=die.shown(given[die.key]), colour=die.colour) for die in roll.all_dice(answers))


def _named(text: str, names: Mapping[int, Value], narrator: Narrator | None = None) -> int:
    labels = list(map((narrator or Narrator()).words, names.values()))
    matches = best_matches(text, labels) if text else []
    # Among numbers, "1" must not be taken for the start of "12".
    if not matches or (labels[matches[0]].isdecimal() and labels[matches[0]] != text):
        known = listed(labels, "or") if len(labels) <= 12 else "one of those offered"
        raise Refusal(f"{quoted(text)} is not {known}.")
    return list(names)[sole_match(text, labels)]


def _take_draw(die: Die, place: Choice, text: str, answers: Answers) -> Answers:
    """Read a draw and where it goes, such as "3 m2" or "rw". A draw alone goes where the prompt says."""
    drawn = re.match(r"[0-9]+|.?", text)
    assert drawn is not None
    given = {die.key: _named(drawn[0], die.names)}
    if where := text[drawn.end() :].strip(" ,"):
        given[place.key] = _named(where, place.options)
    elif place.key not in answers.values and place.default is not None:
        given[place.key] = place.default
    return answers.given(given)


def _take_dice(roll: Roll, text: str, answers: Answers) -> Answers:
    wanted = roll.missing(answers)
    if roll.then is not None:
        return _take_draw(wanted[0], roll.then, text, answers)
    if wanted[0].names and wanted[0].faces:
        return _take_faces(wanted, text, answers)
    if wanted[0].names:
        return answers.given({wanted[0].key: _named(text, wanted[0].names)})
    if total := re.fullmatch(r"=\s*([0-9]{1,6})", text):
        return roll.with_total(int(total[1]), answers)
    tokens = _tokens(text, wanted)
    if len(tokens) < len(wanted):
        hint = f" For a total, type ={text}." if roll.open_ended and len(tokens) == 1 else ""
        raise Refusal(f"this roll takes {counted(len(wanted), 'die', 'dice')}, not {len(tokens)}.{hint}")
    for position, token in enumerate(tokens):
        if not (missing := roll.missing(answers) or roll.missing_later(answers)):
            hint = f" For a total, type ={text}." if roll.open_ended and text.isdecimal() else ""
            raise Refusal(f"this roll takes {counted(position, 'die', 'dice')}, not {len(tokens)}.{hint}")
        answers = answers.given({missing[0].key: _face(token, missing[0])})
    return answers


def _take_faces(wanted: list[Die], text: str, answers: Answers) -> Answers:
    """Read one or more dice that have faces of their own. Commas part them where a face has a space in it."""
    names = wanted[0].names
    exact = {fold(name): value for value, name in names.items()}
    tokens = [token.strip() for token in re.split(r"[,;]" if any(" " in name for name in exact) else r"[\s,;]", text)]
    tokens = [token for token in tokens if token] or [text]
    if len(tokens) == 1 and text.isdecimal() and all(len(name) == 1 for name in exact):
        tokens = list(text)
    if len(tokens) > len(wanted):
        raise Refusal(f"this roll takes {counted(len(wanted), 'die', 'dice')}, not {len(tokens)}.")
    faces = [exact[fold(token)] if fold(token) in exact else _named(token, names) for token in tokens]
    return answers.given({die.key: face for die, face in zip(wanted, faces, strict=False)})


def _tokens(text: str, wanted: list[Die]) -> list[str]:
    tokens = [token for token in re.split(r"[\s,;+/]+", text) if token]
    for token in tokens:
        if not re.fullmatch(r"[0-9]+", token):
            raise Refusal(f"{quoted(token)} is not a die. Type the numbers that the dice show.")
    return list(tokens[0]) if len(tokens) == 1 and _is_run_of_digits(tokens[0], wanted) else tokens


def _is_run_of_digits(token: str, wanted: list[Die]) -> bool:
    # On a d20, "15" is far likelier to be one die of two than a 1 and a 5, so those need spaces.
    if any(die.sides > 10 for die in wanted):
        return False
    return len(wanted) > 1 or (token.startswith("0") and len(token) > 1)


def _face(token: str, die: Die) -> int:
    if len(token) > 6:
        raise Refusal(f"a d{die.sides} cannot show {quoted(token)}.")
    return die.sides if (die.sides, token) in {(10, "0"), (100, "00")} else die.check(int(token))
