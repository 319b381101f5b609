// Plain marks, in pixels. picture.css gives each look its colours.

import { svg } from "../dom.js";
import { bearing, length, minus, toward } from "../vector.js";

/** @type {(look: string, children: SVGElement[]) => SVGElement} */
export const group = (look, children) => svg("g", { class: look }, ...children);

/** @type {(pixels: Pixel[], look: string) => SVGElement} */
export const line = (pixels, look) => svg("polyline", { points: pixels.join(" "), class: look });

/** @type {(pixels: Pixel[], look: string) => SVGElement} */
export const polygon = (pixels, look) => svg("polygon", { points: pixels.join(" "), class: look });

/** @type {(center: Pixel, r: number, look: string) => SVGElement} */
export const circle = ([cx, cy], r, look) => svg("circle", { cx, cy, r, class: look });

/** @type {(at: Pixel, text: string, look: string) => SVGElement} */
export const label = ([x, y], text, look) => svg("text", { x, y, class: look }, text);

/** @type {(tail: Pixel, head: Pixel, look: string) => SVGElement} */
export function arrow(tail, head, look) {
  const back = minus(tail, head);
  const size = Math.min(length(back), 12);
  const barbs = [-24, 24].map((spread) => toward(head, bearing(back) + spread, size));
  const shaft = line([tail, toward(head, bearing(back), size / 2)], "shaft");
  return group(`arrow ${look}`, [shaft, polygon([head, ...barbs], "head")]);
}
