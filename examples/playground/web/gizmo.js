import { NAMES, cornersOf, kindOf, scaled, withCorners } from "./body.js";
import { circle } from "./draw/marks.js";
import { bearing, clamp, dot, length, midpoint, minus, plus, rounded, toward } from "./vector.js";
import { turned } from "./wasm/kernel.js";

const DEGREES_A_PRESS = 5;
/** A pasted hull may have thousands of points, which nobody would edit one by one. */
const MOST_CORNERS = 64;

/** The handles of one body as it is now, and what dragging each would make of it. */
export class Gizmo {
  /** @param {import("./pair.js").Pair} pair @param {number} index */
  constructor({ camera, state }, index) {
    this.camera = camera;
    this.name = NAMES[index];
    this.body = state.written[this.name];
    this.placed = state.drawing.bodies[index];
    this.isFlat = this.placed.origin.length === 2;
    this.isShape = kindOf(this.body) !== undefined;
    this.moves = state.drawing.inMotion !== null && (index === 0 || !!kindOf(state.written.a));

    const { origin, outline } = this.placed;
    const reach = Math.max(...outline.corners.map((corner) => length(minus(corner, origin))));
    const widest = Math.min(...camera.size) * 0.3;
    this.radius = clamp((reach + outline.radius) * camera.scale + 26, 44, widest);
    this.pivot = camera.pixel(origin);
    this.by = this.body.by ?? origin.map(() => 0);
    this.end = plus(this.pivot, camera.seen(this.by));
  }

