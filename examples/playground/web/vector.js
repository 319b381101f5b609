// Arithmetic on points and pixels. A missing third coordinate counts as 0.

/** @type {(p: number[], way: number[], times?: number) => number[]} */
export const plus = (p, way, times = 1) => p.map((value, i) => value + (way[i] ?? 0) * times);

/** @type {(p: number[], q: number[]) => number[]} */
export const minus = (p, q) => plus(p, q, -1);

/** @type {(p: number[], factor: number) => number[]} */
export const times = (p, factor) => p.map((value) => value * factor);

/** @type {(p: number[], q: number[]) => number} */
export const dot = (p, q) => p.reduce((sum, value, i) => sum + value * (q[i] ?? 0), 0);

/** @type {(p: number[]) => number} */
export const length = (p) => Math.hypot(...p);

/** @type {(p: number[], q: number[]) => number[]} */
export const midpoint = (p, q) => times(plus(p, q), 0.5);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(value: number, places: number) => number} */
export const rounded = (value, places) => Number(value.toFixed(places));

/** Degrees counter-clockwise from the right. @type {(way: Pixel) => number} */
export const bearing = ([x, y]) => (Math.atan2(-y, x) * 180) / Math.PI;

/** @type {(from: Pixel, degrees: number, distance: number) => Pixel} */
export function toward(from, degrees, distance) {
  const radians = (degrees * Math.PI) / 180;
  return plus(from, [Math.cos(radians), -Math.sin(radians)], distance);
}
