"""Plays a script from two phones, by finding the taps that make each of its entries."""

import msgspec

from recordsheet.engine.actions.procedure import attempt
from recordsheet.engine.dice.requests import Choice, Roll
from recordsheet.files.battle.file import read_battle
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.overview import SharedOverviews
from recordsheet.play.desks.roles import Role
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import may_play, owner_of
from recordsheet.web.table.aliases import Aliases
from recordsheet.web.table.buttons import Buttons
from recordsheet.web.table.forms import encode_form


def scripted(name):
    playback = Playback(identify(name, BUILT_IN))
    playback.play_all()
    return playback.history


def play_on_phones(name, phones, after_each=lambda: None):
    """A battle of the test's own follows along, to say which side is asked for what."""
    shadow = LiveBattle.of(identify(name, BUILT_IN))
    for entry in scripted(name):
        action = shadow.game.action(entry.action)
        before = _revision(phones)
        _begin(shadow, action, phones)
        whole = shadow.history.attempt(action, entry.answers)
        for reply in whole.replies:
            if isinstance(reply.request, Roll) and not owner_of(reply.request.dice[0], whole):
                _answer_for_both(reply, whole, phones)
            else:
                _answer(reply, whole, phones)
        shadow.history.record(whole)
        for phone in phones.values():
            phone.until(lambda view, before=before: view["overview"]["revision"] > before and not view["under_way"])
        after_each()


def _revision(phones):
    revisions = {phone.view["overview"]["revision"] for phone in phones.values()}
    assert len(revisions) == 1
    return revisions.pop()


def _begin(shadow, action, phones):
    play, battle, kind = shadow.game_play, shadow.battle, action.__struct_config__.tag
    sides = [side for side in phones if may_play(play, battle, action, side)]
    if kind == "pick":
        for unit in map(battle.unit, action.units):
            _in_a_form(shadow, action.but(units=(unit.id,)), unit.side, phones[unit.side])
    elif kind == "phase":
        _go_to_phase(action.phase.title(), phones)
    elif kind == "surrender":
        phones[sides[0]].tap("Aftermath", "What to do")
        phones[sides[0]].tap({"offered": "Offers to surrender", "refused": "Refuse"}[action.answer])
    elif play.form_making(kind) is None:
        phones[sides[0]].tap(play.stage(battle).next_label)
    else:
        _in_a_form(shadow, action, sides[0], phones[sides[0]])
    if kind != "phase" and shadow.readiness.is_needed_for(action):
        _agree([phone for side, phone in phones.items() if side != sides[0]])


def _agree(phones):
    for phone in phones:
        phone.tap_on(phone.within("Who is ready").get_by_role("button"))


def _go_to_phase(title, phones):
    while not all(phone.view["overview"]["when"].endswith(title) for phone in phones.values()):
        first = next(phone for phone in phones.values() if phone.view["next"])
        was = first.view["overview"]["when"]
        first.tap("Next phase")
        _agree([phone for phone in phones.values() if phone is not first])
        for phone in phones.values():
            phone.until(lambda view, was=was: view["overview"]["when"] != was)


def _in_a_form(shadow, action, side, phone):
    wanted = _form_for(shadow, action, side)
    if (phone.view["form"] or {}).get("title") != wanted["title"]:
        phone.tap(wanted["title"], "What to do")
    for _ in range(20):
        form = phone.view["form"]
        if form["go"] == wanted["go"]:
            phone.go()
            return
        _change_one_control(phone, form, wanted)
    raise AssertionError(f"the form never came to {action}: {phone.text}")


def _form_for(shadow, action, side):
    overviews = SharedOverviews(shadow)
    desk = Desk(shadow, Role("side", side), shared=overviews)
    form = desk.forms.new(shadow.game_play.form_making(action.__struct_config__.tag))
    form.use(action)
    encoded = encode_form(form, desk.moves, Buttons(desk), Aliases(desk.overview().battle))
    overviews.close()
    return msgspec.to_builtins(encoded)


def _change_one_control(phone, form, wanted):
    goals = {control["id"]: control for row in wanted["rows"] for control in row["controls"]}
    for control in (control for row in form["rows"] for control in row["controls"] if control["id"] in goals):
        goal, label = goals[control["id"]], control["label"]
        if control["kind"] == "OneOf" and _chosen(control) != _chosen(goal):
            return _choose(phone, label, _chosen(goal))
        if control["kind"] == "SomeOf" and (wrong := {*control.get("ticked", ())} ^ {*goal.get("ticked", ())}):
            place = next(place for place, option in enumerate(control["options"]) if option["value"] in wrong)
            return phone.tap_on(phone.within(label).get_by_role("button").nth(place))
        if control["kind"] in {"Text", "Number"} and control.get("text") != goal.get("text"):
            return phone.type(label, goal.get("text", ""))
    raise AssertionError(f"the form makes another action, with every control as it should be: {phone.text}")


def _chosen(control):
    return next((option["label"] for option in control["options"] if option["value"] == control.get("value")), None)


def _choose(phone, group, label):
    if phone.within(group).get_by_role("button").filter(has=phone.page.get_by_text(label, exact=True)).count():
        phone.tap_unit(label, group)
    elif phone.within(group).get_by_role("button", name=label, exact=True).count():
        phone.tap(label, group)
    elif group == "Order":
        phone.pick("Other orders", label)
    else:
        phone.pick(f"{group}: others" if phone.within(group).count() else group, label)


def _answer_for_both(reply, whole, phones):
    """Both phones are asked for a toss, and the one that does not answer must have seen it go."""
    other = list(phones.values())[-1]
    other.until(lambda _: other.question)
    asked = other.question
    _answer(reply, whole, phones)
    other.until(lambda _: other.question != asked)


def _answer(reply, whole, phones):
    request, anybody = reply.request, next(iter(phones))
    if isinstance(request, Roll):
        dice = request.all_dice(whole.answers)
        total = reply.value.total
        faces = dict(zip((die.key for die in dice), reply.value.faces or (total // 2, total - total // 2), strict=True))
        thrown = list(request.dice)
        # Each side throws its own dice, and then any that are rolled again.
        for side in dict.fromkeys(owner_of(die, whole) for die in thrown):
            phones[side or anybody].throw(*(faces[die.key] for die in thrown if owner_of(die, whole) == side))
        if again := [faces[die.key] for die in dice if die not in thrown]:
            phones[owner_of(thrown[0], whole)].throw(*again)
    elif isinstance(request, Choice) and (request.waits or reply.value != request.default):
        phone = phones[owner_of(request, whole) or anybody]
        phone.until(lambda _: phone.question)
        if request.waits:
            place = list(_options_then(request, whole)).index(reply.value)
            phone.tap_on(phone.within(phone.question["heading"]).get_by_role("button").nth(place))
        else:
            phone.tap_on(phone.within(request.title).get_by_role("button").nth(reply.value))


def _options_then(choice, whole):
    """A choice among what is left has fewer options once the action has gone on, so it is asked afresh."""
    return attempt(whole.game, whole.before, whole.action, whole.answers.without([choice.key])).request.options


def aim_the_first_attack(un):
    un.tap_unit("Prescott B", "Firer")
    un.tap_unit("Mason #2", "Target")
    un.tap("12+")


def dice_so_far(laptop):
    history = read_battle(laptop.path)
    return (history.bookmark.pending or history)[0].answers


def about_to_roll(table):
    laptop, join = table("example-combat")
    un = join("UN")
    aim_the_first_attack(un)
    un.tap("My dice")
    un.until(lambda _: un.question)
    return laptop, un
