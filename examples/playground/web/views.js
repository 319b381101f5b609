// The four views, and which of them is shown.

import { Battle } from "./crowd.js";
import { find } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { grabHandle } from "./handles.js";
import { listenToStage } from "./input.js";
import { refuse, say } from "./message.js";
import { Pair } from "./pair.js";
import { caseIn, isAtCase, listenToSharing } from "./sharing.js";

const menu = find("example", HTMLSelectElement);
const battle = new Battle();
/** Each view keeps its case while another is shown. @type {Map<string, Pair>} */
const pairs = new Map();
/** @type {View} */
let shown = battle;

/** @param {string} name */
function show(name) {
  document.body.dataset.view = name;
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.getAttribute("href") === `#${name}` ? "page" : null;
  }
  const examples = EXAMPLES[name] ?? {};
  const [first] = Object.values(examples);
  if (first && !pairs.has(name)) pairs.set(name, new Pair(JSON.stringify(first)));
  const names = Object.keys(examples).map((example) => new Option(example));
  menu.replaceChildren(new Option("Choose an example…", ""), ...names);
  menu.onchange = () => {
    const chosen = menu.value;
    if (chosen && load(JSON.stringify(examples[chosen]))) menu.value = chosen;
  };

  shown = pairs.get(name) ?? battle;
  battle.show(shown === battle);
  shown.draw();
  say("");
}

/** Shows a case or a link in the view that suits it, or says why not. @param {string} pasted */
function load(pasted) {
  try {
    const pair = new Pair(caseIn(pasted));
    pairs.get(pair.home)?.state.scene.free();
    pairs.set(pair.home, pair);
    if (pasted !== location.hash) history.replaceState(null, "", `#${pair.home}`);
    show(pair.home);
    return true;
  } catch (error) {
    refuse("Not loaded", error);
    return false;
  }
}

function followAddress() {
  const name = location.hash.slice(1);
  if (isAtCase()) load(location.hash);
  else show(name === "crowd" || Object.hasOwn(EXAMPLES, name) ? name : "sat");
}

export function start() {
  // So that there is a scene to leave as it was, if the address holds a bad case.
  show("sat");
  followAddress();
  addEventListener("hashchange", followAddress);
  listenToStage(() => shown, grabHandle);
  listenToSharing(load);
}
