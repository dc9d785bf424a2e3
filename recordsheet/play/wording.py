"""Puts requests, dice and entries into the words that a view shows."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from recordsheet.engine.corrections import Correction
from recordsheet.engine.edits import Corrected, Edit, Remark
from recordsheet.engine.entries import REFEREE, SCRIPT, Entry, kind_of
from recordsheet.engine.history import TakenBack
from recordsheet.engine.procedure import Reply
from recordsheet.engine.requests import Answers, Blank, Choice, Request, Roll
from recordsheet.engine.story import Retell
from recordsheet.engine.typed_dice import as_typed, faces_of, read_back, retake, take, where_it_goes
from recordsheet.play.under_way import Ticket, name_of
from recordsheet.play.view import EntryView, LogLine, MadeChoice, Prompt, ThrownRoll, Trail
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, counted, listed

BLANK = "This figure is blank on the sheet, and the result depends on it. What you type goes on the sheet."
_TYPE_OR_ROLL = "Type it, or press Enter to have it rolled."
_MOST_IN_A_TRAIL = 60
_MOST_LISTED = 30


def asking(pending_id: int, request: Request, answers: Answers, side: str) -> Prompt:
    """Ask for a request. `side` is whose it is, where its own words do not say."""
    ticket = Ticket(pending_id, name_of(request, answers))
    if isinstance(request, Blank):
        return Prompt(request.title, BLANK, "Type it and press Enter.", ticket=ticket)
    if isinstance(request, Roll):
        hint = _TYPE_OR_ROLL
        if later := request.missing_later(answers):
            hint = f"Type it, or all {len(request.dice) + len(later)} with spaces. Enter alone rolls this one."
        heading, text = roll_words(request, answers)
        text = f"{request.how_to_type} {text}".strip()
        return Prompt(_addressed(side, heading), text, hint, ticket=ticket, can_roll=True)
    if request.default is None:
        text, hint = request.prompt or BLANK, "Type it and press Enter."
    else:
        text, hint = request.prompt, f"Enter alone takes {request.options[request.default]}."
    return Prompt(_addressed(side, request.title), text, hint, ticket=ticket, options=list(request.options.items()))


def _addressed(side: str, heading: str) -> str:
    return f"{side}: {heading}" if side else heading


def asking_again(pending_id: int, roll: Roll, answers: Answers) -> Prompt:
    return Prompt(
        f"Type it again. {roll.title}",
        f"{roll.how_to_type} {roll.prompt}".strip(),
        _TYPE_OR_ROLL,
        ticket=Ticket(pending_id, name_of(roll, answers)),
        can_roll=True,
        retyping=as_typed(roll, answers),
    )


def roll_words(roll: Roll, answers: Answers) -> tuple[str, str]:
    heading, dice, missing = roll.heading or roll.title, roll.all_dice(answers), roll.missing(answers)
    if len(missing) == len(dice):
        return heading, roll.prompt
    labels = list(dict.fromkeys(die.label for die in missing if die.label))
    if labels == ["again"]:
        so_far = [answers.values[die.key] for die in dice if die not in missing]
        which = f"that {missing[0].sides}" if len(missing) == 1 else f"those {missing[0].sides}s"
        return f"Roll {which} again", f"The new dice are added to {listed(so_far)}."
    more = counted(len(missing), "more die", "more dice")
    named = f": {listed(labels)}" if labels else ""
    return heading, f"The dice already thrown stand. Roll {more}{named}."


def trail_of(replies: Sequence[Reply], answers: Answers, *, choices: bool = False, results: bool = False) -> Trail:
    """List the rolls so far, with the players' choices and the rules' results if those are wanted."""
    trail: list[ThrownRoll | MadeChoice] = []
    for reply in replies[-_MOST_IN_A_TRAIL:]:
        request, value = reply.request, reply.value
        if isinstance(request, Roll):
            trail.append(_thrown(request, answers, reply.outcome))
        elif isinstance(request, Choice) and isinstance(value, int) and choices:
            is_result = request.manner == "result"
            was_a_choice = len(request.options) > 1 or value not in request.options
            if (results or reply.overruled) if is_result else was_a_choice:
                options = request.options if value in request.options else {value: str(value), **request.options}
                by_the_rules = request.default if is_result else None
                trail.append(MadeChoice(request.key, request.title, options, value, by_the_rules, reply.overruled))
    return trail


def _thrown(roll: Roll, answers: Answers, outcome: str) -> ThrownRoll:
    words = f"{roll.title}: {read_back(roll, answers)}. {outcome}"
    return ThrownRoll(name_of(roll, answers), roll.title, faces_of(roll, answers), outcome, words)


def _told(entry: Entry) -> str:
    return f"Struck out: {entry.text}" if entry.struck else entry.text


def log_line(position: int, entry: Entry) -> LogLine:
    warnings = [] if entry.struck else [f"Warning: {warning}" for warning in entry.warnings[:3]]
    is_kill = entry.stands and (entry.result.weight == "kill" if entry.result else bool(entry.facts.get("kill")))
    tone = "soft" if not entry.stands else "warning" if warnings else "ink"
    text = " ".join([_told(entry), *warnings])
    when, is_from_a_phone = f"{position + 1}. {entry.moment}", entry.by not in {"", REFEREE, SCRIPT}
    return LogLine(when, text, "bad" if is_kill else tone, is_kill, maker(entry.by), is_from_a_phone)


def log_row(position: int, entry: Entry | None, taken_back: Sequence[TakenBack]) -> LogLine | None:
    """Give an entry's line, below whatever was taken back just before it."""
    above = [line.text for line in taken_back]
    if entry is None:
        return LogLine("Taken back", "\n".join(above), "warning") if above else None
    line = log_line(position, entry)
    return replace(line, text="\n".join([*above, line.text])) if above else line


