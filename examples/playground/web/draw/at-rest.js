// The separating axis theorem: each axis on a circle round the stage, with both shadows on it.

import { bearing, dot, midpoint, minus, plus, times, toward } from "../vector.js";
import { arrow, circle, group, label, line, polygon } from "./marks.js";
import { shape, shapes } from "./shape.js";

/** @typedef {import("../camera.js").Camera} Camera */

/** @type {(pair: import("../pair.js").Pair, rest: AtRest) => SVGElement[]} */
export function atRest({ camera, highlighted, state: { answer, drawing } }, rest) {
  const outlines = drawing.bodies.map((body) => body.outline);
  const marked = rest.axes[highlighted ?? 0];
  const others = rest.axes.filter((axis) => axis !== marked);
  const marks = [
    group(
      others.length > 8 ? "others many" : "others",
      others.map((axis) => group("axis", shadows(camera, axis))),
    ),
    ...(marked ? [markedAxis(camera, marked)] : []),
    ...shapes(camera, outlines, "backing"),
    ...shapes(camera, outlines, answer.overlap ? "body overlapping" : "body"),
  ];
  if (marked?.source === "edges") {
    const edges = outlines.map(({ corners }, i) => marked.facing[i].map((k) => corners[k]));
    marks.push(...edges.map((edge) => line(camera.pixels(edge), "crossed")));
  }
  if (rest.pushed && answer.push && answer.point) {
    const [tail, head] = camera.pixels([answer.point, plus(answer.point, answer.push)]);
    marks.push(shape(camera, rest.pushed, "ghost a"), arrow(tail, head, "push"));
  }
  if (rest.gap) marks.push(line(camera.pixels(rest.gap), "gap"));
  const points = camera.pixels([...rest.points, ...(rest.gap ?? [])]);
  return [...marks, ...points.map((at) => circle(at, 4, rest.gap ? "closest" : "contact"))];
}

/**
 * Where an axis is drawn: a function from a distance along it, and pixels outward, to a pixel.
 * Those of `b` go on the other side from the rest, so that they spread round the circle.
 * @type {(camera: Camera, axis: Shadows) => (along: number, out?: number) => Pixel}
 */
function track(camera, { normal, source }) {
  const way = camera.seen(normal);
  const side = ((bearing(way) + 405) % 180) + (source === "b" ? 225 : 45);
  const [radius, middle] = [Math.min(...camera.size) * 0.385, dot(normal, camera.center)];
  return (along, out = 0) => plus(toward(camera.middle, side, radius + out), way, along - middle);
}

/** @type {(camera: Camera, axis: Shadows) => SVGElement[]} */
function shadows(camera, axis) {
  const [at, [a, b]] = [track(camera, axis), axis.spans];
  const margin = 24 / camera.scale;
  return [
    line([at(Math.min(a[0], b[0]) - margin), at(Math.max(a[1], b[1]) + margin)], "track"),
    line([at(a[0], -4), at(a[1], -4)], "shadow a"),
    line([at(b[0], 4), at(b[1], 4)], "shadow b"),
  ];
}

/** With the beams that cast its shadows, and how far they overlap or are apart. @type {(camera: Camera, axis: Shadows) => SVGElement} */
function markedAxis(camera, axis) {
  const [at, [a, b], separates] = [track(camera, axis), axis.spans, axis.depth <= 0];
  const beams = axis.spans.map(([min, max], i) => {
    const [low, high] = camera.pixels(axis.tips[i]);
    const [from, to] = [at(min, 8 * i - 4), at(max, 8 * i - 4)];
    const edges = [line([low, from], "edge"), line([high, to], "edge")];
    return group(`beam ${"ab"[i]}`, [polygon([low, from, to, high], "light"), ...edges]);
  });
  // The normal points out of b, so these are the ends that face each other.
  const beside = camera.within(at((a[0] + b[1]) / 2, 40), 22);
  const size = String(Number(Math.abs(axis.depth).toPrecision(3)));
  return group(`axis marked ${separates ? "separating" : "shallow"}`, [
    ...beams,
    ...(separates ? [divider(camera, axis)] : []),
    ...shadows(camera, axis),
    line([at(a[0], 13), at(b[1], 13)], "measure"),
    label(beside, size, "size"),
  ]);
}

/** The line, or a patch of the plane, that lies between the shapes. @type {(camera: Camera, axis: Shadows) => SVGElement} */
function divider(camera, { normal, tips }) {
  const between = midpoint(tips[0][0], tips[1][1]);
  const center = plus(camera.center, normal, dot(normal, minus(between, camera.center)));
  const along = camera.way(toward([0, 0], bearing(camera.seen(normal)) + 90, camera.scale));
  /** @type {(way: Point, reach: number) => Point[]} */
  const ends = (way, reach) => [-reach, reach].map((end) => plus(center, way, end * camera.span));
  if (!camera.orbits) return line(camera.pixels(ends(along, 0.385)), "divider");

  const [[x, y, z], [u, v, w]] = [normal, along];
  const across = times([y * w - z * v, z * u - x * w, x * v - y * u], 0.28 * camera.span);
  const [p, q] = ends(along, 0.28);
  const corners = [plus(p, across), plus(q, across), minus(q, across), minus(p, across)];
  return polygon(camera.pixels(corners), "divider");
}
