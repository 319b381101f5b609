// The page as a user meets it, and the native programs that it must agree with.

import { execFileSync } from "node:child_process";

import { test as base, expect } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Locator} Locator */

/** Runs one of the library's examples, and returns what it prints. @type {(example: string, options: string[], input?: string) => string} */
export function native(example, options, input) {
  // That profile shares its build with the library's tests.
  const run = ["run", "--quiet", "--profile", "test", "--example", example, "--", ...options];
  return execFileSync("cargo", run, { cwd: "../..", input, encoding: "utf8", stdio: "pipe" });
}

/** @type {(locator: Locator) => Promise<Pixel>} */
async function middleOf(locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not shown`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

class Playground {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.verdict = page.locator("#verdict");
    this.reason = page.locator("#reason");
    this.message = page.getByRole("status");
    this.rows = page.locator("#list li[tabindex]");
  }

  /** @param {string} fragment */
  async open(fragment) {
    await this.page.goto("about:blank");
    await this.page.goto(`/#${fragment}`);
    await expect(this.verdict).not.toHaveText("Loading…");
  }

  /** @param {Case} written */
  async openCase(written) {
    await this.open(`case=${encodeURIComponent(JSON.stringify(written))}`);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} name */
  handle(name) {
    return middleOf(this.button(name));
  }

  /** @param {string} selector */
  marks(selector) {
    return this.page.locator(`#picture ${selector}`);
  }

  /** @param {string} name */
  fact(name) {
    return this.page.locator(`[data-fact="${name}"]`);
  }

  text() {
    return this.page.locator("#case").inputValue();
  }

  /** @returns {Promise<Case>} */
  async written() {
    return JSON.parse(await this.text());
  }

  /** With the mouse, from the first pixel through the rest. @param {Pixel[]} path */
  async drag(...path) {
    const { mouse } = this.page;
    await mouse.move(path[0][0], path[0][1]);
    await mouse.down();
    for (const [x, y] of path.slice(1)) await mouse.move(x, y, { steps: 4 });
    await mouse.up();
  }

  /** @param {string} name @param {Pixel} offset */
  async dragHandle(name, [right, down]) {
    const [x, y] = await this.handle(name);
    await this.drag([x, y], [x + right, y + down]);
  }

  /** Through the real clipboard. @param {string} text */
  async paste(text) {
    await this.page.getByLabel("A case or a link").focus();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Every figure shown is the one that `inspect` gives for the case shown. */
  async expectNativeAnswer() {
    const answer = JSON.parse(native("inspect", ["-"], await this.text()));
    const figures = Object.keys(answer).filter((key) => key !== "overlap" && key !== "outcome");
    await expect(this.page.locator("#facts dt")).toHaveText(figures);
    for (const key of figures) {
      const expected = [answer[key]].flat().map((part) => Number(part.toFixed(5)));
      await expect(this.fact(key)).toHaveText(expected.join(", "));
    }
  }
}

/** @type {import("@playwright/test").Fixtures<{ playground: Playground }, {}, { page: Page }>} */
const fixtures = {
  // Whatever else a test checks, the page must throw nothing and log no error.
  playground: async ({ page }, use) => {
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    await use(new Playground(page));
    expect(errors).toEqual([]);
  },
};

export const test = base.extend(fixtures);
export { expect };
