// The Play screen opens on whatever is wanted of this side now, or else says whom it is waiting for.

/** @import {Tab, UnderWay, View} from "./types.js" */
import { resultCard, score, thrownDice, warnings } from "./cards.js";
import { button, part } from "./dom.js";
import { formScreen, isTyping } from "./form.js";
import { link, play, send } from "./link.js";
import { isBriefed, readBriefing } from "./log.js";
import { keepTrays, questionParts } from "./question.js";

/** @type {number | null} The action under way that is open. With none, the form is. */
let openId = null;
/** @type {Set<number>} The player has turned from these to his form. */
const putAside = new Set();
/** @type {View["overview"] | null} The news above a half-filled form stays as it is, or the form would jump. */
let heldNews = null;
let presses = 0;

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
  return openId === null ? `${view.form?.id} ${presses}` : `action ${openId}`;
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
  return heldNews !== null && overview.latest?.entry !== heldNews.latest?.entry ? overview.latest : null;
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
 * @param {() => string | undefined} name
 * @param {boolean} [appRolls]
 */
export async function press(name, appRolls = false) {
  await play(() => {
    const button = name();
    return button ? { do: "press", button, app_rolls: appRolls } : null;
  });
  presses += 1;
}

/** @param {View} view */
export function playScreen(view) {
  const open = view.under_way.find((action) => action.id === openId);
  const others = view.under_way.filter((action) => action !== open).map((action) => underWay(action, false, view));
  if (open) {
    const unseen = unseenResult(view);
    const parts = [underWay(open, true, view), unseen && resultCard(unseen.result), ...others];
    return [part("fieldset", { key: "open", disabled: link.status !== "joined" }, ...parts)];
  }
  const form = view.form;
  if (heldNews === null || !(form?.touched || isTyping())) {
    // Under a form, what others are doing is out of sight, so it takes the prompt's place too.
    const elsewhere = form && view.under_way[0];
    heldNews = elsewhere ? { ...view.overview, prompt: `${elsewhere.summary}. ${elsewhere.status}` } : view.overview;
  }
  return [
    part(
      "fieldset",
      { key: "form", disabled: link.status !== "joined" },
      !form && part("h2", { class: "waiting", tabindex: -1 }, view.waiting),
      prompt(heldNews, view),
      view.overview.is_over && score(view.overview.sides),
      !form && part("div", {}, ...others),
      news(heldNews, view),
      view.tabs.length > 0 && tabs(view),
      form && formScreen(view, form, press),
      form && part("div", {}, ...others),
    ),
  ];
}

/**
 * @param {View["overview"]} shown
 * @param {View} view
 */
function prompt(shown, view) {
  const undo = shown.undo;
  return part(
    "div",
    { class: "prompt" },
    part("p", {}, shown.prompt === view.waiting ? "" : shown.prompt),
    shown.has_briefing && !shown.latest && !isBriefed() && button("Read your briefing", readBriefing, { class: "link" }),
    ...view.reserves.map(({ name, label }) => button(label, () => press(() => name), { key: label, "data-means": name })),
    undo &&
      button(undo.asks ? "Ask to undo" : "Undo", () => play({ do: "undo", revision: undo.revision }), {
        class: "link",
        disabled: undo.revision !== view.overview.undo?.revision,
        "aria-label": `Undo: ${undo.text}`,
        "data-means": undo.revision,
        key: "undo",
      }),
    view.next && button(view.next.label, () => press(() => view.next?.name), { key: "next", "data-means": view.next.name }),
  );
}

/**
 * @param {View["overview"]} shown
 * @param {View} view
 */
function news(shown, view) {
  return part(
    "div",
    { class: "news" },
    shown.latest && (shown.latest.is_last || !view.form) && resultCard(shown.latest.result),
    shown.besides && part("p", { class: shown.besides_warns ? "caution" : "besides" }, shown.besides),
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
  const whoAnswers = !absent
    ? "Their phone is asking for it."
    : absent.phones === 0
      ? `The phone for ${absent.name} is asleep. Wake it, or answer on the laptop.`
      : `No phone has joined for ${absent.name}, so answer on the laptop.`;
  const ending = (/** @type {"apply" | "cancel"} */ kind) => () => play({ do: kind, pending: action.id });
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
      isOpen && action.can_cancel && button("Cancel it", ending("cancel"), { class: "link" }),
      isOpen && button("Leave it for now", () => turnTo(null), { class: "link" }),
      !isOpen && canTurnTo && button(action.question ? "Answer here" : "Open it", () => turnTo(action.id), { class: "link" }),
    ),
  );
}
