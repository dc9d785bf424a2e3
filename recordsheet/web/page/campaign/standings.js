// The standings and the story so far, which are the same on every phone.

/** @import {CampaignView, Chapter, Mention, Rank} from "../types.js" */
import { darkness } from "../cards.js";
import { part } from "../dom.js";
import { address } from "../link.js";
import { roomForAPicture } from "./force.js";

const HEADS = [["#", "Place"], ["Player", "Player"], ["W", "Won"], ["D", "Drawn"], ["L", "Lost"], ["Byes", "Byes"], ["Obj.", "Objectives"], ["Points", "Points"]];

/** @param {CampaignView} view */
export function standingsScreen({ league, role, force, revision }) {
  const cell = (/** @type {string | number} */ figure) => part("td", {}, String(figure));
  const hasByes = league.ranks.some((rank) => rank.byes > 0);
  const row = (/** @type {Rank} */ { player, won, drawn, lost, byes, objectives, points }, /** @type {number} */ place) =>
    part("tr", { "aria-current": force !== null && player === role }, cell(place + 1), part("th", { scope: "row" }, player), ...[won, drawn, lost, ...(hasByes ? [byes] : []), objectives, points].map(cell));
  const heads = HEADS.filter(([text]) => hasByes || text !== "Byes").map(([text, label]) => part("th", { scope: "col", "aria-label": label }, text));
  const plot = address("plot.svg", { width: roomForAPicture(), dark: darkness.matches, at: revision });
  return [
    part("h2", { tabindex: -1 }, league.headline),
    part("small", {}, league.progress),
    part("table", { class: "ranks", "aria-label": "Standings" }, part("thead", {}, part("tr", {}, ...heads)), part("tbody", {}, ...league.ranks.map(row))),
    league.has_plot && part("img", { class: "plot", alt: "A plot of each player's points by round.", src: plot }),
    part("small", {}, league.how),
    part("div", {}, ...league.chapters.map(chapter)),
    roll("Veterans of note", league.veterans),
    roll("The roll of the dead", league.dead),
    league.more_dead > 0 && part("small", {}, `And ${league.more_dead} more.`),
  ];
}

/** @param {Chapter} round */
function chapter({ title, lines }) {
  const items = lines.map(([text, where]) => part("li", {}, part("span", {}, text, where && part("small", {}, where))));
  return part("section", { key: title }, part("h3", {}, title), part("ul", { class: "lines-of" }, ...items));
}

/**
 * @param {string} title
 * @param {Mention[]} mentions
 */
function roll(title, mentions) {
  const items = mentions.map(({ name, player, text }) => part("li", {}, part("span", {}, part("b", {}, name), part("small", {}, text)), part("span", { class: "soft" }, player)));
  return items.length > 0 && part("section", {}, part("h3", {}, title), part("ul", { class: "lines-of" }, ...items));
}
