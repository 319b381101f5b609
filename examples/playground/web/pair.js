import { NAMES } from "./body.js";
import { Camera } from "./camera.js";
import { find } from "./dom.js";
import { atRest } from "./draw/at-rest.js";
import { inMotion } from "./draw/in-motion.js";
import { paper } from "./draw/paper.js";
import { Gizmo } from "./gizmo.js";
import { showHandles } from "./handles.js";
import { refuse, say } from "./message.js";
import { showReadout } from "./panel/readout.js";
import { showSetup } from "./panel/setup.js";
import { plus, times } from "./vector.js";
import { Scene } from "./wasm/kernel.js";

const picture = find("picture", SVGElement);

/** Asks the kernel, which throws if the text is no case. @param {string} text */
function read(text) {
  const scene = new Scene(text);
  const { query, a, b } = /** @type {Case} */ (JSON.parse(text));
  return {
    scene,
    written: { query, a, b },
    answer: /** @type {Answer} */ (JSON.parse(scene.answer())),
    drawing: /** @type {Drawing} */ (JSON.parse(scene.drawing())),
  };
}

/** A case on the stage: what the SAT, Solids and Sweeps views each hold. @implements {View} */
export class Pair {
  camera = new Camera();
  /** The body that shows all of its handles. */
  selected = 0;
  /** The axis or step that the user points at. @type {number | null} */
  highlighted = null;

  /** @param {string} text */
  constructor(text) {
    this.state = read(text);
    this.camera.reset(this.dimension === 3);
    this.fit();
  }

  get dimension() {
    return this.state.drawing.bodies[0].origin.length;
  }

  /** The name of the view that it belongs in. */
  get home() {
    if (this.state.drawing.inMotion) return "sweeps";
    return this.dimension === 3 ? "solids" : "sat";
  }

  get text() {
    return JSON.stringify(this.state.written);
  }

  /** Replaces a body, unless the kernel refuses it. @param {number} index @param {WrittenBody} body */
  edit(index, body) {
    try {
      const next = read(JSON.stringify({ ...this.state.written, [NAMES[index]]: body }));
      this.state.scene.free();
      this.state = next;
      say("");
    } catch (error) {
      refuse("Not changed", error);
    }
    this.highlighted = null;
    this.select(index);
  }

  /** @param {number} index */
  select(index) {
    this.selected = index;
    this.draw();
  }

  /** @param {Pixel} at @returns {Drag | undefined} */
  grab(at) {
    const { camera } = this;
    const index = this.#bodyAt(camera.point(at));
    if (index === undefined) return undefined;
    this.select(index);
    const { drag } = new Gizmo(this, index).move();
    return (offset) => this.edit(index, drag(offset));
  }

  fit() {
    const { bodies, inMotion: motion } = this.state.drawing;
    const outlines = motion?.trail.flat() ?? bodies.map((body) => body.outline);
    if (motion) this.camera.frame(outlines, 0.76, "stage");
    else this.camera.frame(outlines, this.dimension === 3 ? 0.64 : 0.58, "circle");
  }

  draw() {
    this.drawPicture();
    showHandles(this);
    showSetup(this);
    showReadout(this);
  }

  drawPicture() {
    const { camera, state } = this;
    const { atRest: rest, inMotion: motion } = state.drawing;
    camera.measure();
    picture.replaceChildren(
      paper(camera),
      ...(rest ? atRest(this, rest) : []),
      ...(motion ? inMotion(this, motion) : []),
      ...new Gizmo(this, this.selected).rings(),
    );
  }

  /** @param {Point} point */
  #bodyAt(point) {
    const { back, scale, span } = this.camera;
    if (this.dimension === 2) {
      return this.state.scene.bodyNear(Float64Array.from(point.slice(0, 2)), 10 / scale);
    }
    const reach = Math.min(8 * span, 16000);
    const [from, by] = [plus(point, back, reach), times(back, -2 * reach)];
    return this.state.scene.bodyAlong(Float64Array.from(from), Float64Array.from(by));
  }
}
