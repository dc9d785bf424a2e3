// Puts a campaign's page together. The screen is named in the address, so the browser's Back and a reload keep to it.

/** @import {CampaignView, Force} from "../types.js" */
import { button, draw, part } from "../dom.js";
import { app, arrive, frame, linkNotices, linkStatus, start } from "../frame.js";
import { link } from "../link.js";
import { forceScreen, fundsScreen, recruitScreen, unitScreen } from "./force.js";
import { closeOffer, lastPurchase } from "./offers.js";
import { standingsScreen } from "./standings.js";

const TABS = ["Force", "Recruit", "Funds", "Standings"];
let showing = "";
/** @type {Map<string, number>} */
const scrolls = new Map();

function campaign() {
  return /** @type {CampaignView | null} */ (/** @type {unknown} */ (link.view));
}

function place() {
  const [name, unit] = location.hash.slice(1).split("/");
  return { tab: campaign()?.force ? (TABS.find((tab) => tab === name) ?? "Force") : "Standings", unit: Number(unit) };
}

/**
 * @param {CampaignView} view
 * @param {Force} force
 */
function ownScreen(view, force) {
  const { tab, unit: id } = place();
  const unit = force.units.find((each) => each.id === id);
  if (tab === "Force") {
    return unit ? unitScreen(force, unit) : forceScreen(force);
  }
  return tab === "Recruit" ? recruitScreen(view, force) : fundsScreen(force);
}

function drawView() {
  const view = /** @type {CampaignView} */ (campaign());
  const own = place().tab === "Standings" ? null : view.force;
  const [was, now] = [showing, JSON.stringify(place())];
  scrolls.set(was, app.querySelector("main")?.scrollTop ?? 0);
  showing = now;
  document.title = `${view.role} · ${view.league.title}`;
  const screen = own ? ownScreen(view, own) : standingsScreen(view);
  draw(app, [
    part("header", {}, part("h1", {}, view.role), part("p", { class: "title" }, view.league.title), linkStatus()),
    part("main", { "aria-busy": link.isBusy, "data-means": now }, part("div", { key: now }, ...screen)),
    part("div", { class: "notices" }, ...linkNotices(view.trouble), own && lastPurchase(own, place().tab === "Funds")),
    navigation(),
    part("p", { class: "unseen", "aria-live": "polite" }, view.force && `Funds: ${view.force.funds}`),
  ]);
  if (now !== was) {
    arrive(place().unit ? 0 : (scrolls.get(now) ?? 0));
  }
}

function navigation() {
  const tab = (/** @type {string} */ name) => button(name, () => (location.hash = name), { "aria-current": name === place().tab ? "page" : undefined });
  return campaign()?.force && part("nav", { "aria-label": "Screens" }, ...TABS.map(tab));
}

window.addEventListener("hashchange", () => {
  link.refusal = link.status === "refused" ? link.refusal : "";
  closeOffer();
});
frame({ subject: "campaign", drawView, navigation });
start();
