// The Play screen opens on whatever is wanted of this side now, or else says whom it is waiting for.

/** @import {Card, Ready, Tab, UnderWay, View} from "./types.js" */
import { closingSummary, resultCard, resultInBrief, score, thrownDice, warnings } from "./cards.js";
import { button, part } from "./dom.js";
import { formScreen, isTyping, standIn } from "./form.js";
import { link, play, send } from "./link.js";
import { givingUp, isBriefed, readBriefing } from "./log.js";
import { keepTrays, questionParts } from "./question.js";
import { soloCard } from "./solo.js";

/** @type {number | null} The action under way that is open. With none, the form is. */
let openId = null;
/** @type {Set<number>} The player has turned from these to his form. */
const putAside = new Set();
/** @type {number | null} The latest result's entry when the form was last untouched. A later one may be out of sight. */
let seenEntry = null;
/** @type {number | null} The revision whose Undo the player is being asked to confirm. */
let undoing = null;
let presses = 0;
/** The events that the player has dismissed. */
let readEvents = "";
/** The name of Recordsheet's card, if the player has turned from it to his form. */
let cardAside = /** @type {string | null} */ (null);
let isCardOpen = false;

/**
 * Decide what is open, and name it. Nothing takes the place of dice or a form that the player is half-way through.
 * @param {View} view
 */
export function whatIsOpen(view) {
  keepTrays(view.under_way.map((action) => action.question?.name ?? ""));
  const open = view.under_way.find((action) => action.id === openId);
  const inTheForm = !open && (view.form?.touched || isTyping());
  if (!open?.question && !inTheForm) {
    const ours = view.under_way.filter((action) => action.opens && !putAside.has(action.id));
    const staying = open?.opens || open?.is_ours ? open : undefined;
    openId = (ours.find((action) => action.question) ?? staying ?? ours[0])?.id ?? null;
  } else if (!open) {
    openId = null;
  }
  const card = view.overview.card;
  isCardOpen = Boolean(card) && !view.under_way.some((action) => action.id === openId && action.question) && (card?.name ?? "") !== cardAside && (isCardOpen || cardAside === "" || !inTheForm);
  if (isCardOpen) {
    cardAside = null;
    return `card ${card?.name}`;
  }
  return openId === null ? `${view.form?.id} ${presses}` : `action ${openId}`;
}

/**
 * Say whether Recordsheet's card waits for an answer, and is not in view.
 * @param {View} view
 * @param {boolean} isPlayShowing
 */
export function isCardElsewhere({ overview }, isPlayShowing) {
  return overview.may_act && Boolean(overview.card?.name) && !(isPlayShowing && isCardOpen);
}

/** @param {string} aside The name of the card to put aside, or nothing to turn to the card. */
export function putCardAside(aside) {
  cardAside = aside;
  isCardOpen = !aside;
  link.onchange();
}

/**
 * Find an action that waits for this phone, and is not in view.
 * @param {View} view
 * @param {boolean} isPlayShowing
 */
export function wantedElsewhere(view, isPlayShowing) {
  return view.under_way.find((action) => action.opens && action.question && !(isPlayShowing && action.id === openId));
}

/**
 * Give the latest result, if the Play screen has yet to show its card.
 * @param {View} view
 */
export function unseenResult({ overview }) {
  return seenEntry !== null && (overview.latest?.entry ?? 0) > seenEntry ? overview.latest : null;
}

/** @param {number | null} id */
export function turnTo(id) {
  if (id === null && openId !== null) {
    putAside.add(openId);
  } else if (id !== null) {
    putAside.delete(id);
  }
  openId = id;
  link.onchange();
}

/**
 * @param {(() => string | undefined) | {form: string}} name A button's name, or the form whose main button it is.
 * @param {boolean} [appRolls]
 */
export async function press(name, appRolls = false) {
  if (typeof name !== "function") {
    await play({ do: "go", form: name.form, turn: link.view?.overview.turn, app_rolls: appRolls });
  } else {
    await play({ do: "press", button: name() ?? "", app_rolls: appRolls });
  }
  presses += 1;
}

