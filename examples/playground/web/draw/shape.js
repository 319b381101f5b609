import { svg } from "../dom.js";
import { bearing, dot, minus, plus, toward } from "../vector.js";
import { circle, group, polygon } from "./marks.js";

/** @typedef {import("../camera.js").Camera} Camera */

/** @type {(camera: Camera, outline: Outline, look: string) => SVGElement} */
export function shape(camera, outline, look) {
  const [corners, radius] = [camera.pixels(outline.corners), outline.radius * camera.scale];
  if (outline.faces.length > 0) return group(look, faces(camera, outline, corners));
  if (corners.length === 1) return group(look, [circle(corners[0], Math.max(radius, 2), "skin")]);
  return group(look, [svg("path", { d: around(corners, radius), class: "skin" })]);
}

/** Both bodies, the further first. @type {(camera: Camera, outlines: Outline[], look: string) => SVGElement[]} */
export function shapes(camera, outlines, look) {
  const nearness = outlines.map(
    ({ corners }) => corners.reduce((sum, at) => sum + dot(at, camera.back), 0) / corners.length,
  );
  const order = nearness[0] < nearness[1] ? [0, 1] : [1, 0];
  return order.map((i) => shape(camera, outlines[i], `${look} ${"ab"[i]}`));
}

/** Each edge pushed out by the radius, and an arc round each corner. @type {(corners: Pixel[], radius: number) => string} */
function around(corners, radius) {
  const edges = corners.map((from, i) => {
    const to = corners[(i + 1) % corners.length];
    return [from, to].map((end) => toward(end, bearing(minus(to, from)) - 90, radius));
  });
  const sides = edges.map(([, end], i) => {
    const [next] = edges[(i + 1) % edges.length];
    return `L ${end} A ${radius} ${radius} 0 0 0 ${next}`;
  });
  return `M ${edges[0][0]} ${sides.join(" ")} Z`;
}

/** The hidden ones first, then the rest, lit from over the viewer's shoulder. @type {(camera: Camera, outline: Outline, corners: Pixel[]) => SVGElement[]} */
function faces({ back, up, right }, outline, corners) {
  const light = plus(plus(up, back, 0.5), right, -0.4);
  const inOrder = outline.faces.toSorted((p, q) => dot(p.normal, back) - dot(q.normal, back));
  return inOrder.map((face) => {
    const pixels = face.corners.map((i) => corners[i]);
    const drawn = polygon(pixels, dot(face.normal, back) > 0 ? "skin face" : "skin hidden");
    drawn.style.setProperty("--light", dot(face.normal, light).toFixed(2));
    return drawn;
  });
}
