"""Puts requests, dice and entries into the words that a view shows."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from recordsheet.engine.actions.edits import Corrected, Edit, Remark
from recordsheet.engine.actions.procedure import Reply
from recordsheet.engine.dice.requests import Answers, Blank, Choice, Request, Roll
from recordsheet.engine.dice.typed_dice import as_typed, faces_of, read_back, retake, take, where_it_goes
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.entries import REFEREE, SCRIPT, maker
from recordsheet.engine.log.worded import LogReader, WordedEntry
from recordsheet.engine.state.record import kind_of
from recordsheet.play.desks.view import EntryView, LogLine, MadeChoice, Prompt, ThrownRoll, Trail
from recordsheet.play.session.under_way import Ticket, name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Narrator
from recordsheet.text.words import capital, counted, listed

BLANK = "This figure is blank on the sheet, and the result depends on it. Your answer goes on the sheet."
_TYPE_OR_ROLL = "Type it, or press Enter to have it rolled."
_MOST_IN_A_TRAIL = 60
_MOST_LISTED = 30


def asking(pending_id: int, request: Request, answers: Answers, side: str, narrator: Narrator) -> Prompt:
    """Ask for a request. `side` is whose it is, where its own words do not say."""
    ticket = Ticket(pending_id, name_of(request, answers))
    title = narrator.words(request.title)
    if isinstance(request, Blank):
        return Prompt(title, BLANK, "Type it and press Enter.", ticket=ticket)
    if isinstance(request, Roll):
        hint = _TYPE_OR_ROLL
        if later := request.missing_later(answers):
            hint = f"Type it, or all {len(request.dice) + len(later)} with spaces. Enter alone rolls this one."
        heading, text = roll_words(request, answers, narrator)
        text = f"{request.how_to_type} {text}".strip()
        return Prompt(_addressed(side, heading), text, hint, ticket=ticket, can_roll=True)
    text, options = narrator.words(request.prompt), worded_options(request, narrator)
    if request.default is None:
        text, hint = text or BLANK, "Type it and press Enter."
    else:
        hint = f"Enter alone takes {options[request.default]}."
    return Prompt(_addressed(side, title), text, hint, ticket=ticket, options=list(options.items()))


def worded_options(choice: Choice, narrator: Narrator) -> dict[int, str]:
    return {value: narrator.words(label) for value, label in choice.options.items()}


def _addressed(side: str, heading: str) -> str:
    return f"{side}: {heading}" if side else heading


def asking_again(pending_id: int, roll: Roll, answers: Answers, narrator: Narrator) -> Prompt:
    return Prompt(
        f"Type it again. {narrator.words(roll.title)}",
        f"{roll.how_to_type} {narrator.words(roll.prompt)}".strip(),
        _TYPE_OR_ROLL,
        ticket=Ticket(pending_id, name_of(roll, answers)),
        can_roll=True,
        retyping=as_typed(roll, answers),
    )


def roll_words(roll: Roll, answers: Answers, narrator: Narrator) -> tuple[str, str]:
    heading, dice, missing = narrator.words(roll.heading or roll.title), roll.all_dice(answers), roll.missing(answers)
    if len(missing) == len(dice):
        return heading, narrator.words(roll.prompt)
    labels = list(dict.fromkeys(narrator.words(die.label) for die in missing if die.label))
    if all(die.is_reroll for die in missing):
        so_far = [answers.values[die.key] for die in dice if die not in missing]
        which = f"that {missing[0].sides}" if len(missing) == 1 else f"those {missing[0].sides}s"
        return f"Roll {which} again", f"The new dice are added to {listed(so_far)}."
    more = counted(len(missing), "more die", "more dice")
    named = f": {listed(labels)}" if labels else ""
    return heading, f"The dice already thrown stand. Roll {more}{named}."


def trail_of(
    replies: Sequence[Reply], answers: Answers, narrator: Narrator, *, choices: bool = False, results: bool = False
) -> Trail:
    """List the rolls so far, with the players' choices and the rules' results if those are wanted."""
    trail: list[ThrownRoll | MadeChoice] = []
    for reply in replies[-_MOST_IN_A_TRAIL:]:
        request, value = reply.request, reply.value
        if isinstance(request, Roll):
            trail.append(_thrown(request, reply, answers, narrator))
        elif isinstance(request, Choice) and isinstance(value, int) and choices:
            is_result = request.manner == "result"
            was_a_choice = len(request.options) > 1 or value not in request.options
            if (results or reply.overruled) if is_result else was_a_choice:
                options = worded_options(request, narrator)
                options = options if value in options else {value: str(value), **options}
                by_the_rules = request.default if is_result else None
                trail.append(
                    MadeChoice(
                        request.key, narrator.words(request.title), options, value, by_the_rules, reply.overruled
                    )
                )
    return trail


def _thrown(roll: Roll, reply: Reply, answers: Answers, narrator: Narrator) -> ThrownRoll:
    title, outcome = narrator.words(roll.title), narrator.words(reply.outcome or "")
    words = f"{title}: {narrator.words(read_back(roll, answers))}. {outcome}"
    return ThrownRoll(name_of(roll, answers), title, faces_of(roll, answers, reply.hits), outcome, words)


def as_logged(entry: WordedEntry) -> str:
    return f"Struck out: {entry.text}" if entry.struck else entry.text


def log_line(position: int, entry: WordedEntry) -> LogLine:
    warnings = [] if entry.struck else [f"Warning: {warning}" for warning in entry.warnings[:3]]
    is_kill = entry.result is not None and entry.result.weight == "kill"
    tone = "soft" if not entry.stands else "warning" if warnings else "ink"
    text = " ".join([as_logged(entry), *warnings])
    when, is_from_a_phone = f"{position + 1}. {entry.moment}", entry.by not in {"", REFEREE, SCRIPT}
    return LogLine(when, text, "bad" if is_kill else tone, is_kill, maker(entry.by), is_from_a_phone)


def log_row(position: int, entry: WordedEntry | None, above: Sequence[str], heading: str) -> LogLine | None:
    """Give an entry's line, below whatever was taken back just before it."""
    if entry is None:
        return LogLine(heading, "\n".join(above), "warning") if above else None
    line = log_line(position, entry)
    return replace(line, text="\n".join([*above, line.text])) if above else line


