// Labelled fields, each tied to one property of an object.

import { button, h } from "./dom.js";

function write(object, name, value, changed) {
  if (value === undefined) delete object[name];
  else object[name] = value;
  changed?.(value);
}

const labelled = (label, control, wide) => h("label", { class: wide ? "field wide" : "field" }, label, control);

export function text(label, object, name, changed, { wide, rows, ...attributes } = {}) {
  const onchange = () => write(object, name, control.value.trim() || undefined, changed);
  const control = h(rows ? "textarea" : "input", {
    name,
    rows,
    onchange,
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
  control.value = object[name] ?? "";
  return labelled(label, control, wide);
}

export function number(label, object, name, changed, attributes) {
  const onchange = () =>
    write(object, name, Number.isFinite(control.valueAsNumber) ? control.valueAsNumber : undefined, changed);
  const control = h("input", { name, type: "number", step: "any", value: object[name], onchange, ...attributes });
  return labelled(label, control);
}

/** `options` are pairs of a value and its label. The value undefined leaves the property out. */
export function choice(label, object, name, options, changed, { wide } = {}) {
  const onchange = () => write(object, name, options[control.selectedIndex][0], changed);
  const control = h(
    "select",
    { name, onchange },
    options.map(([value, words]) => h("option", { value: value ?? "", selected: value === object[name] }, words)),
  );
  return labelled(label, control, wide);
}

export function tick(label, object, name, changed) {
  const onchange = (event) => write(object, name, event.target.checked || undefined, changed);
  return h(
    "label",
    { class: "tick" },
    h("input", { name, type: "checkbox", checked: Boolean(object[name]), onchange }),
    label,
  );
}

/** A box for each of `options`, which may have a tip as well as a label; the property is the list of those that are ticked. */
export function ticks(label, object, name, options, changed) {
  const box = ([value, words, title]) => {
    const onchange = (event) => {
      const list = [
        ...(object[name] ?? []).filter((other) => other !== value),
        ...(event.target.checked ? [value] : []),
      ];
      write(object, name, list.length ? list : undefined, changed);
    };
    return h(
      "label",
      { class: "tick", title },
      h("input", { name, type: "checkbox", checked: object[name]?.includes(value), onchange }),
      words,
    );
  };
  return h(
    "div",
    { role: "group", "aria-label": label },
    h("p", { class: "faint" }, label),
    h("div", { class: "row" }, options.map(box)),
  );
}

export function picker(label, accept, use) {
  const onchange = () => {
    use(input.files[0]);
    // The same file may be picked again once it has been put right.
    input.value = "";
  };
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  return [button(label, () => input.click()), input];
}

export const fields = (...children) => h("div", { class: "fields" }, children);

const CONTROLS = "button, input, select, textarea, summary, a";

const nameOf = (control) =>
  control.getAttribute("aria-label") ??
    control.textContent + (control.name ?? "") + (control.type === "radio" ? control.value : "");

/**
 * Rebuild part of a page, and leave the keyboard where it was. Where the controls come and go, `otherwise` gives the
 * place for it if its control has gone: by position alone, one more Enter could press Undo.
 */
export function keepingFocus(element, rebuild, otherwise) {
  const focused = document.activeElement;
  const [inside, index] = [element.contains(focused), [...element.querySelectorAll(CONTROLS)].indexOf(focused)];
  const caret = focused.selectionStart;
  rebuild();
  if (!inside) return;
  const controls = [...element.querySelectorAll(CONTROLS)];
  const usable = (control) => !control.disabled && control.checkVisibility?.() !== false;
  const next = otherwise
    ? controls.find((control) => usable(control) && nameOf(control) === nameOf(focused)) ?? otherwise()
    : index >= 0 && (controls.slice(index).find(usable) ?? controls.findLast(usable));
  if (!next) return;
  next.focus({ preventScroll: true });
  if (caret != null && next.selectionStart != null) next.setSelectionRange(caret, focused.selectionEnd);
}

let pressed = false;
document.addEventListener("pointerdown", () => (pressed = true), true);
for (const end of ["pointerup", "pointercancel", "change"]) {
  // A drop-down list swallows the release of the press that opened it.
  document.addEventListener(end, (event) => (pressed &&= end === "change" && !event.target.matches("select")), true);
}

/** A field changes as it is left. Rebuilding its form at once would lose the click or the Tab that left it. */
export function whenIdle(rebuild) {
  setTimeout(() => (pressed ? whenIdle(rebuild) : rebuild()), 20);
}
