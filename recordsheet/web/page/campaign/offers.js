// What can be bought. One tap shows an offer's working and any warning, and a second takes it.

/** @import {Force, Offer} from "../types.js" */
import { button, part } from "../dom.js";
import { link, play } from "../link.js";

let openKey = "";
/** The entry of what has just been bought on this screen. */
let justBought = 0;

export function closeOffer() {
  openKey = "";
  justBought = 0;
  link.onchange();
}

/** @param {Offer} offer */
async function take({ key, cost, warning }) {
  await play({ do: "buy", offer: key, cost, warning });
  if (!link.isBusy && !link.refusal) {
    openKey = "";
    justBought = -1;
  }
}

/**
 * @param {string} label
 * @param {Offer[]} offers
 * @param {boolean} showsWorking An advance is chosen by what it does, so that is shown before it is opened.
 */
export function offerList(label, offers, showsWorking = false) {
  const line = (/** @type {Offer} */ offer) => {
    const isOpen = offer.key === openKey;
    const toggle = () => {
      openKey = isOpen ? "" : offer.key;
      link.onchange();
      requestAnimationFrame(() => document.querySelector(".offers .open")?.scrollIntoView({ block: "nearest" }));
    };
    const name = part("span", {}, part("b", {}, offer.name), showsWorking && part("small", {}, offer.working));
    const price = part("span", { class: offer.warning ? "price warning" : offer.cost < 0 ? "price good" : "price" }, offer.price);
    const go = button(offer.go, () => take(offer), { class: "primary", disabled: link.status !== "joined", "data-means": offer.price + offer.warning });
    return part(
      "li",
      { key: offer.key, class: isOpen ? "open" : "" },
      part("button", { type: "button", onclick: toggle, "aria-expanded": isOpen }, name, price),
      isOpen &&
        part(
          "div",
          { class: "terms" },
          !showsWorking && part("p", { class: "soft" }, offer.working),
          offer.warning && part("p", { class: "caution" }, offer.warning),
          part("div", { class: "buttons" }, button("Leave it", toggle), go),
        ),
    );
  };
  return part("ul", { class: "offers", "aria-label": label }, ...offers.map(line));
}

/**
 * Offer to undo the last purchase, if it has just been made here.
 * @param {Force} force
 * @param {boolean} always
 */
export function lastPurchase({ last_purchase: last }, always) {
  if (justBought < 0) {
    justBought = last?.entry ?? 0;
  }
  if (!last || !(always || last.entry === justBought)) {
    return null;
  }
  const undo = button("Undo", () => play({ do: "refund", entry: last.entry }), { disabled: link.status !== "joined" });
  return part("div", { key: last.entry, class: "notice fresh", role: "status" }, part("p", {}, last.text), undo);
}
