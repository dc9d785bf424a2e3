// Draws the page by changing only what differs, which leaves the focus and the scroll alone.
// All text goes in as text, so nothing that a player has typed can become markup.

/**
 * @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Properties
 * @typedef {{tag: string, properties: Properties, children: Child[]}} Part
 * @typedef {Part | string | false | null | undefined} Child
 */

/** @type {WeakMap<Node, {name: string, properties: Properties}>} */
const drawn = new WeakMap();

/**
 * Describe an element. Give it a `key` if it may move among its neighbours.
 * @param {string} tag
 * @param {Properties} properties
 * @param {...Child} children
 * @returns {Part}
 */
export function part(tag, properties, ...children) {
  return { tag, properties, children };
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function draw(parent, children) {
  const focused = document.activeElement;
  drawChildren(parent, children);
  if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement) {
    focused.focus({ preventScroll: true }); // An element loses the focus when it is moved.
  }
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function drawChildren(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.name, node]));
  const wanted = children.flatMap((child, place) => (child ? [nodeFor(child, place, old)] : []));
  for (const node of old.values()) {
    node.remove();
  }
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) {
      next = next.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
}

/**
 * @param {Part | string} child
 * @param {number} place
 * @param {Map<string | undefined, ChildNode>} old The node that is used again is taken out of this.
 * @returns {ChildNode}
 */
function nodeFor(child, place, old) {
  const name = typeof child === "string" ? `text ${place}` : `${child.tag} ${child.properties.key ?? `#${place}`}`;
  const found = old.get(name);
  old.delete(name);
  if (typeof child === "string") {
    const text = found ?? document.createTextNode(child);
    if (text.textContent !== child) {
      text.textContent = child;
    }
    drawn.set(text, { name, properties: {} });
    return text;
  }
  const element = found instanceof HTMLElement ? found : document.createElement(child.tag);
  drawChildren(element, child.children);
  setProperties(element, drawn.get(element)?.properties ?? {}, child.properties);
  drawn.set(element, { name, properties: child.properties });
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Properties} before
 * @param {Properties} after
 */
function setProperties(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (name.startsWith("on") || name === "value") {
      if (Reflect.get(element, name) !== value) {
        Reflect.set(element, name, value ?? null);
      }
    } else if (name !== "key" && value !== before[name]) {
      setAttribute(element, name, value);
    }
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Properties[string]} value
 */
function setAttribute(element, name, value) {
  if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Properties} [properties]
 */
export function button(label, onclick, properties = {}) {
  return part("button", { type: "button", onclick, ...properties }, label);
}

/** @param {Event} event */
export function valueOf(event) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (event.target).value;
}
