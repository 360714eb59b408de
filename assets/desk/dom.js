// Corpus text only ever enters the page as text nodes, through these functions.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export const el = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Replaces a node's children. A control that had the focus hands it to its successor.
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.focus;
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (focused) node.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  return node;
}

export function button(label, key, action, attributes = {}) {
  const onclick = (event) => {
    if (event.detail) event.currentTarget.blur(); // after a click, Space and Enter stay the desk's
    action();
  };
  const all = { type: "button", "aria-keyshortcuts": key || null, "data-focus": label, onclick, ...attributes };
  return el("button", all, key && el("kbd", { "aria-hidden": "true" }, key), label);
}

// A calibrated estimate is never certain, so it is never shown as 0% or 100%.
export function percent(share) {
  if (share == null) return "–";
  return share > 0.99 ? ">99%" : share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`;
}

// Quoted corpus text in a right-to-left script must not reorder the English around it.
export const isolated = (text) => text.replace(/“(.*?)”/g, "“\u2068$1\u2069”");

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
