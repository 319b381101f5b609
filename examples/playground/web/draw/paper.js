import { clamp, plus } from "../vector.js";
import { group, line } from "./marks.js";

/** Squared paper behind flat shapes, and a floor under solids. @param {import("../camera.js").Camera} camera */
export function paper(camera) {
  const { center, orbits, scale, size, span } = camera;
  const pitch = 2 ** Math.ceil(Math.log2(32 / scale));
  const reach = orbits ? 4 : clamp(Math.ceil(Math.max(...size) / 2 / scale / pitch) + 1, 1, 200);
  const middle = center.map((value) => Math.round(value / pitch) * pitch);
  if (orbits) middle[1] = center[1] - span / 4;
  const ways = [[pitch, 0, 0], orbits ? [0, 0, pitch] : [0, pitch, 0]];

  const lines = [];
  for (let i = -reach; i <= reach; i++) {
    for (const [along, across] of [ways, ways.toReversed()]) {
      const ends = [-reach, reach].map((end) => plus(plus(middle, across, i), along, end));
      lines.push(line(camera.pixels(ends), "rule"));
    }
  }
  return group("paper", lines);
}
