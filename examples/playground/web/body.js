// Edits to a body as it is written in a case. The kernel judges whether the result is a shape.

export const NAMES = /** @type {const} */ (["a", "b"]);

// prettier-ignore
/** Each kind of shape as it first appears, by dimension. @type {Record<number, WrittenBody>} */
export const KINDS = {
  2: {
    circle: 1.2,
    box: [1.5, 1],
    segment: [[-1.5, 0], [1.5, 0]],
    capsule: [[-1, 0], [1, 0], 0.7],
    polygon: [[1.6, 0], [0.5, 1.4], [-1.3, 0.9], [-1.3, -0.9], [0.5, -1.4]],
    hull: [[1.6, -0.9], [0.1, 1.6], [-1.5, -0.9], [0.4, -0.5]],
  },
  3: {
    sphere: 1.2,
    box3: [1.3, 0.8, 1],
    hull3: [[0, 1.6, 0], [1.3, -0.8, 1], [-1.3, -0.8, 1], [-1.3, -0.8, -1], [1.3, -0.8, -1]],
  },
};

/** @typedef {keyof WrittenBody} Kind */
const ALL_KINDS = /** @type {Kind[]} */ (Object.values(KINDS).flatMap(Object.keys));

/** A ray has none. @type {(body: WrittenBody) => Kind | undefined} */
export const kindOf = (body) => ALL_KINDS.find((kind) => (body[kind] ?? null) !== null);

/** @type {(body: WrittenBody, kind: string, dimension: number) => WrittenBody} */
export function withKind({ at, by, deg, turn, rot }, kind, dimension) {
  return { [kind]: KINDS[dimension][/** @type {Kind} */ (kind)], at, by, deg, turn, rot };
}

/** @type {(body: WrittenBody, factor: number) => WrittenBody} */
export function scaled(body, factor) {
  /** Every number of a shape is a length. @type {(part: unknown) => unknown} */
  const scale = (part) =>
    Array.isArray(part) ? part.map(scale) : Number((Number(part) * factor).toPrecision(5));
  const kind = kindOf(body);
  return kind ? { ...body, [kind]: scale(body[kind]) } : body;
}

/** The points that are written out, about the body's origin. @type {(body: WrittenBody) => Point[]} */
export function cornersOf(body) {
  if (body.capsule) return [body.capsule[0], body.capsule[1]];
  return body.segment ?? body.polygon ?? body.hull ?? body.hull3 ?? [];
}

/** @type {(body: WrittenBody, corners: Point[]) => WrittenBody} */
export function withCorners(body, corners) {
  if (body.capsule) return { ...body, capsule: [corners[0], corners[1], body.capsule[2]] };
  return { ...body, [String(kindOf(body))]: corners };
}
