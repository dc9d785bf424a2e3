// Lets a tap count only on what the player had time to see before it began.
// The second half of a double tap would otherwise answer the next question, or press whatever has taken a button's place.

const SETTLING_MS = 300;
// A click that comes later than this after a finger has lifted is a key's, or a screen reader's.
const CLICK_FOLLOWS_MS = 500;
const BUTTONS = "main button, .notices button";

/** @typedef {{meaning: string, box: DOMRect}} Shown */

/** @type {WeakMap<Element, number>} When each target came to mean what it now does. */
const shownAt = new WeakMap();
/** @type {{target: Element, box: DOMRect, at: number}[]} The places that targets have lately left. */
let vacated = [];
let finger = { down: -Infinity, up: -Infinity };

/**
 * The keys of a roll are one target, marked `data-keypad`, so that its dice can be tapped as fast as the player likes.
 * @param {Element} button
 */
function targetOf(button) {
  return button.closest("[data-keypad]") ?? button;
}

/**
 * A target means its words, and the `data-means` of itself and of all that it is inside.
 * @param {Element} target
 */
function meaningOf(target) {
  const words = [target.matches("[data-keypad]") ? "" : target.textContent];
  for (let each = /** @type {Element | null} */ (target); each; each = each.parentElement) {
    words.push(each.getAttribute("data-means") ?? "");
  }
  return JSON.stringify(words);
}

/** @returns {Map<Element, Shown>} */
function survey() {
  const targets = new Set([...document.querySelectorAll(BUTTONS)].map(targetOf));
  return new Map([...targets].map((target) => [target, { meaning: meaningOf(target), box: target.getBoundingClientRect() }]));
}

/**
 * Change the page, and note which targets have come, gone, moved or changed their meaning.
 * @param {() => void} change
 */
export function changeThePage(change) {
  const before = survey();
  change();
  const after = survey();
  const at = performance.now();
  const oldestOfUse = finger.down > finger.up ? finger.down : at - CLICK_FOLLOWS_MS;
  vacated = vacated.filter((place) => place.at > oldestOfUse - SETTLING_MS);
  for (const [target, { meaning }] of after) {
    if (before.get(target)?.meaning !== meaning) {
      shownAt.set(target, at);
    }
  }
  for (const [target, { box }] of before) {
    const now = after.get(target)?.box;
    if (now?.x !== box.x || now.y !== box.y) {
      vacated.push({ target, box, at });
    }
  }
}

/**
 * @param {MouseEvent} click
 * @param {Element} target
 */
function isTooSoon(click, target) {
  const isByFinger = click.timeStamp - finger.up < CLICK_FOLLOWS_MS && click.detail > 0;
  const seenBy = (isByFinger ? finger.down : click.timeStamp) - SETTLING_MS;
  const isUnderTheFinger = (/** @type {DOMRect} */ box) =>
    isByFinger && box.left <= click.x && click.x < box.right && box.top <= click.y && click.y < box.bottom;
  return (
    (shownAt.get(target) ?? -Infinity) > seenBy ||
    vacated.some((place) => place.at > seenBy && place.target !== target && isUnderTheFinger(place.box))
  );
}

/** @param {MouseEvent} click */
function judge(click) {
  const button = click.target instanceof Element ? click.target.closest("button") : null;
  if (button?.matches(BUTTONS) && isTooSoon(click, targetOf(button))) {
    click.preventDefault();
    click.stopPropagation();
  } else if (button && document.activeElement instanceof HTMLInputElement) {
    document.activeElement.blur(); // Some phones leave the focus in a field, whose typing would then never be sent.
  }
}

export function watchTaps() {
  document.addEventListener("pointerdown", (event) => (finger = { down: event.timeStamp, up: -Infinity }), true);
  for (const kind of ["pointerup", "pointercancel"]) {
    document.addEventListener(kind, (event) => (finger.up = event.timeStamp), true);
  }
  document.addEventListener("click", judge, true);
}
