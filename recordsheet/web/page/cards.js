// The small things that several screens show: dice that have fallen, result cards, and a unit at a glance.

/** @import {Closing, Face, Figure, Result, Side, Throw, Unit, View} from "./types.js" */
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
  return part(
    "div",
    { class: `card result ${result.weight ?? ""}` },
    part("p", { class: "headline" }, result.headline),
    result.detail && part("p", {}, result.detail),
    thrownDice(result.dice ?? []),
    result.sums && part("p", {}, part("small", {}, result.sums.join(" "))),
    onTheTable(result),
  );
}

/**
 * Tell a result without its dice, where there is no room for its card.
 * @param {Result} result
 */
export function resultInBrief(result) {
  return part("div", { class: "brief" }, part("b", {}, result.headline), result.detail && part("p", {}, result.detail), onTheTable(result));
}

/** @param {Result} result */
function onTheTable({ on_the_table: jobs = [] }) {
  return jobs.length > 0 && part("p", { class: "jobs" }, part("b", {}, "On the table: "), `${jobs.join(". ")}.`);
}

/** @param {Side} side */
export function sideScore({ score: inPublic, lead, secret_points: secret }) {
  return [
    part("span", {}, inPublic),
    lead && part("span", { class: "lead" }, `In the lead, ${lead}`),
    secret && part("span", { class: "secret" }, `Unseen by other sides: ${secret}, added at the end`),
  ];
}

/** @param {Side[]} sides */
export function score(sides) {
  const standing = (/** @type {Side} */ side) =>
    part(
      "li",
      { key: side.name },
      part("b", { class: `name ${sideColour(side.colour)}` }, side.team ? `${side.name} · ${side.team}` : side.name),
      ...sideScore(side),
      part("small", { class: side.phones ? "good" : "" }, side.solo ? `Recordsheet, ${side.solo}` : side.phones === 0 ? "phone asleep" : `${side.phones ?? "no"} ${side.phones === 1 ? "phone" : "phones"} joined`),
    );
  return part("ul", { class: "score", "aria-label": "The score" }, ...sides.map(standing));
}

/** @param {Closing} closing */
export function closingSummary({ headline, why, sides, other_secrets, teams }) {
  const lines = (/** @type {string[]} */ texts) => texts.map((text) => part("p", { class: "lines" }, text));
  return part(
    "section",
    { key: "closing", class: "closing", "aria-label": "How the game ended" },
    part("h2", { class: "waiting", tabindex: -1 }, headline),
    part("p", {}, why),
    ...lines(teams),
    ...sides.map(({ name, score: points, secrets }) => part("div", { class: "card" }, part("h3", {}, name), ...lines([points, ...secrets]))),
    ...lines(other_secrets),
  );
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

/** @param {Figure[]} figures */
export function reading(figures) {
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