def maker(by: str) -> str:
    """Say who made an entry. Format 1 did not keep that."""
    return {REFEREE: "the laptop", SCRIPT: "the script"}.get(by, by)


def entry_view(position: int, entry: Entry, *, can_correct: bool) -> EntryView:
    kind = entry.action["do"]
    strike = "Revert" if kind == kind_of(Edit) else "Strike out"
    return EntryView(
        heading=f"Entry {position + 1} · {entry.moment}",
        text=_told(entry),
        warnings=entry.warnings,
        working=[*entry.working, *([f"Entered by {maker(entry.by)}."] if entry.by else [])],
        can_correct=can_correct,
        strike="Bring back" if entry.struck else strike,
        can_strike=kind not in (kind_of(Remark), kind_of(Corrected)),
    )


def what_will_change(correction: Correction, retell: Retell, unseen: Collection[int]) -> str:
    sheets = list(correction.changes(unseen).items())
    parts = []
    for name, lines in sheets[:_MOST_LISTED]:
        parts.append("\n".join([name, *(f"  • {capital(line)}" for line in lines)]))
    if len(sheets) > _MOST_LISTED:
        parts.append(f"And {len(sheets) - _MOST_LISTED} more sheets.")
    if not parts:
        parts.append("No sheet will change.")
    for entry in map(retell, correction.reworded()[:_MOST_LISTED]):
        parts.append("\n".join([f"Will read: {entry.text}", *(f"Warning: {warning}" for warning in entry.warnings)]))
    return "\n\n".join(parts)


def reading(request: Request, answers: Answers, typed: str, *, retyping: bool) -> tuple[str, str]:
    """Say how what is being typed would be understood, and in which tone."""
    try:
        read = (
            retake(request, typed, answers) if retyping and isinstance(request, Roll) else take(request, typed, answers)
        )
    except Refusal as refusal:
        return capital(str(refusal)), "warning"
    if isinstance(request, Roll):
        typed_ahead = (die for die in request.missing_later(answers) if die.key in read.values)
        request = replace(request, dice=(*request.dice, *typed_ahead))
    words = f"{read_back(request, read)} {where_it_goes(request, read)}"
    return f"Reads as {words.strip()}.", "good"
