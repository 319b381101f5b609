// A sweep: the path, each step of the advancement, the impact, and the pose at the end.

import { NAMES } from "../body.js";
import { length, plus } from "../vector.js";
import { arrow, circle, group, line } from "./marks.js";
import { shape, shapes } from "./shape.js";

/** @type {(pair: import("../pair.js").Pair, motion: InMotion) => SVGElement[]} */
export function inMotion({ camera, highlighted, state: { answer, drawing, written } }, motion) {
  const { trail, impact, steps, endsOverlapping } = motion;
  const stop = impact ? (answer.time ?? 0) : 1;
  const bodies = NAMES.map((name, index) => ({ name, index, by: [0], ...written[name] }));
  const movers = bodies.filter(({ by, turn }) => length(by) > 0 || turn);
  /** @type {(outlines: Outline[], look: string) => SVGElement[]} */
  const moving = (outlines, look) =>
    movers.map(({ name, index }) => shape(camera, outlines[index], `${look} ${name}`));

  const last = trail.length - 1;
  const marks = [
    ...trail.flatMap((poses, i) => moving(poses, i / last <= stop ? "trail" : "trail beyond")),
    ...movers.map(({ name, index, by }) => {
      const { origin } = drawing.bodies[index];
      return line(camera.pixels([origin, plus(origin, by)]), `path ${name}`);
    }),
    ...moving(trail[last], endsOverlapping ? "end overlapping" : "end"),
    ...shapes(camera, trail[0], answer.outcome === "overlapping" ? "body overlapping" : "body"),
    ...steps.map(({ outlines, between }, i) => {
      const gap = between ? [line(camera.pixels(between), "gap")] : [];
      return group(i === highlighted ? "step marked" : "step", [...moving(outlines, ""), ...gap]);
    }),
  ];
  if (impact && answer.outcome !== "overlapping") marks.push(...moving(impact, "body impact"));
  if (answer.point && answer.normal) {
    const [at, tip] = camera.pixels([
      answer.point,
      plus(answer.point, answer.normal, 56 / camera.scale),
    ]);
    marks.push(arrow(at, tip, "normal"), circle(at, 4, "contact"));
  }
  return marks;
}
