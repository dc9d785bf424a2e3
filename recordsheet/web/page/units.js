// The Units screen: every damage figure, own side first, and one unit's sheet.

/** @import {Figure, Sheet, Side, Unit, View} from "./types.js" */
import { damageFigure, darkness, inWords, sideColour, unitWithId } from "./cards.js";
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
/** @type {Set<string>} Marks wait their turn, so that none is lost, and a second tap on one of these does nothing. */
const onTheirWay = new Set();

export function openSheet() {
  return openId;
}

/** @param {number | undefined} id */
export function showSheet(id) {
  openId = id;
  sheet.forget();
  typed.clear();
  link.onchange();
}

/** @param {View} view */
export function unitsScreen(view) {
  const open = unitWithId(view, openId);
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
    part("h2", {}, side.name),
    part("p", { class: "soft" }, side.score),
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
      shown && reading(shown.figures),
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
  const offers = shown.buttons.map(({ name, label }) => button(label, () => press(() => name), { class: "next", "data-means": name }));
  return part(
    "details",
    {},
    part("summary", {}, "Mark this sheet"),
    part(
      "fieldset",
      { disabled: link.status !== "joined" },
      part("div", { class: "marks" }, ...figures.filter((figure) => !figure.cell).map((figure) => marker(unit, figure))),
      part("div", { class: "keys five cells" }, ...cells.map((figure) => marker(unit, figure))),
      ...offers,
    ),
  );
}

/**
 * @param {Unit} unit
 * @param {Figure} figure
 */
function marker(unit, figure) {
  const { key, label, text, choices = [] } = figure;
  const mark = async (/** @type {string} */ written) => {
    const name = `${unit.id} ${key} ${written}`;
    if (!onTheirWay.has(name)) {
      onTheirWay.add(name);
      await send({ do: "mark", unit: unit.id, field: key, text: written, was: typed.get(key)?.was ?? text });
      onTheirWay.delete(name);
      typed.delete(key);
    }
  };
  if (choices.join() === "yes,no") {
    return button(figure.cell ? `${figure.cell} ${figure.letter ?? ""}` : label, () => mark(text === "yes" ? "no" : "yes"), {
      key,
      class: figure.cell ? "" : "tick",
      "aria-label": `${label} ${figure.letter ?? ""}`.trim(),
      "aria-pressed": text === "yes",
      "data-means": text,
    });
  }
  const onchange = (/** @type {Event} */ event) => mark(valueOf(event));
  const oninput = (/** @type {Event} */ event) => typed.set(key, { text: valueOf(event), was: typed.get(key)?.was ?? text });
  const value = typed.get(key)?.text ?? text;
  const options = [...new Set([text, ...choices])].map((choice) => part("option", { key: choice, value: choice }, choice));
  const field = choices.length
    ? part("select", { value, oninput, onchange }, ...options)
    : part("input", { value, autocomplete: "off", enterkeyhint: "done", maxlength: 200, oninput, onchange });
  return part("label", { key, class: "field" }, part("span", {}, label), field);
}

/** @param {Figure[]} figures */
function reading(figures) {
  const crossed = figures.filter((figure) => figure.cell && figure.text === "yes").map((figure) => figure.cell);
  const lines = figures.filter((figure) => !figure.cell).map((figure) => `${figure.label}: ${figure.text || "blank"}`);
  if (figures.some((figure) => figure.cell)) {
    lines.push(`cells crossed off: ${crossed.join(", ") || "none"}`);
  }
  return part(
    "details",
    { key: "reading" },
    part("summary", {}, "Its figures as a list"),
    part("ul", { class: "figures" }, ...lines.map((line) => part("li", {}, line))),
  );
}
