// The crowd, on a canvas: it has too many shapes for an element each.

import { find } from "../dom.js";
import { Crowd } from "../wasm/kernel.js";

const canvas = find("field", HTMLCanvasElement);
/** In pixels. The lines of a finer grid would hide the units. */
const FINEST_GRID = 5;

/** @type {(camera: import("../camera.js").Camera, crowd: Crowd) => void} */
export function drawBattle(camera, crowd) {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  camera.measure();
  // Setting the size also clears it.
  [canvas.width, canvas.height] = camera.size.map((side) => side * devicePixelRatio);
  const [scale, [x, y]] = [camera.scale, camera.pixel([0, 0])];
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.transform(scale, 0, 0, -scale, x, y);
  const [[left, top], [right, bottom]] = [camera.point([0, 0]), camera.point(camera.size)];
  const style = getComputedStyle(canvas);

  /** @type {(colour: string, pixels: number, ends: ArrayLike<number>) => void} */
  const lines = (colour, pixels, ends) => {
    [pen.strokeStyle, pen.lineWidth] = [style.getPropertyValue(colour), pixels / scale];
    pen.beginPath();
    for (let i = 0; i < ends.length; i += 4) {
      pen.moveTo(ends[i], ends[i + 1]);
      pen.lineTo(ends[i + 2], ends[i + 3]);
    }
    pen.stroke();
  };

  /** Each is a radius, a count of corners, and their coordinates. @type {(colour: string, packed: Float32Array) => void} */
  const shapes = (colour, packed) => {
    pen.fillStyle = style.getPropertyValue(colour);
    for (let i = 0; i < packed.length; i += 2 + 2 * packed[i + 1]) {
      const [radius, count] = [packed[i], packed[i + 1]];
      pen.beginPath();
      if (count === 1) pen.arc(packed[i + 2], packed[i + 3], radius, 0, 2 * Math.PI);
      else for (let k = 1; k <= count; k++) pen.lineTo(packed[i + 2 * k], packed[i + 2 * k + 1]);
      pen.fill();
    }
  };

  const [cell, grid] = [Crowd.cell(), /** @type {number[]} */ ([])];
  if (cell * scale >= FINEST_GRID) {
    const first = (/** @type {number} */ edge) => Math.ceil(edge / cell) * cell;
    for (let at = first(left); at < right; at += cell) grid.push(at, bottom, at, top);
    for (let at = first(bottom); at < top; at += cell) grid.push(left, at, right, at);
  }
  lines("--rule", 1, grid);
  shapes("--building", crowd.buildings());
  shapes("--overlap", crowd.units(true));
  shapes("--b", crowd.units(false));
  lines("--a", 1.25, crowd.shots());
}
