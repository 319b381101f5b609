import { find } from "./dom.js";
import { clamp, dot, length, midpoint, minus, plus, times } from "./vector.js";

const stage = find("stage", HTMLElement);

/** A parallel projection onto the stage. It looks straight at the plane, and orbits solids. */
export class Camera {
  /** @type {Point} */
  center = [0, 0, 0];
  /** How many units the stage's shorter side spans. */
  span = 10;
  size = [1, 1];
  orbits = false;
  #yaw = 0;
  #pitch = 0;
  right = [1, 0, 0];
  up = [0, 1, 0];
  /** Toward the viewer. */
  back = [0, 0, 1];

  /** Pixels to a unit. */
  get scale() {
    return Math.min(...this.size) / this.span;
  }

  get middle() {
    return times(this.size, 0.5);
  }

  measure() {
    this.size = [stage.clientWidth, stage.clientHeight];
  }

  /** @param {boolean} orbits */
  reset(orbits) {
    this.orbits = orbits;
    this.#aim(orbits ? 0.5 : 0, orbits ? 0.4 : 0);
  }

  /** How a way through the world looks. @param {Point} way @returns {Pixel} */
  seen(way) {
    return times([dot(way, this.right), -dot(way, this.up)], this.scale);
  }

  /** @param {Point} point */
  pixel(point) {
    return plus(this.middle, this.seen(minus(point, this.center)));
  }

  /** @param {Point[]} points */
  pixels(points) {
    return points.map((point) => this.pixel(point));
  }

  /** The nearest pixel that is this far inside the stage. @param {Pixel} pixel @param {number} margin */
  within(pixel, margin) {
    return pixel.map((value, i) => clamp(value, margin, this.size[i] - margin));
  }

  /** The way across the line of sight that looks like `offset`. @param {Pixel} offset */
  way([x, y]) {
    return times(plus(times(this.right, x), this.up, -y), 1 / this.scale);
  }

  /** @param {Pixel} pixel */
  point(pixel) {
    return plus(this.center, this.way(minus(pixel, this.middle)));
  }

  /** @param {Pixel} offset */
  pan(offset) {
    this.center = minus(this.center, this.way(offset));
  }

  /** What a drag of the background does. @param {Pixel} offset */
  swing(offset) {
    if (this.orbits) this.#aim(this.#yaw - offset[0] / 150, this.#pitch + offset[1] / 150);
    else this.pan(offset);
  }

  /** @param {number} factor @param {Pixel} about */
  zoom(factor, about = this.middle) {
    const before = this.point(about);
    this.#setSpan(this.span / factor);
    this.center = plus(this.center, minus(before, this.point(about)));
  }

  /**
   * Makes the outlines fill a share of the stage, or of the largest circle on it.
   * @param {Outline[]} outlines @param {number} share @param {"stage" | "circle"} within
   */
  frame(outlines, share, within) {
    this.measure();
    const balls = outlines.flatMap(({ corners, radius }) => corners.map((at) => ({ at, radius })));
    /** @type {(way: Point) => number} */
    const reach = (way) => Math.max(...balls.map(({ at, radius }) => dot(at, way) + radius));
    const axes = [this.right, this.up, this.back];
    const [most, least] = [axes.map(reach), axes.map((way) => -reach(times(way, -1)))];
    const middle = midpoint(most, least);
    this.center = axes.reduce((sum, way, i) => plus(sum, way, middle[i]), [0, 0, 0]);

    const spans =
      within === "circle"
        ? balls.map(({ at, radius }) => 2 * (length(minus(at, this.center)) + radius))
        : this.size.map((side, i) => ((most[i] - least[i]) * Math.min(...this.size)) / side);
    this.#setSpan(Math.max(...spans) / share || 1);
  }

  /** From a few dozen steps to several worlds. @param {number} span */
  #setSpan(span) {
    this.span = clamp(span, 2 ** -11, 2 ** 19);
  }

  /** @param {number} yaw @param {number} pitch */
  #aim(yaw, pitch) {
    [this.#yaw, this.#pitch] = [yaw, clamp(pitch, -Math.PI / 2, Math.PI / 2)];
    const [level, rise] = [[Math.sin(yaw), 0, Math.cos(yaw)], Math.sin(this.#pitch)];
    this.right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    this.up = plus([0, Math.cos(this.#pitch), 0], level, -rise);
    this.back = plus([0, rise, 0], level, Math.cos(this.#pitch));
  }
}
