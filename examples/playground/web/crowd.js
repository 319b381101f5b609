import { Camera } from "./camera.js";
import { find } from "./dom.js";
import { drawBattle } from "./draw/battle.js";
import { refuse } from "./message.js";
import { showFacts, showVerdict } from "./panel/facts.js";
import { Crowd } from "./wasm/kernel.js";

const form = find("battle", HTMLFormElement);
const units = find("units", HTMLSelectElement);
const seed = find("seed", HTMLInputElement);
const pause = find("pause", HTMLButtonElement);
const command = find("command", HTMLElement);

/** In milliseconds, so that a faster screen does not make a faster battle. */
const TICK = 1000 / 60;
/** A browser's clock is too coarse to time one tick, so this many are averaged. */
const TIMED = 60;

/** The Crowd view: the battle of the `lockstep` example, live. @implements {View} */
export class Battle {
  camera = new Camera();
  #isShown = false;
  #isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #frame = 0;
  #due = 0;

  constructor() {
    this.run = this.#start();
    form.onsubmit = form.onchange = (event) => {
      event.preventDefault();
      if (!form.reportValidity()) return;
      this.run.crowd.free();
      this.run = this.#start();
      this.draw();
    };
    pause.onclick = () => this.#pause(!this.#isPaused);
    find("step", HTMLElement).onclick = () => {
      this.#tick();
      this.#pause(true);
    };
  }

  /** It runs only while it is shown. @param {boolean} isShown */
  show(isShown) {
    this.#isShown = isShown;
    this.#pause(this.#isPaused);
  }

  grab() {
    return undefined;
  }

  fit() {
    const side = this.run.crowd.side();
    this.camera.center = [side / 2, side / 2, 0];
    this.camera.span = side * 1.1;
  }

  draw() {
    const { crowd, options, contacts, durations } = this.run;
    const [[red, blue], time] = [crowd.checksums(), crowd.time()];
    const mean = durations.reduce((sum, duration) => sum + duration, 0) / durations.length;
    drawBattle(this.camera, crowd);
    if (red === blue) showVerdict("apart", "In sync", "Two peers, who share only their commands.");
    else showVerdict("overlap", "Desync", "The peers' checksums differ.");
    showFacts({
      tick: String(time),
      "tick time": time > 0 ? `${mean.toFixed(2)} ms a peer` : "",
      contacts: String(contacts),
      "red peer": red,
      "blue peer": blue,
    });
    const line = `cargo run --release --example lockstep -- ${options} --ticks ${time}`;
    command.textContent = time > 0 ? line : "Run a tick first.";
  }

  #start() {
    const crowd = new Crowd(Number(units.value), seed.valueAsNumber);
    // Near enough to see the grid.
    this.camera.center = [crowd.side() / 2, crowd.side() / 2, 0];
    this.camera.span = 60;
    const options = `--units ${units.value} --seed ${seed.valueAsNumber}`;
    return { crowd, options, contacts: 0, durations: /** @type {number[]} */ ([]) };
  }

  #tick() {
    const { run } = this;
    const start = performance.now();
    try {
      run.contacts = Number(run.crowd.tick());
    } catch (error) {
      this.#isPaused = true;
      refuse("The battle stopped", error);
    }
    run.durations = [...run.durations, (performance.now() - start) / 2].slice(-TIMED);
  }

  /** @param {boolean} isPaused */
  #pause(isPaused) {
    this.#isPaused = isPaused;
    pause.textContent = isPaused ? "Play" : "Pause";
    cancelAnimationFrame(this.#frame);
    if (!this.#isShown) return;
    if (!isPaused) this.#frame = requestAnimationFrame((now) => this.#animate(now));
    this.draw();
  }

  /** @param {number} now */
  #animate(now) {
    if (now >= this.#due) {
      this.#due = Math.max(this.#due + TICK, now);
      this.#tick();
      this.draw();
    }
    if (this.#isPaused) this.#pause(true);
    else this.#frame = requestAnimationFrame((next) => this.#animate(next));
  }
}