/** @param {View} view */
export function playScreen(view) {
  const { form, overview } = view;
  const open = view.under_way.find((action) => action.id === openId);
  const others = view.under_way.filter((action) => action !== open).map((action) => underWay(action, false, view));
  if (overview.card && isCardOpen) {
    return [cardScreen(view, overview.card)];
  }
  if (open) {
    const unseen = unseenResult(view);
    const warning = overview.besides_warns && part("p", { class: "caution" }, overview.besides);
    const parts = [underWay(open, true, view), events(view), unseen && resultCard(unseen.result), warning, ...view.ready.map(ready), ...others];
    return [part("fieldset", { key: "open", disabled: link.status !== "joined" }, ...parts)];
  }
  const isHeld = form !== null && (form.touched || isTyping());
  if (seenEntry === null || !isHeld) {
    seenEntry = overview.latest?.entry ?? 0;
  }
  holdHeight(isHeld && undoing !== overview.undo?.revision);
  return [
    part(
      "fieldset",
      { key: "form", disabled: link.status !== "joined" },
      overview.may_act && overview.score && part("p", { key: "score", class: "score-line" }, overview.score),
      !form && (overview.closing ? closingSummary(overview.closing) : part("h2", { class: "waiting", tabindex: -1 }, view.waiting)),
      part(
        "div",
        { key: "top", class: form ? "top above-a-form" : "top" },
        events(view),
        prompt(view),
        confirmUndo(view),
        ...view.ready.map(ready),
        !overview.is_over && !overview.may_act && part("div", { key: "score" }, score(overview.sides)),
        !form && part("div", { key: "others" }, ...others),
        news(view, isHeld),
      ),
      view.tabs.length > 0 && tabs(view),
      form && formScreen(view, form, press),
      form && part("div", {}, ...others),
      givingUp(view),
    ),
  ];
}

/**
 * A result stays above the card that follows it, so that no shot goes by unread. A question leaves it less room.
 * @param {View} view
 * @param {Card} card
 */
function cardScreen(view, card) {
  const { latest, undo, may_act: mayAct } = view.overview;
  seenEntry = latest?.entry ?? 0;
  return part(
    "fieldset",
    { key: "card", disabled: link.status !== "joined" || view.overview.is_thinking },
    events(view),
    latest?.is_last && (card.lines ? part("div", { class: "card" }, resultInBrief(latest.result)) : resultCard(latest.result)),
    confirmUndo(view),
    soloCard(card, mayAct),
    part(
      "div",
      { class: "buttons" },
      view.overview.has_briefing && !latest && !isBriefed() && button("Read your briefing", readBriefing, { class: "link" }),
      undo && button("Undo…", () => askToConfirm(undo.revision), { key: "undo", class: "link", "aria-label": `Undo: ${undo.text}` }),
      mayAct && card.name && button("My forms", () => putCardAside(card.name ?? ""), { key: "forms", class: "link" }),
    ),
  );
}

/**
 * Above a half-filled form the prompt and the news keep their height while their words change, or the form would jump.
 * @param {boolean} isHeld
 */
function holdHeight(isHeld) {
  const top = document.querySelector(".top");
  if (top instanceof HTMLElement) {
    top.style.height = isHeld ? `${top.getBoundingClientRect().height}px` : "";
  }
}

/**
 * This turn's events stay until they are dismissed. The referee also sees the next one.
 * @param {View} view
 */
function events({ overview: { events: { now = [], to_come: toCome } } }) {
  const all = now.join("\n");
  const dismiss = () => {
    readEvents = all;
    link.onchange();
  };
  const isUnread = now.length > 0 && all !== readEvents;
  return part(
    "div",
    { key: "events" },
    isUnread &&
      part(
        "div",
        { key: "now", class: "notice events", role: "status", "aria-label": "Events" },
        part("div", {}, ...now.map((line) => part("p", {}, line))),
        button("Dismiss", dismiss, { class: "link" }),
      ),
    toCome && part("p", { key: "to come", class: "besides" }, toCome),
  );
}

/** @param {View} view */
function prompt(view) {
  const { undo, redo, prompt: words, has_briefing, latest, last_card: lastCard } = view.overview;
  const quiet = (/** @type {string} */ key, /** @type {string | number} */ means) => ({ key, class: "link", "data-means": means });
  return part(
    "div",
    { class: "prompt" },
    part("p", {}, words === view.waiting ? "" : words),
    has_briefing && !latest && !isBriefed() && button("Read your briefing", readBriefing, { class: "link" }),
    ...view.reserves.map(({ name, label }) => button(label, () => press(() => name), { key: label, "data-means": name })),
    view.back && button("Back", () => play({ do: "back", question: view.back }), quiet("back", view.back)),
    !view.back && lastCard && button("Back to its card", () => play({ do: "solo", card: lastCard, key: "back" }), quiet("last card", lastCard)),
    undo && button("Undo…", () => askToConfirm(undo.revision), { ...quiet("undo", undo.revision), "aria-label": `Undo: ${undo.text}` }),
    redo && button("Redo", () => play({ do: "redo", revision: redo.revision }), { ...quiet("redo", redo.revision), title: redo.text }),
    view.next && view.next !== standIn(view) && button(view.next.label, () => press(() => view.next?.name), { key: "next", "data-means": view.next.name }),
  );
}

