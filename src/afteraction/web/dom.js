// Everything is built from nodes and never from markup, so that users' text stays text.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replace an element's children, skipping those that are false, null or empty. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const s = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Build a shape that the engine sent: [tag, attributes, children], or text. */
export const build = (shape) => (typeof shape === "string" ? shape : s(shape[0], shape[1], shape[2].map(build)));

export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

export const icon = (path) =>
  s("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, s("path", { d: path }));

export const iconButton = (path, label, onclick) => button(icon(path), onclick, { "aria-label": label, title: label });

/** Storage can be switched off, or full; the page then forgets and works on. */
export function recall(key, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(`afteraction.${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value, place = "localStorage") {
  try {
    window[place].setItem(`afteraction.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const fragment = (name) => new URLSearchParams(location.hash.slice(1)).get(name);
