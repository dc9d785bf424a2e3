// The card on which Recordsheet, as an opponent, gives an order or asks about the table.

/** @import {Card, CardDetail, CardKey, CardLine} from "./types.js" */
import { button, part, valueOf } from "./dom.js";
import { link, play } from "./link.js";

/** The most keys that fit beside a name. A detail takes the room of two. */
const SHORT_LINE = 3;

/** What the player has filled in on the card of this name. */
let filled = { name: "", details: /** @type {Record<string, number>} */ ({}), typed: "" };

/** @param {Card} card */
function filledOn({ name = "" }) {
  if (filled.name !== name) {
    filled = { name, details: {}, typed: "" };
  }
  return filled;
}

/**
 * @param {Card} card
 * @param {boolean} mayAnswer
 */
export function soloCard(card, mayAnswer) {
  const { name, details, typed } = filledOn(card);
  const key = (/** @type {CardKey} */ { id, label }, look = "") =>
    mayAnswer && button(label, () => play({ do: "solo", card: name, key: id, details: Object.entries(details), typed: filled.typed }), { key: id, class: look });
  const line = (/** @type {CardLine} */ { label, keys, details: own = [] }) =>
    part(
      "div",
      { class: `solo-line${label && keys.length + 2 * own.length <= SHORT_LINE ? " short" : ""}`, role: "group", "aria-label": label || "Answers" },
      label && part("div", { class: "solo-details" }, part("b", {}, label), ...(mayAnswer ? own.map(detail) : [])),
      part("div", { class: "solo-keys" }, ...keys.map((each) => key(each))),
    );
  const type = (/** @type {Event} */ event) => (filled.typed = valueOf(event));
  const lines = card.lines ?? [];
  const last = lines.length > 1 && !lines[lines.length - 1].label ? lines[lines.length - 1] : null;
  return part(
    "section",
    { key: "solo", class: `card solo${card.lines ? " asks" : ""}`, "aria-label": "Recordsheet's card", "data-means": name },
    part("small", {}, card.whose),
    part("h2", { tabindex: -1 }, card.model),
    part("p", { class: "solo-what" }, card.what),
    // A list of enemies needs the room, so the order's sentences are then run together.
    ...(last ? [card.how?.join(" ")] : (card.how ?? [])).map((text) => text && part("p", { class: "solo-how" }, text)),
    card.why && part("p", { class: "soft" }, card.why),
    mayAnswer && card.details && part("div", { class: "solo-details" }, ...card.details.map(detail)),
    ...lines.filter((each) => each !== last).map(line),
    mayAnswer && card.figure && part("input", { key: name, inputmode: "numeric", "aria-label": card.figure, value: typed, oninput: type }),
    card.go_on && key(card.go_on, "primary next"),
    mayAnswer && last && part("div", { class: "solo-keys solo-last" }, ...last.keys.map((each) => key(each))),
    part("div", { class: "buttons" }, ...(card.others ?? []).map((each) => key(each))),
  );
}

/** @param {CardDetail} detail */
function detail({ id, label, options, usual }) {
  const chosen = filled.details[id] ?? usual;
  const choose = (/** @type {number} */ place) => {
    filled.details[id] = place;
    link.onchange();
  };
  if (options.length === 0) {
    return button(label, () => choose(1 - chosen), { key: id, class: "tick", "aria-pressed": chosen === 1 });
  }
  const onchange = (/** @type {Event} */ event) => choose(Number(valueOf(event)));
  const all = options.map((text, place) => part("option", { value: String(place) }, `${label}: ${text}`));
  return part("select", { key: id, "aria-label": label, onchange, value: String(chosen) }, ...all);
}
