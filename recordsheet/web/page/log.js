// The Log screen: the score, the briefing, and what has happened, the latest first.

/** @import {Button, Entry, Log, View} from "./types.js" */
import { resultCard, score } from "./cards.js";
import { button, part } from "./dom.js";
import { Fetched, link } from "./link.js";
import { press } from "./play.js";
import { showScreen } from "./screens.js";

/** @type {Fetched<Log>} */
const log = new Fetched();
/** The page of the log ends before the entry with this number, or with 0 at the latest. */
let before = 0;
let hasAskedForTheBriefing = false;

export function isBriefed() {
  return hasAskedForTheBriefing;
}

export function readBriefing() {
  hasAskedForTheBriefing = true;
  showScreen("Log");
}

export function logPage() {
  return before;
}

/** @param {number} number */
function turnTo(number) {
  before = number;
  link.onchange();
}

/** @param {View} view */
export function logScreen(view) {
  const shown = log.get("log", { before, at: `${view.overview.revision}.${view.overview.taken_back}` });
  const entries = shown?.entries ?? [];
  const earliest = entries.at(-1)?.number ?? 1;
  return [
    part(
      "div",
      { key: "log" },
      part("h2", { tabindex: -1 }, view.overview.title),
      score(view.overview.sides),
      shown && briefing(shown),
      shown?.rules && part("details", { key: "rules" }, part("summary", {}, "The game's rules"), part("p", { class: "lines" }, shown.rules)),
      givingUp(view),
      before > 0 && button("The latest entries", () => turnTo(0), { class: "next" }),
      part("ol", { class: "log", "aria-label": "The log, the latest first" }, ...entries.map(entry)),
      earliest > 1 && button("Earlier entries", () => turnTo(earliest), { class: "next" }),
    ),
  ];
}

/**
 * Giving up takes two taps in two places, so that no stray one loses the game.
 * @param {View} view
 */
export function givingUp({ give_up: offers }) {
  const offer = (/** @type {Button} */ { name, label }) =>
    button(label, () => press(() => name).then(() => showScreen("Play")), { class: "next", disabled: link.status !== "joined", "data-means": name });
  return (
    offers.length > 0 &&
    part(
      "details",
      { key: `give up ${offers.map(({ name }) => name)}` },
      part("summary", {}, "Give up…"),
      part("p", {}, "A side that gives up loses the game."),
      ...offers.map(offer),
    )
  );
}

/** @param {Log} shown */
function briefing(shown) {
  const secrets = shown.briefings.map(({ side, text, objectives }) =>
    part(
      "div",
      { class: "card" },
      part("h3", {}, side ? `The briefing of ${side}` : "The umpire's notes and timetable"),
      ...[text, ...objectives].map((words) => words && part("p", { class: "lines" }, words)),
    ),
  );
  return part(
    "details",
    { open: hasAskedForTheBriefing },
    part("summary", {}, "Briefing"),
    ...shown.story.map(({ heading, text }) => part("div", {}, part("h3", {}, heading), part("p", { class: "lines" }, text))),
    ...secrets,
    shown.has_picture && part("img", { class: "sheet", loading: "lazy", alt: "The table's set-up", src: "set-up.jpg" }),
    ...shown.terms.map((term) => part("p", {}, term)),
  );
}

/** @param {Entry} each */
function entry(each) {
  return part(
    "li",
    { key: `${each.number} ${each.text}` },
    part("small", {}, each.by ? `${each.when} · by ${each.by}` : each.when),
    each.result && resultCard(each.result),
    part("p", { class: each.tone }, each.text),
  );
}
