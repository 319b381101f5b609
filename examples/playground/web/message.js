// The one place where the page says that something worked or was refused.

import { find } from "./dom.js";

const message = find("message", HTMLElement);
/** A refusal may quote what it refused, which may be a megabyte long. */
const LONGEST = 300;

/** @type {(text: string, mood?: "done" | "refused") => void} */
export function say(text, mood = "done") {
  message.textContent = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  message.className = mood;
}

/** @type {(what: string, error: unknown) => void} */
export function refuse(what, error) {
  say(`${what}: ${error instanceof Error ? error.message : String(error)}`, "refused");
}