def entry_view(position: int, entry: WordedEntry, kind: str, *, can_correct: bool) -> EntryView:
    strike = "Revert" if kind == kind_of(Edit) else "Strike out"
    return EntryView(
        heading=f"Entry {position + 1} · {entry.moment}",
        text=as_logged(entry),
        warnings=entry.warnings,
        working=[*entry.working, *([f"Entered by {maker(entry.by)}."] if entry.by else [])],
        can_correct=can_correct,
        strike="Bring back" if entry.struck else strike,
        can_strike=kind not in (kind_of(Remark), kind_of(Corrected)),
    )


def what_will_change(correction: Correction, reader: LogReader, unseen: Collection[int]) -> str:
    sheets = list(correction.changes(unseen).items())
    parts = []
    for name, lines in sheets[:_MOST_LISTED]:
        parts.append("\n".join([name, *(f"  • {capital(line)}" for line in lines)]))
    if len(sheets) > _MOST_LISTED:
        parts.append(f"And {len(sheets) - _MOST_LISTED} more sheets.")
    if not parts:
        parts.append("No sheet will change.")
    for entry in map(reader.entry, correction.reworded()[:_MOST_LISTED]):
        parts.append("\n".join([f"Will read: {entry.text}", *(f"Warning: {warning}" for warning in entry.warnings)]))
    return "\n\n".join(parts)


def reading(request: Request, answers: Answers, typed: str, narrator: Narrator, *, retyping: bool) -> tuple[str, str]:
    """Say how what is being typed would be understood, and in which tone."""
    try:
        read = (
            retake(request, typed, answers)
            if retyping and isinstance(request, Roll)
            else take(request, typed, answers, narrator)
        )
    except Refusal as refusal:
        return capital(str(refusal)), "warning"
    if isinstance(request, Roll):
        typed_ahead = (die for die in request.missing_later(answers) if die.key in read.values)
        request = replace(request, dice=(*request.dice, *typed_ahead))
    words = f"{narrator.words(read_back(request, read))} {where_it_goes(request, read)}"
    return f"Reads as {words.strip()}.", "good"
