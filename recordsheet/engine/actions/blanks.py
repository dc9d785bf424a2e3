"""Asks for a figure that a sheet leaves blank, at the moment when a result depends on it."""

from collections.abc import Callable, Iterable

from recordsheet.engine.actions.procedure import B, Draft, Procedure, choose
from recordsheet.engine.dice.requests import Blank, Choice
from recordsheet.engine.state.battle import U
from recordsheet.engine.state.fields import Field
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import say


def fill_in(draft: Draft[B], unit_id: int, key: str, parts: tuple[str, ...] = ("",), least: int = 0) -> Procedure[None]:
    """See that the field has a value, and write any answer on the sheet. `parts` names the numbers that make it up."""
    unit = draft.battle.unit(unit_id)
    field = draft.game.field(draft.battle, unit, key)
    if field.text:
        return
    answer, title = f"figure:{unit_id}:{key}", say("{unit}'s {figure}", unit=unit, figure=say(field.label))
    if field.choices:
        options = dict(enumerate(field.choices))
        text = options[(yield from choose(Choice(answer, title, options, None, owner=unit.side)))]
    else:
        numbers = []
        for part in parts:
            blank = Blank(
                f"{answer}:{part}",
                say("{figure}, {part}", figure=title, part=say(part)) if part else title,
                least,
                unit.side,
            )
            numbers.append((yield from choose(blank)))
        text = " ".join(map(str, numbers))
    draft.put(field.write(text))
    draft.explain("{figure} was blank, and is given as {text}.", figure=title, text=text)


def fill_in_each(draft: Draft[B], unit_id: int, keys: Iterable[str], parts: tuple[str, ...] = ("",)) -> Procedure[None]:
    """See that all these fields have values. A key that comes many times is looked at once."""
    for key in dict.fromkeys(keys):
        yield from fill_in(draft, unit_id, key, parts)


def need(field_of: Callable[[B, U, str], Field[U]], battle: B, unit_id: int, key: str) -> None:
    """Refuse if the field is blank. The odds use this, since they cannot ask."""
    unit = battle.unit(unit_id)
    if not (field := field_of(battle, unit, key)).text:
        raise Refusal(f"the odds need {unit.name}'s {field.label}, which is blank.")
