// Mouse, touch and keys on the stage, as drags and as moves of the camera.

import { find } from "./dom.js";
import { length, midpoint, minus, times } from "./vector.js";

const stage = find("stage", HTMLElement);

/** @type {Record<string, Pixel | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };
/** In pixels. A press that wanders less is a click. */
const TREMOR = 3;

/** @type {(event: KeyboardEvent) => boolean} */
const isBrowsers = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** The drag that an arrow key stands for. @type {(event: KeyboardEvent) => Pixel | undefined} */
export function arrowOf(event) {
  const way = isBrowsers(event) ? undefined : ARROWS[event.key];
  return way && times(way, event.shiftKey ? 1 : 10);
}

/** @type {(event: MouseEvent) => Pixel} */
function pixelOf({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/**
 * @param {() => View} shown
 * @param {(target: EventTarget) => Drag | undefined} grabHandle
 */
export function listenToStage(shown, grabHandle) {
  /** @type {(change: (view: View) => void) => void} */
  const look = (change) => {
    change(shown());
    shown().draw();
  };
  /** Where each pointer that is down was last. @type {Map<number, Pixel>} */
  const pointers = new Map();
  /** @type {{ from: Pixel, drag: Drag, hasMoved: boolean } | undefined} */
  let held;

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const from = pixelOf(event);
    pointers.set(event.pointerId, from);
    // A second finger ends the drag and starts a pinch.
    const drag = pointers.size === 1 && (grabHandle(event.target ?? stage) ?? shown().grab(from));
    held = drag ? { from, drag, hasMoved: false } : undefined;
  });

  // On the window, since a drag may leave the stage and outlive the element that it began on.
  addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!before) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    if (held) {
      held.hasMoved ||= length(minus(now, held.from)) >= TREMOR;
      if (held.hasMoved) held.drag(minus(now, held.from));
    } else if (other) {
      const [was, is] = [before, now].map((at) => Math.max(length(minus(at, other)), 1));
      shown().camera.pan(times(minus(now, before), 0.5));
      look(({ camera }) => camera.zoom(is / was, midpoint(now, other)));
    } else {
      look(({ camera }) => camera.swing(minus(now, before)));
    }
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      if (pointers.delete(event.pointerId)) held = undefined;
    });
  }

  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (!held) look(({ camera }) => camera.zoom(Math.exp(-event.deltaY / 600), pixelOf(event)));
  });

  stage.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isBrowsers(event)) return;
    const [offset, factor] = [arrowOf(event), ZOOMS[event.key]];
    if (offset) look(({ camera }) => camera.swing(times(offset, -3)));
    else if (factor) look(({ camera }) => camera.zoom(factor));
    else return;
    event.preventDefault();
  });

  find("zoom-in", HTMLElement).onclick = () => look(({ camera }) => camera.zoom(1.25));
  find("zoom-out", HTMLElement).onclick = () => look(({ camera }) => camera.zoom(0.8));
  find("fit", HTMLElement).onclick = () => look((view) => view.fit());
  new ResizeObserver(() => shown().draw()).observe(stage);
}
