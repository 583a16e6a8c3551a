// Lay a photo of the real table under the board. The photo never leaves the browser.

import { button, h, put, s } from "./dom.js";
import { fields, number } from "./fields.js";
import { flatten, isConvex } from "./perspective.js";
import { t } from "./words.js";

const LONGEST_PIXELS = 2400;

const urlOf = async (canvas) =>
  URL.createObjectURL(await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9)));

async function read(file) {
  const image = await createImageBitmap(file).catch(() =>
    Promise.reject({ message: t("This browser cannot read that picture.") })
  );
  const scale = Math.min(1, LONGEST_PIXELS / Math.max(image.width, image.height));
  const canvas = h("canvas", { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function cornerPicker(href, { width, height }, corners) {
  const [outline, radius] = [s("polygon"), Math.max(width, height) / 36];
  const clamp = (value, most) => Math.max(0, Math.min(most, value));
  const handle = (_, index) => {
    const move = (x, y) => {
      corners[index] = [clamp(x, width), clamp(y, height)];
      element.setAttribute("transform", `translate(${corners[index].join(" ")})`);
      outline.setAttribute("points", corners.join(" "));
    };
    const onpointermove = (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picker.getScreenCTM().inverse());
      move(x, y);
    };
    const onkeydown = (event) => {
      const [dx, dy] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
      if (dx === undefined) return;
      event.preventDefault();
      const step = (event.shiftKey ? 1 : 0.1) * radius;
      move(corners[index][0] + dx * step, corners[index][1] + dy * step);
    };
    const onpointerdown = (event) => element.setPointerCapture(event.pointerId);
    const label = t("Corner {number}", { number: index + 1 });
    const element = s(
      "g",
      { tabindex: 0, role: "button", "aria-label": label, onpointerdown, onpointermove, onkeydown },
      s("circle", { class: "grip", r: radius * 2.4 }),
      s("circle", { r: radius }),
      s("text", { y: radius * 0.38, "font-size": radius * 1.1 }, String(index + 1)),
    );
    move(...corners[index]);
    return element;
  };
  const picker = s(
    "svg",
    { class: "corners", viewBox: `0 0 ${width} ${height}` },
    s("image", { href, width, height }),
    outline,
    corners.map(handle),
  );
  return picker;
}

/** Ask for four corners and their real size. Resolves to the photo's box on the board, or to null if cancelled. */
export async function squareUp(file, draft, board) {
  const canvas = await read(file);
  const { width, height } = canvas;
  const corners = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]].map(([x, y]) => [x * width, y * height]);
  const size = draft.scenario.units === "cm" ? { across: 60, deep: 45 } : { across: 24, deep: 18 };
  const units = draft.scenario.units === "cm" ? t("Centimetres") : t("Inches");
  const [alert, href, range] = [h("p", { class: "alert", role: "alert" }), await urlOf(canvas), {
    min: 1,
    max: 500,
    required: true,
  }];
  const onsubmit = (event) => {
    if (isConvex(corners)) return;
    event.preventDefault();
    put(alert, t("The corners must go clockwise, without crossing."));
  };
  const dialog = h(
    "dialog",
    { "aria-label": t("Trace a photo") },
    h(
      "form",
      { class: "stack", method: "dialog", onsubmit },
      h(
        "p",
        {},
        t("Drag the numbers onto the corners of any rectangle on the table whose size you know: 1 far left, then clockwise."),
      ),
      cornerPicker(href, canvas, corners),
      alert,
      fields(
        number(`1 – 2 (${units})`, size, "across", null, range),
        number(`2 – 3 (${units})`, size, "deep", null, range),
        h("button", { class: "main", value: "use" }, t("Use the photo")),
        button(t("Cancel"), () => dialog.close()),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  dialog.remove();
  URL.revokeObjectURL(href);
  if (dialog.returnValue !== "use") return null;

  const pixels = LONGEST_PIXELS / Math.max(size.across, size.deep);
  const flat = h("canvas", { width: Math.ceil(size.across * pixels), height: Math.ceil(size.deep * pixels) });
  const source = canvas.getContext("2d").getImageData(0, 0, width, height);
  flat.getContext("2d").putImageData(flatten(source, corners, flat.width, flat.height), 0, 0);
  // Corner 4, near left, is the scenario's origin.
  const box = [0, -size.deep * draft.unit, size.across * draft.unit, size.deep * draft.unit];
  put(
    board.under,
    s("image", {
      href: await urlOf(flat),
      x: box[0],
      y: box[1],
      width: box[2],
      height: box[3],
      preserveAspectRatio: "none",
    }),
  );
  board.element.classList.add("photo");
  return box;
}
