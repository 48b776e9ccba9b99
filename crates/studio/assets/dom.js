// Builds elements. Strings always become text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */

/** @param {(Child | Child[])[]} children @returns {(Node | string)[]} */
const present = (children) => children.flat().flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Partial<HTMLElementTagNameMap[T]>} properties @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Record<string, string | number>} attributes @param {(Child | Child[])[]} children
 * @returns {SVGElementTagNameMap[T]}
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...present(children));
  return element;
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} label @param {() => unknown} onclick @param {string} className @returns {HTMLButtonElement} */
export function button(label, onclick, className = "") {
  return h("button", { type: "button", onclick, className }, label);
}

/** @param {string} label @param {boolean} selected @param {() => unknown} onclick @returns {HTMLButtonElement} */
export function tab(label, selected, onclick) {
  return h("button", { role: "tab", ariaSelected: String(selected), onclick }, label);
}

/** Shows a sentence across the top of the page. @param {string} text @param {Record<string, () => unknown>} choices */
export function notify(text, choices = {}) {
  const notice = byId("notice");
  const buttons = Object.entries({ ...choices, Close: () => {} }).map(([label, act]) =>
    button(label, () => {
      notice.hidden = true;
      return act();
    }),
  );
  fill(notice, h("p", {}, text), buttons);
  notice.hidden = false;
}

/**
 * Makes a job that never runs twice at once. Calls that come while it runs are served by one more run.
 * @param {() => Promise<unknown>} job @returns {() => Promise<void>}
 */
export function coalesced(job) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await job();
      }
    } finally {
      running = false;
    }
  };
}
