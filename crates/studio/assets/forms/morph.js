// Brings elements up to date in place, so that focus, typing, an open list and a press that has begun all outlast a redraw.
// An element that is kept takes the new one's handlers, so a handler must find its element in its event.

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "onkeydown"]);

/** Controls that have been typed in since they last gave their value. @type {WeakSet<Element>} */
export const typedIn = new WeakSet();
/** How many of each control's gestures are under way. @type {WeakMap<Element, number>} */
export const underWay = new WeakMap();

/** Tells an element from others of its sort, where their order does not. @template {HTMLElement} T @param {string} key @param {T} element @returns {T} */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/** @template T, K @param {T[]} items @param {(item: T) => K} keyOf @returns {Map<K, T[]>} */
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** @param {Node} node */
const sortOf = (node) => (node instanceof HTMLElement ? [node.nodeName, node.classList[0], node.getAttribute("type"), node.dataset.key].join() : node.nodeName);

/** @param {Element} parent @param {Node[]} wanted */
export function morph(parent, wanted) {
  const spare = grouped([...parent.childNodes], sortOf);
  const nodes = wanted.map((node) => {
    const old = spare.get(sortOf(node))?.shift();
    if (old instanceof HTMLElement && node instanceof HTMLElement) update(old, node);
    else if (old) old.nodeValue = node.nodeValue;
    return old ?? node;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  nodes.forEach((node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

/** @param {HTMLElement} old @param {HTMLElement} wanted */
function update(old, wanted) {
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (name === "style") old.style.cssText = wanted.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  for (const handler of HANDLERS) Object.assign(old, { [handler]: wanted[handler] });
  const [from, to] = /** @type {[HTMLInputElement, HTMLInputElement]} */ ([wanted, old]);
  const isHeld = underWay.get(old.closest("[role=radiogroup]") ?? old) || (typedIn.has(old) && old === document.activeElement);
  const { value, checked } = isHeld ? to : from;
  morph(old, [...wanted.childNodes]);
  if (!old.matches("input, select, textarea")) return;
  if (to.value !== value) to.value = value;
  if (old instanceof HTMLInputElement) old.checked = checked;
}
