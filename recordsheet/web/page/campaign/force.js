// A player's own screens: his force, one of its units, the recruits and his accounts.

/** @import {CampaignView, Force, Learner, Offer, Sheet, Veteran} from "../types.js" */
import { darkness, reading, warnings } from "../cards.js";
import { button, part } from "../dom.js";
import { Fetched, address } from "../link.js";
import { offerList } from "./offers.js";

/** @type {Fetched<Sheet>} */
const sheet = new Fetched();
let sheetOf = 0;
/** @type {Fetched<Offer[]>} */
const recruits = new Fetched();

export function roomForAPicture() {
  return Math.max(300, Math.min(760, window.innerWidth - 24));
}

/**
 * @param {string} title
 * @param {Force} force
 */
function topLine(title, force) {
  const funds = part("p", { class: force.is_overspent ? "funds bad" : "funds" }, part("span", { class: "soft" }, "Funds "), force.funds);
  return part("div", { class: "top-line" }, part("h2", { tabindex: -1 }, title), funds);
}

/** @param {Veteran} unit */
function pills({ troubles, jobs, learners }) {
  const wants = [...jobs.map((job) => job.name), ...(learners.some((each) => each.can_afford) ? ["Can advance"] : [])];
  return part(
    "span",
    { class: "pills" },
    ...troubles.map((trouble) => part("span", { class: `pill ${trouble.tone}` }, trouble.text)),
    ...wants.map((text) => part("span", { class: "pill wants" }, text)),
  );
}

/** @param {Force} force */
export function forceScreen(force) {
  const line = (/** @type {Veteran} */ unit) =>
    part(
      "button",
      { key: unit.id, type: "button", class: "unit", onclick: () => (location.hash = `Force/${unit.id}`) },
      part("span", {}, part("b", {}, unit.name), part("small", {}, unit.record), pills(unit)),
      unit.has_figure && part("img", { class: "figure", loading: "lazy", alt: "", src: address("figure.svg", { unit: unit.id, dark: darkness.matches, stamp: unit.stamp }) }),
    );
  return [
    topLine(force.title, force),
    part("small", {}, force.units.length > 0 ? `Worth ${force.price}, with damage allowed for` : "You have no units yet. Recruit some."),
    force.next_battle && part("p", { class: "next-battle" }, force.next_battle),
    warnings(force.warnings),
    force.salvage.length > 0 && part("section", {}, part("h3", {}, "Wrecks to salvage"), offerList("Wrecks", force.salvage), part("h3", {}, "Units")),
    part("div", { class: "roster" }, ...force.units.map(line)),
  ];
}

/** @param {Learner} learner */
function lessons({ name, experience, can_afford, advances }) {
  const summary = part("summary", {}, part("b", {}, name), " ", part("span", { class: can_afford ? "good" : "soft" }, experience));
  return part("details", { key: name, class: "learner" }, summary, offerList(`Advances for ${name}`, advances, true));
}

/**
 * @param {Force} force
 * @param {Veteran} unit
 */
export function unitScreen(force, unit) {
  if (unit.id !== sheetOf) {
    sheetOf = unit.id;
    sheet.forget();
  }
  const query = { unit: unit.id, width: roomForAPicture(), stamp: unit.stamp };
  const shown = sheet.get("sheet", query);
  const battles = part("ul", { class: "lines-of" }, ...unit.battles.map((text) => part("li", {}, part("span", {}, text))));
  return [
    button("‹ All units", () => (location.hash = "Force"), { class: "link" }),
    topLine(unit.name, force),
    part("small", {}, unit.price),
    unit.jobs.length > 0 && part("section", {}, part("h3", {}, "Refit"), offerList("Refit", unit.jobs)),
    unit.learners.length > 0 && part("section", {}, part("h3", {}, "Advances"), ...unit.learners.map(lessons)),
    part("img", {
      class: "sheet",
      width: shown ? Math.ceil(shown.width) : undefined,
      height: shown ? Math.ceil(shown.height) : undefined,
      alt: `The sheet of ${unit.name}. Its figures are listed below.`,
      src: address("sheet.svg", { ...query, dark: darkness.matches }),
    }),
    unit.battles.length > 0 && part("details", {}, part("summary", {}, "Its battles as a list"), battles),
    shown && reading(shown.figures),
  ];
}

/**
 * @param {CampaignView} view
 * @param {Force} force
 */
export function recruitScreen(view, force) {
  const offers = recruits.get("recruits", { at: view.revision });
  return [
    topLine("Recruit", force),
    offers?.length === 0 && part("p", {}, "The laptop's library has no designs for this game."),
    offers ? offerList("Recruits", offers) : part("p", { role: "status" }, "Fetching the library…"),
  ];
}

/** @param {Force} force */
export function fundsScreen(force) {
  const lines = force.accounts.map(({ text, working, amount, balance }) =>
    part("li", {}, part("span", {}, text, part("small", {}, working)), part("span", {}, part("b", {}, amount), part("small", {}, `leaves ${balance}`))),
  );
  return [
    topLine("Accounts", force),
    part("ul", { class: "lines-of" }, ...lines),
    part("small", {}, `${lines.length > 0 ? "" : "Nothing has been earned or spent yet. "}Funds and experience are Recordsheet's own rules, at your club's rates.`),
  ];
}
