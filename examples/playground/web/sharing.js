// A case as text or as a link, out to the clipboard and back.

import { find } from "./dom.js";
import { refuse, say } from "./message.js";

const MARK = "#case=";
/** The longest address that Chromium opens. */
const LONGEST_LINK = 2 ** 21;

/** The case in a link. Any other text is taken to be a case. @param {string} pasted */
export function caseIn(pasted) {
  const text = pasted.trim();
  const start = text.startsWith("{") ? -1 : text.indexOf(MARK);
  if (start < 0 && /^https?:/.test(text)) throw new Error("the link holds no case");
  if (start < 0) return text;
  try {
    return decodeURIComponent(text.slice(start + MARK.length));
  } catch (cause) {
    throw new Error("the link is damaged or cut short", { cause });
  }
}

export const isAtCase = () => location.hash.startsWith(MARK);

/** @param {string} text */
function linkTo(text) {
  const link = new URL(MARK + encodeURIComponent(text), location.href).href;
  if (link.length > LONGEST_LINK) throw new Error("the case is too long for a link");
  return link;
}

/** @type {(what: string, text: () => string) => Promise<void>} */
async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text());
    say(`Copied the ${what}.`);
  } catch (error) {
    refuse("Not copied", error);
  }
}

/** @param {(pasted: string) => boolean} load Returns whether it took the text. */
export function listenToSharing(load) {
  const [shown, typed] = [find("case", HTMLTextAreaElement), find("pasted", HTMLInputElement)];
  find("copy-case", HTMLElement).onclick = () => copy("case", () => shown.value);
  find("copy-link", HTMLElement).onclick = () => copy("link", () => linkTo(shown.value));
  find("load", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    if (load(typed.value)) typed.value = "";
  };
  document.addEventListener("paste", (event) => {
    if (event.target instanceof HTMLInputElement && event.target !== typed) return;
    event.preventDefault();
    load(event.clipboardData?.getData("text") ?? "");
  });
}
