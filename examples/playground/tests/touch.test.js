import { expect, test } from "./playground.js";

test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

/**
 * Puts fingers down, moves them, and lifts them.
 * @type {(page: import("@playwright/test").Page, from: Pixel[], to: Pixel[]) => Promise<void>}
 */
async function swipe(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", at: Pixel[]) => Promise<unknown>} */
  const touch = (type, at) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: at.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("touchStart", from);
  await touch("touchMove", to);
  await touch("touchEnd", []);
}

test("a finger drags a shape, and does not scroll the page", async ({ page, playground }) => {
  await playground.open("sat");
  const [x, y] = await playground.handle("Move a");
  await swipe(page, [[x, y]], [[x - 50, y - 70]]);
  await expect(playground.verdict).toHaveText("Apart");
  expect((await playground.handle("Move a"))[1]).toBeCloseTo(y - 70, 0);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("two fingers zoom, which changes no case", async ({ page, playground }) => {
  await playground.open("sat");
  const before = await playground.text();
  const width = async () => (await playground.marks(".body.b").boundingBox())?.width ?? 0;
  const [small, [x, y]] = [await width(), await playground.handle("Move b")];
  const fingers = (/** @type {number} */ apart) => [-apart, apart].map((side) => [x + side, y]);
  await swipe(page, fingers(30), fingers(60));
  await expect.poll(async () => (await width()) / small).toBeCloseTo(2, 0);
  expect(await playground.text()).toBe(before);
});

test("each view fits a narrow screen, with its handles in reach", async ({ page, playground }) => {
  for (const view of ["sat", "solids", "sweeps", "crowd"]) {
    await playground.open(view);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    for (const handle of await page.locator(".handle:visible").all()) {
      await expect(handle).toBeInViewport({ ratio: 0.99 });
    }
  }
});
