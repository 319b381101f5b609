// The kernel's answer in words and figures, and the list of axes or steps that led to it.

import { find, html } from "../dom.js";
import { rounded } from "../vector.js";
import { showFacts, showVerdict } from "./facts.js";

/** @typedef {import("../pair.js").Pair} Pair */

const [title, list] = ["list-title", "list"].map((id) => find(id, HTMLElement));
const SOURCES = { a: "face of a", b: "face of b", edges: "edge × edge", nearest: "nearest points" };

/** Five places tell any two steps apart. @type {(value: number | number[]) => string} */
const figure = (value) =>
  [value]
    .flat()
    .map((part) => rounded(part, 5))
    .join(", ");

/** @param {Pair} pair */
export function showReadout(pair) {
  const { answer, drawing } = pair.state;
  const figures = Object.entries(answer).filter(([key]) => key !== "overlap" && key !== "outcome");
  showFacts(Object.fromEntries(figures.map(([key, value]) => [key, figure(value)])));
  if (drawing.atRest) showAxes(pair, drawing.atRest);
  if (drawing.inMotion) showSteps(pair, drawing.inMotion);
}

/** @type {(pair: Pair, rest: AtRest) => void} */
function showAxes(pair, { axes }) {
  const { overlap, distance } = pair.state.answer;
  const separating = axes.filter((axis) => axis.depth <= 0).length;
  if (overlap) {
    showVerdict("overlap", "Overlapping", "No axis separates them. The shallowest gives the push.");
  } else if (distance === 0) {
    showVerdict("apart", "Touching", "The shadows only meet, which is not an overlap.");
  } else {
    showVerdict("apart", "Apart", `Axes that separate them: ${separating} of ${axes.length}.`);
  }

  const longest = Math.max(...axes.map((axis) => Math.abs(axis.depth)));
  const rows = axes.map(({ source, depth }, i) => {
    const look = `${depth > 0 ? "overlap" : "apart"} ${i === 0 ? "deciding" : ""}`;
    return row(pair, i, look, SOURCES[source], Math.abs(depth) / longest, depth);
  });
  title.textContent = `Axes (${axes.length}), and the depth on each`;
  list.replaceChildren(...rows);
}

/** @type {(pair: Pair, motion: InMotion) => void} */
function showSteps(pair, { steps, endsOverlapping }) {
  const { outcome, time = 0 } = pair.state.answer;
  const endTest = endsOverlapping
    ? "A test of the dashed end pose alone would see it too late."
    : "A test of the dashed end pose alone would miss it.";
  if (outcome === "clear") showVerdict("apart", "Clear", "Nothing is in the way.");
  if (outcome === "hit") showVerdict("overlap", `Hit at ${rounded(100 * time, 1)}%`, endTest);
  if (outcome === "overlapping") showVerdict("overlap", "Overlapping", "They start that way.");
  if (outcome === "undecided") {
    showVerdict("overlap", "Undecided", "It gave up. The path is clear up to the last step.");
  }

  const widest = Math.max(...steps.map((step) => step.gap));
  const rows = steps.map(({ time: then, gap }, i) =>
    row(pair, i, "apart", `time ${then.toFixed(5)}`, gap / widest, gap),
  );
  const none = "None: only a turning shape that comes within reach of the other needs any.";
  title.textContent = `Steps (${steps.length}), and the gap at each`;
  list.replaceChildren(...(rows.length > 0 ? rows : [html("li", { class: "note" }, none)]));
}

/**
 * Pointing at it, or focusing it, marks its axis or step on the stage.
 * @type {(pair: Pair, index: number, look: string, name: string, share: number, value: number) => HTMLElement}
 */
function row(pair, index, look, name, share, value) {
  const bar = html("i", {});
  bar.style.width = `${100 * share || 0}%`;
  const cells = [name, bar, value.toFixed(4)].map((cell) => html("span", {}, cell));
  const made = html("li", { class: look, tabindex: 0 }, ...cells);
  /** @type {(marked: number | null) => () => void} */
  const mark = (marked) => () => {
    pair.highlighted = marked;
    pair.drawPicture();
  };
  made.onpointerenter = made.onfocus = mark(index);
  made.onpointerleave = made.onblur = mark(null);
  return made;
}
