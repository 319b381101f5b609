// The headline over the stage, and the table of figures beside it.

import { find, html } from "../dom.js";

const [verdict, reason, facts] = ["verdict", "reason", "facts"].map((id) => find(id, HTMLElement));

/** @type {(mood: "apart" | "overlap", headline: string, why: string) => void} */
export function showVerdict(mood, headline, why) {
  // A screen reader would say it again on every drawing.
  if (verdict.textContent !== headline) verdict.textContent = headline;
  verdict.className = mood;
  reason.textContent = why;
}

/** @param {Record<string, string>} figures */
export function showFacts(figures) {
  const rows = Object.entries(figures).map(([name, value]) => [
    html("dt", {}, name),
    html("dd", { "data-fact": name }, value),
  ]);
  facts.replaceChildren(...rows.flat());
}