  /** @returns {Handle[]} */
  handles() {
    if (!this.isShape) return [this.move(), this.#motion()];
    return [
      this.move(),
      this.isFlat ? this.#dial("deg") : this.#trackball(),
      this.#scale(),
      ...(this.moves ? [this.#motion()] : []),
      ...(this.moves && this.isFlat ? [this.#dial("turn")] : []),
      ...this.#corners(),
    ];
  }

  /** What the handles sit on. */
  rings() {
    const rings = [circle(this.pivot, this.radius, "ring")];
    if (this.moves && this.isFlat) rings.push(circle(this.end, this.#turnRadius, "ring"));
    return this.isShape ? rings : [];
  }

  /** @returns {Handle} */
  move() {
    const { name, body, placed } = this;
    return {
      id: "move",
      label: `Move ${name}`,
      symbol: name,
      at: this.pivot,
      drag: (offset) => ({ ...body, at: this.#tidy(plus(placed.origin, this.camera.way(offset))) }),
    };
  }

  /** Clear of the other ring where the two have nearly one centre. */
  get #turnRadius() {
    return this.radius + clamp(90 - length(minus(this.end, this.pivot)), 0, 30);
  }

  /**
   * A place on a ring, drawn in from beyond the stage's edge while the ring's middle is in sight.
   * @param {Pixel} middle @param {number} degrees @param {number} radius
   */
  #onRing(middle, degrees, radius) {
    const at = toward(middle, degrees, radius);
    const isInSight = length(minus(this.camera.within(middle, 40), middle)) === 0;
    return isInSight ? this.camera.within(at, 14) : at;
  }

  /** Drops the digits that are finer than a pixel. @param {Point} point */
  #tidy(point) {
    const places = clamp(Math.ceil(Math.log10(this.camera.scale)), 0, 6);
    return point.map((value) => rounded(value, places));
  }

  /** @returns {Handle} */
  #motion() {
    const isHidden = length(minus(this.end, this.pivot)) < 28;
    return {
      id: "by",
      label: `Motion of ${this.name}`,
      symbol: "→",
      at: isHidden ? plus(this.pivot, [28, 0]) : this.end,
      drag: (offset) => ({ ...this.body, by: this.#tidy(plus(this.by, this.camera.way(offset))) }),
    };
  }

  /** The angle at the start, or the turn in the tick. @param {"deg" | "turn"} key @returns {Handle} */
  #dial(key) {
    const { deg = 0, turn = 0 } = this.body;
    const [pivot, before] = key === "deg" ? [this.pivot, deg] : [this.end, turn];
    const at =
      key === "deg"
        ? this.#onRing(pivot, deg + 90, this.radius)
        : this.#onRing(pivot, deg + turn + 90, this.#turnRadius);
    /** @type {(degrees: number) => WrittenBody} */
    const turnedBy = (degrees) => ({ ...this.body, [key]: rounded(before + degrees, 1) });
    let swept = 0;
    return {
      id: key,
      label: key === "deg" ? `Turn ${this.name}` : `Spin of ${this.name}`,
      symbol: "↻",
      at,
      drag: (offset) => {
        // It counts whole turns, so the nearest reading to the last is the right one.
        const reading = bearing(minus(plus(at, offset), pivot)) - bearing(minus(at, pivot));
        swept = reading + 360 * Math.round((swept - reading) / 360);
        return turnedBy(swept);
      },
      nudge: (presses) => turnedBy(-presses * DEGREES_A_PRESS),
    };
  }

  /** Rolls a solid the way that it is dragged. @returns {Handle} */
  #trackball() {
    const before = Float64Array.from(this.placed.rotation ?? []);
    return {
      id: "deg",
      label: `Turn ${this.name}`,
      symbol: "↻",
      at: this.#onRing(this.pivot, 150, this.radius),
      drag: ([x, y]) => {
        if (x === 0 && y === 0) return this.body;
        const about = Float64Array.from(this.camera.way([y, -x]));
        const after = [...turned(before, about, Math.hypot(x, y) / 2)];
        const axis = after.slice(0, 3).map((part) => rounded(part, 4));
        return { ...this.body, rot: [{ axis, deg: rounded(after[3], 2) }] };
      },
    };
  }

  /** @returns {Handle} */
  #scale() {
    const at = this.#onRing(this.pivot, this.isFlat ? (this.body.deg ?? 0) + 150 : 30, this.radius);
    const distance = (/** @type {Pixel} */ offset) => length(minus(plus(at, offset), this.pivot));
    return {
      id: "scale",
      label: `Scale ${this.name}`,
      symbol: "±",
      at,
      drag: (offset) => scaled(this.body, Math.max(distance(offset) / distance([0, 0]), 0.05)),
      nudge: (presses) => scaled(this.body, 1.05 ** presses),
    };
  }

  /** One on each corner, and for an outline one between each two that makes another. */
  #corners() {
    const corners = cornersOf(this.body);
    if (corners.length > MOST_CORNERS) return [];
    const isOutline = Boolean(this.body.polygon ?? this.body.hull);
    const isList = isOutline || Boolean(this.body.hull3);
    /** @type {Handle[]} */
    const handles = corners.map((_, i) => ({
      ...this.#corner(corners, i),
      id: `corner ${i}`,
      label: `Corner ${i + 1} of ${this.name}`,
      remove: isList ? () => withCorners(this.body, corners.toSpliced(i, 1)) : undefined,
    }));
    for (const [i, corner] of isOutline ? corners.entries() : []) {
      const between = midpoint(corner, corners[(i + 1) % corners.length]);
      const handle = this.#corner(corners.toSpliced(i + 1, 0, between), i + 1);
      const label = `New corner after ${i + 1} of ${this.name}`;
      handles.push({ ...handle, id: `new ${i}`, label, makes: `corner ${i + 1}` });
    }
    // Any nearer to the middle would cover the handle that moves the body.
    return handles.filter(({ at }) => length(minus(at, this.pivot)) > 22);
  }

  /** @param {Point[]} corners @param {number} i @returns {Pick<Handle, "at" | "drag">} */
  #corner(corners, i) {
    const { origin, frame } = this.placed;
    return {
      at: this.camera.pixel(frame.reduce((sum, way, k) => plus(sum, way, corners[i][k]), origin)),
      drag: (offset) => {
        const shift = frame.map((way) => dot(way, this.camera.way(offset)));
        return withCorners(this.body, corners.with(i, this.#tidy(plus(corners[i], shift))));
      },
    };
  }
}