/** @param {number | null} revision */
function askToConfirm(revision) {
  undoing = revision;
  link.onchange();
  // Under a long card, the button is a screen away from its question.
  requestAnimationFrame(() => document.querySelector(".undoing")?.scrollIntoView({ block: "nearest" }));
}

/**
 * Undo takes two taps in two places, so that a double tap takes back nothing.
 * @param {View} view
 */
function confirmUndo({ overview: { undo } }) {
  if (!undo || undo.revision !== undoing) {
    undoing = null;
    return null;
  }
  const confirm = () => {
    undoing = null;
    play({ do: "undo", revision: undo.revision });
  };
  return part(
    "div",
    { key: "undo", class: "card undoing", role: "group", "aria-label": "Undo this?", "data-means": undo.revision },
    part("p", {}, part("b", {}, "Undo this? "), undo.text),
    part("div", { class: "buttons" }, button(undo.asks ? "Ask to undo" : "Undo it", confirm), button("Keep it", () => askToConfirm(null))),
  );
}

/**
 * @param {Ready} step
 * @param {number} place
 */
function ready({ text, button: offer, withdraws }, place) {
  const tap = () => (withdraws ? play({ do: "withdraw", button: offer?.name ?? "" }) : press(() => offer?.name));
  return part(
    "div",
    { key: `ready ${place}`, class: "prompt caution", role: "group", "aria-label": "Who is ready" },
    part("p", {}, text),
    offer && button(offer.label, tap, { "data-means": offer.name }),
  );
}

/**
 * @param {View} view
 * @param {boolean} isHeld There is then no room for a new card, so a notice tells of it.
 */
function news({ overview, form, note, under_way: [elsewhere] }, isHeld) {
  const { latest, besides, besides_warns } = overview;
  const isNew = isHeld && latest !== null && latest.entry !== seenEntry;
  const line = (/** @type {string} */ key, /** @type {string} */ look, /** @type {string} */ text) => text && part("p", { key, class: look }, text);
  return part(
    "div",
    { key: "news", class: "news" },
    line("note", "caution", note),
    besides_warns && line("warning", "caution", besides),
    // Under a form, what others are doing is out of sight.
    form && elsewhere && line("elsewhere", "besides", `${elsewhere.summary}. ${elsewhere.status}`),
    latest && (latest.is_last || !overview.may_act) && !isNew && resultCard(latest.result),
    !besides_warns && line("besides", "besides", besides),
  );
}

/** @param {View} view */
function tabs(view) {
  const tab = (/** @type {Tab} */ { id, title }) =>
    button(title, () => send({ do: "show", form: id }), { "aria-pressed": id === view.form?.id });
  return part("div", { class: "tabs", role: "group", "aria-label": "What to do" }, ...view.tabs.map(tab));
}

/**
 * @param {UnderWay} action
 * @param {boolean} isOpen
 * @param {View} view
 */
function underWay(action, isOpen, view) {
  const absent = view.overview.sides.find((side) => action.waits_for.includes(side.name) && !side.phones);
  const whoAnswers = absent?.solo
    ? "Recordsheet is answering."
    : !absent
    ? "Their phone is asking for it."
    : absent.phones === 0
      ? `The phone for ${absent.name} is asleep. Wake it, or answer on the laptop.`
      : `No phone has joined for ${absent.name}, so answer on the laptop.`;
  const ending = (/** @type {"apply" | "cancel"} */ kind) => () => play({ do: kind, pending: action.id });
  const back = action.back;
  const canTurnTo = action.question || action.is_ours;
  return part(
    "section",
    { key: action.id, class: isOpen ? "under-way" : "under-way card", "aria-label": action.summary },
    part("p", { class: "summary" }, part("b", {}, action.summary), action.needs && part("span", {}, `Needs ${action.needs}`)),
    isOpen && action.question ? questionParts(action.question, action.id) : part("h2", { tabindex: -1 }, action.status),
    isOpen && !action.question && action.waits_for.length > 0 && part("p", { class: "soft" }, whoAnswers),
    warnings(isOpen ? action.warnings : []),
    thrownDice(action.thrown),
    isOpen && action.can_apply && button("Apply", ending("apply"), { class: "primary next" }),
    part(
      "div",
      { class: "buttons" },
      back && button("Back", () => play({ do: "back", question: back }), { "data-means": back }),
      isOpen && action.can_cancel && button("Cancel it", ending("cancel"), { class: "link" }),
      isOpen && button(action.can_change ? "Change it" : "Leave it for now", () => turnTo(null), { class: "link" }),
      !isOpen && canTurnTo && button(action.question ? "Answer here" : "Open it", () => turnTo(action.id), { class: "link" }),
    ),
  );
}
