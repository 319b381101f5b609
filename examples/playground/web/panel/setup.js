// The choice of each body's kind, and the case as text.

import { KINDS, NAMES, kindOf, withKind } from "../body.js";
import { find } from "../dom.js";

const menus = NAMES.map((name) => find(`kind-${name}`, HTMLSelectElement));
const text = find("case", HTMLTextAreaElement);

/** @param {import("../pair.js").Pair} pair */
export function showSetup(pair) {
  text.value = pair.text;
  for (const [index, menu] of menus.entries()) {
    const body = pair.state.written[NAMES[index]];
    const kind = kindOf(body);
    const kinds = kind ? Object.keys(KINDS[pair.dimension]) : ["ray"];
    if (menu.options[0]?.value !== kinds[0]) {
      menu.replaceChildren(...kinds.map((name) => new Option(name.replace("3", ""), name)));
    }
    menu.value = kind ?? "ray";
    menu.onchange = () => pair.edit(index, withKind(body, menu.value, pair.dimension));
  }
}
