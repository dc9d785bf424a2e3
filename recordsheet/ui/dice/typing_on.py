"""Says when typed dice may go on to the next roll without Enter."""

from recordsheet.engine.actions.procedure import attempt
from recordsheet.engine.dice.requests import Request, Roll
from recordsheet.engine.dice.typed_dice import could_be_total, ends_at_a_digit, is_whole, take
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.review import Review
from recordsheet.text.errors import Refusal
from recordsheet.ui.dice import habit

_UNHEARD_OF_TOTAL = 40
"""From here up, two digits are dice even from a player whose habit is not known."""


def goes_on_at_once(dice: OpenForm | Review, typed: str) -> bool:
    """The dice that end an action wait for Enter, so that a slip can be rubbed out before it is applied."""
    request = dice.request
    if request is None or not is_whole(request, typed, dice.answers):
        return False
    if could_be_total(request, typed, dice.answers) and _may_be_called_as_a_total(int(typed)):
        return False
    following = _asked_after(dice, typed)
    # Roll all, pressed after these dice, must not throw dice that their owner may withhold.
    return following is not None and not (isinstance(following, Roll) and following.is_optional)


def _may_be_called_as_a_total(number: int) -> bool:
    known = habit.recall()
    return known == habit.TOTALS if known else number < _UNHEARD_OF_TOTAL


def next_draw_for(dice: OpenForm | Review, typed: str) -> str:
    """Name the unit whose draw a further digit would begin, or give nothing if it would belong to this draw."""
    if dice.request is None or not ends_at_a_digit(dice.request, typed):
        return ""
    following = _asked_after(dice, typed)
    place = following.then if isinstance(following, Roll) else None
    return "" if place is None or place.default is None else dice.narrator.words(place.options[place.default])


def _asked_after(dice: OpenForm | Review, typed: str) -> Request | None:
    """Give what these dice would lead to. A correction or a ruling always waits for Enter, and so gives nothing."""
    if not isinstance(dice, OpenForm) or dice.is_correcting or dice.is_retyping or dice.overruling:
        return None
    draft = dice.draft
    assert draft is not None and draft.request is not None
    try:
        return attempt(draft.game, draft.before, draft.action, take(draft.request, typed, dice.answers)).request
    except Refusal:
        return None
