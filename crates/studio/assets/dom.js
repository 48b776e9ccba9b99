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

/** A message, with what it has between backticks set as code. @param {string} text @returns {(Node | string)[]} */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** @param {string} text @returns {HTMLElement} */
export const remark = (text) => h("p", { className: "remark" }, prose(text));

/**
 * Shows a sentence across the top of the page. It takes the place of the last on its topic. One that has none goes at the next edit.
 * @param {string} text @param {Record<string, () => unknown>} choices @param {string} topic
 */
export function notify(text, choices = {}, topic = "") {
  const buttons = Object.entries({ ...choices, Close: () => {} }).map(([label, act]) => button(label, () => (dismiss(topic), act())));
  dismiss(topic);
  byId("notices").append(h("div", { className: "notice", id: `notice-${topic}` }, h("p", {}, prose(text)), buttons));
}

/** @param {string} topic */
export function dismiss(topic = "") {
  document.getElementById(`notice-${topic}`)?.remove();
}

/** Opens a box over the page. It is taken away when it is closed. @param {string} title @param {(Child | Child[])[]} children @returns {HTMLDialogElement} */
export function dialog(title, ...children) {
  const close = button("Close", () => box.close(), "quiet");
  const box = h("dialog", { ariaLabel: title, onclose: () => box.remove() }, h("div", { className: "heading" }, h("h2", {}, title), close), ...children);
  document.body.append(box);
  box.showModal();
  return box;
}

/** Asks a question in a box. The first answer is the one to be preferred. @param {string} title @param {string} text @param {string[]} answers @returns {Promise<string>} It is empty if none is given. */
export function choose(title, text, answers) {
  const buttons = answers.map((answer, at) => button(answer, () => box.close(answer), at === 0 ? "primary" : ""));
  const box = dialog(title, h("p", {}, prose(text)), h("div", { className: "actions" }, buttons));
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));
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
