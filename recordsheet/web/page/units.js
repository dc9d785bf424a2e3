// The Units screen: every damage figure, own side first, and one unit's sheet.

/** @import {Figure, Sheet, Side, Unit, View} from "./types.js" */
import { damageFigure, darkness, inWords, reading, sideColour, sideScore, unitWithId } from "./cards.js";
import { button, part, valueOf } from "./dom.js";
import { Fetched, address, link, send } from "./link.js";
import { press } from "./play.js";

const NARROWEST = 300;
const WIDEST = 900;
const MARGINS = 24;

/** @type {number | undefined} */
let openId;
/** @type {Fetched<Sheet>} */
const sheet = new Fetched();
/** @type {Map<string, {text: string, was: string}>} What is being typed over each figure. */
const typed = new Map();
/**
 * Each mark shows at once, so that the next one builds on it. Once the laptop has it, it stays until a newer sheet comes.
 * @type {Map<string, {text: string, until?: Sheet | null}>}
 */
const marked = new Map();

// A phone that is locked or turned to another app does not leave the field.
document.addEventListener("visibilitychange", () => document.hidden && markWhatIsTyped());

export function openSheet() {
  return openId;
}

/** @param {number | undefined} id */
export function showSheet(id) {
  markWhatIsTyped();
  openId = id;
  sheet.forget();
  typed.clear();
  marked.clear();
  link.onchange();
}

/** @param {View} view */
export function unitsScreen(view) {
  const open = unitWithId(view, openId);
  if (!(document.activeElement instanceof HTMLInputElement) && typed.size > 0) {
    queueMicrotask(markWhatIsTyped); // The field was left while the laptop was out of reach.
  }
  return open ? sheetScreen(view, open.unit) : view.overview.sides.map(sideList);
}

/** @param {Side} side */
function sideList(side) {
  const line = (/** @type {Unit} */ unit) =>
    part(
      "button",
      { key: unit.id, type: "button", class: unit.is_out ? "unit out" : "unit", onclick: () => showSheet(unit.id) },
      part("span", { class: `badge ${sideColour(side.colour)}`, "aria-hidden": true }, unit.badge),
      part("span", {}, part("b", {}, unit.name), part("small", {}, unit.status), troubles(unit)),
      damageFigure(unit),
    );
  return part(
    "section",
    { key: side.name, "aria-label": side.name },
    part("h2", {}, side.team ? `${side.name} · ${side.team}` : side.name),
    part("p", { class: "standing" }, ...sideScore(side)),
    part("div", { class: "roster" }, ...side.units.map(line)),
  );
}

/** @param {Unit} unit */
function troubles(unit) {
  const pills = (unit.troubles ?? []).map((trouble) => part("span", { class: `pill ${trouble.tone}` }, trouble.text));
  return part("span", { class: "pills" }, ...pills);
}

/**
 * @param {View} view
 * @param {Unit} unit
 */
function sheetScreen(view, unit) {
  const room = (document.querySelector("main")?.clientWidth ?? NARROWEST) - MARGINS;
  const query = { unit: unit.id, width: Math.max(NARROWEST, Math.min(WIDEST, room)), at: view.overview.revision };
  const shown = sheet.get("sheet", query);
  const markable = (shown?.figures ?? []).filter((figure) => figure.can_mark);
  const picture = part("img", {
    class: "sheet",
    // Its room is kept from the start, or what is below would jump as the picture comes.
    width: shown ? Math.ceil(shown.width) : undefined,
    height: shown ? Math.ceil(shown.height) : undefined,
    alt: `The sheet of ${unit.name}. ${inWords(unit)}. Its figures are listed below.`,
    src: address("sheet.svg", { ...query, dark: darkness.matches }),
  });
  return [
    part(
      "div",
      { key: `sheet ${unit.id}` },
      button("‹ All units", () => showSheet(undefined), { class: "link" }),
      part("h2", { class: "unseen", tabindex: -1 }, unit.name),
      picture,
      markable.length > 0 && shown && marking(unit, markable, shown),
      shown && shown.figures.length > 0 && reading(shown.figures),
    ),
  ];
}

/**
 * The picture's own boxes are too small for a thumb, so its figures are marked in a list.
 * @param {Unit} unit
 * @param {Figure[]} figures
 * @param {Sheet} shown
 */
function marking(unit, figures, shown) {
  const cells = figures.filter((figure) => figure.cell);
  const under = (/** @type {string | undefined} */ heading) =>
    part("div", { class: "marks" }, ...figures.filter((figure) => !figure.cell && figure.heading === heading).map((figure) => marker(unit, figure)));
  const headings = [...new Set(figures.flatMap((figure) => figure.heading ?? []))].sort();
  const offers = shown.buttons.map(({ name, label }) => button(label, () => press(() => name), { class: "next", "data-means": name }));
  return part(
    "details",
    {},
    part("summary", {}, "Mark this sheet"),
    part(
      "fieldset",
      { disabled: link.status !== "joined" },
      ...headings.map((heading) => part("details", { key: heading, class: "folded" }, part("summary", {}, heading), under(heading))),
      under(undefined),
      part("div", { class: "keys five cells" }, ...cells.map((figure) => marker(unit, figure))),
      ...offers,
    ),
  );
}

/**
 * @param {number} unit
 * @param {string} field
 * @param {{text: string, was: string}} change
 */
async function mark(unit, field, change) {
  /** @type {{text: string, until?: Sheet | null}} */
  const shown = { text: change.text };
  marked.set(field, shown);
  link.onchange();
  await send({ do: "mark", unit, field, ...change });
  shown.until = sheet.value;
  if (link.refusal && marked.get(field) === shown) {
    marked.delete(field);
  }
}

function markWhatIsTyped() {
  if (openId === undefined || link.status !== "joined") {
    return;
  }
  for (const [field, change] of typed) {
    typed.delete(field);
    if (change.text !== change.was) {
      mark(openId, field, change);
    }
  }
}

/** @param {Figure} figure */
function textOf({ key, text }) {
  const shown = marked.get(key);
  return shown && (shown.until === undefined || shown.until === sheet.value) ? shown.text : text;
}

/**
 * @param {Unit} unit
 * @param {Figure} figure
 */
function marker(unit, figure) {
  const { key, label, choices = [] } = figure;
  const text = textOf(figure);
  if (choices.join() === "yes,no") {
    const tick = () => mark(unit.id, key, { text: text === "yes" ? "no" : "yes", was: text });
    return button(figure.cell ? `${figure.cell} ${figure.letter ?? ""}` : label, tick, {
      key,
      class: figure.cell ? "" : "tick",
      "aria-label": `${label} ${figure.letter ?? ""}`.trim(),
      "aria-pressed": text === "yes",
      "data-means": text,
    });
  }
  const oninput = (/** @type {Event} */ event) => typed.set(key, { text: valueOf(event), was: typed.get(key)?.was ?? text });
  // The page may be drawn again as the field is left, so the mark waits until that is done.
  const done = () => queueMicrotask(markWhatIsTyped);
  const handlers = { value: typed.get(key)?.text ?? text, oninput, onchange: done, onblur: done };
  const options = [...new Set([text, ...choices])].map((choice) => part("option", { key: choice, value: choice }, choice));
  const field = choices.length
    ? part("select", handlers, ...options)
    : part("input", { ...handlers, autocomplete: "off", enterkeyhint: "done", maxlength: 2000 });
  return part("label", { key, class: "field" }, part("span", {}, label), field);
}
