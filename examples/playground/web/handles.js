// The handles as buttons over the picture, so that a pointer and the keyboard reach the same ones.

import { NAMES } from "./body.js";
import { find, html } from "./dom.js";
import { Gizmo } from "./gizmo.js";
import { arrowOf } from "./input.js";

/** @typedef {import("./pair.js").Pair} Pair */
/** @typedef {{ pair: Pair, index: number, handle: Handle }} Grip */

const layers = NAMES.map((name) => find(`handles-${name}`, HTMLElement));
/** @type {WeakMap<EventTarget, Grip>} */
const grips = new WeakMap();

/** A button outlives each drawing, or it would lose the focus. @param {Pair} pair */
export function showHandles(pair) {
  for (const [index, layer] of layers.entries()) {
    const gizmo = new Gizmo(pair, index);
    const handles = index === pair.selected ? gizmo.handles() : [gizmo.move()];
    const stale = new Map([...layer.children].map((old) => [grips.get(old)?.handle.id, old]));
    /** @type {Element | undefined} */
    let previous;
    for (const handle of handles) {
      const button = stale.get(handle.id) ?? newButton(handle);
      if (!stale.delete(handle.id)) {
        if (previous) previous.after(button);
        else layer.prepend(button);
      }
      if (button instanceof HTMLElement) button.style.translate = `${handle.at.join("px ")}px`;
      grips.set(button, { pair, index, handle });
      previous = button;
    }
    for (const button of stale.values()) button.remove();
  }
}

/** Starts to drag a handle, if `target` is one. @type {(target: EventTarget) => Drag | undefined} */
export function grabHandle(target) {
  const grip = grips.get(target);
  return grip && ((offset) => grip.pair.edit(grip.index, grip.handle.drag(offset)));
}

/** @param {Handle} handle */
function newButton({ id, label, symbol = "" }) {
  const look = `handle ${id.split(" ")[0]}`;
  const button = html("button", { class: look, "aria-label": label, title: label }, symbol);
  button.addEventListener("focus", () => {
    const grip = grips.get(button);
    if (grip && grip.pair.selected !== grip.index) grip.pair.select(grip.index);
  });
  button.addEventListener("dblclick", () => remove(button));
  button.addEventListener("keydown", (event) => {
    if (event.key === "Delete" || event.key === "Backspace") remove(button);
    const [grip, offset] = [grips.get(button), arrowOf(event)];
    if (!grip || !offset) return;
    event.preventDefault();
    const { nudge, drag, makes } = grip.handle;
    grip.pair.edit(grip.index, nudge ? nudge((offset[0] - offset[1]) / 10) : drag(offset));
    if (makes) focus(grip.index, makes);
  });
  return button;
}

/** @param {HTMLElement} button */
function remove(button) {
  const grip = grips.get(button);
  if (!grip?.handle.remove) return;
  grip.pair.edit(grip.index, grip.handle.remove());
  if (!button.isConnected) focus(grip.index, "move");
}

/** @type {(index: number, id: string) => void} */
function focus(index, id) {
  const buttons = [...layers[index].querySelectorAll("button")];
  buttons.find((button) => grips.get(button)?.handle.id === id)?.focus();
}
