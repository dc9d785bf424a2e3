// The small things that several screens show: dice that have fallen, result cards, and a unit at a glance.

/** @import {Face, Result, Side, Throw, Unit, View} from "./types.js" */
import { part } from "./dom.js";
import { address } from "./link.js";

export const darkness = matchMedia("(prefers-color-scheme: dark)");
const SIDE_COLOURS = 6;

/** @param {number} place */
export function sideColour(place) {
  return `side-${place % SIDE_COLOURS}`;
}

/** @param {Face} face */
function fallenDie(face) {
  const die = part("b", { class: `die ${face.colour ?? ""}` }, `${face.text} `);
  return face.label ? part("span", {}, die, part("small", {}, `${face.label} ${face.hit ? "hit" : "miss"} `)) : die;
}

/** @param {Throw[]} rolls */
export function thrownDice(rolls) {
  const roll = (/** @type {Throw} */ { faces, outcome }) =>
    part(
      "li",
      {},
      part("span", { class: "faces" }, ...faces.map(fallenDie)),
      part("small", {}, outcome),
    );
  return rolls.length > 0 && part("ul", { class: "thrown", "aria-label": "Dice thrown" }, ...rolls.map(roll));
}

/** @param {Result} result */
export function resultCard(result) {
  const jobs = result.on_the_table ?? [];
  return part(
    "div",
    { class: `card result ${result.weight ?? ""}` },
    part("p", { class: "headline" }, result.headline),
    result.detail && part("p", {}, result.detail),
    thrownDice(result.dice ?? []),
    result.sums && part("p", {}, part("small", {}, result.sums.join(" "))),
    jobs.length > 0 && part("p", { class: "jobs" }, part("b", {}, "On the table: "), `${jobs.join(". ")}.`),
  );
}

/** @param {Side[]} sides */
export function score(sides) {
  const standing = (/** @type {Side} */ side) =>
    part(
      "li",
      { key: side.name },
      part("b", { class: `name ${sideColour(side.colour)}` }, side.name),
      part("span", {}, side.score),
      part("small", { class: side.phones ? "good" : "" }, side.phones === 0 ? "phone asleep" : `${side.phones ?? "no"} ${side.phones === 1 ? "phone" : "phones"} joined`),
    );
  return part("ul", { class: "score", "aria-label": "The score" }, ...sides.map(standing));
}

/** @param {string[]} sentences */
export function warnings(sentences) {
  return part("div", { class: "warnings" }, ...sentences.map((text) => part("p", { class: "caution" }, text)));
}

/**
 * @param {View} view
 * @param {number | undefined} id
 */
export function unitWithId(view, id) {
  for (const side of view.overview.sides) {
    const unit = side.units.find((each) => each.id === id);
    if (unit) {
      return { unit, side };
    }
  }
  return null;
}

/** @param {Unit} unit */
export function inWords(unit) {
  return [unit.status, ...(unit.troubles ?? []).map((trouble) => trouble.text)].filter(Boolean).join(" · ");
}

/** @param {Unit} unit */
export function damageFigure(unit) {
  const src = address("figure.svg", { unit: unit.id, dark: darkness.matches, stamp: unit.figure ?? "" });
  // `loading` comes first, or the picture is fetched before it is in view.
  return unit.figure ? part("img", { class: "figure", loading: "lazy", alt: "", src }) : null;
}
