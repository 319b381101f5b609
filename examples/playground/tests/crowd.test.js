import { expect, native, test } from "./playground.js";

test("the battle has the native checksum at whichever tick it is paused", async ({
  page,
  playground,
}) => {
  await playground.open("crowd");
  await page.getByLabel("Units").selectOption("500");
  await page.getByLabel("Seed").fill("7");
  await playground.button("Restart").click();
  const tick = async () => Number(await playground.fact("tick").innerText());
  // Long enough for the armies to meet.
  await expect.poll(tick, { timeout: 0 }).toBeGreaterThan(150);
  await playground.button("Pause").click();
  const ticks = (await tick()) + 1;
  await playground.button("One tick").click();
  expect(await tick()).toBe(ticks);

  const options = `--units 500 --seed 7 --ticks ${ticks}`;
  await expect(page.locator("#command")).toContainText(`lockstep -- ${options}`);
  const checksum = /checksum ([0-9a-f]{16})/.exec(native("lockstep", options.split(" ")))?.[1];
  await expect(playground.fact("red peer")).toHaveText(String(checksum));
  await expect(playground.fact("blue peer")).toHaveText(String(checksum));
  await expect(playground.fact("tick time")).toHaveText(/^\d+\.\d\d ms/);
});

test("both armies, the buildings and the grid are drawn", async ({ page, playground }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open("crowd");
  await expect(playground.button("Play")).toBeVisible();
  const counts = await page.locator("#field").evaluate((/** @type {HTMLCanvasElement} */ field) => {
    const bytes = field.getContext("2d")?.getImageData(0, 0, field.width, field.height).data ?? [];
    /** @type {Record<string, number>} */
    const seen = {};
    for (let i = 0; i < bytes.length; i += 4) {
      // The grid's lines are the only marks so thin that they mostly let the stage through.
      const isFaint = bytes[i + 3] > 0 && bytes[i + 3] < 255 && bytes[i + 2] < 64;
      const colour = isFaint ? "grid" : bytes.slice(i, i + 3).join();
      seen[colour] = (seen[colour] ?? 0) + 1;
    }
    return seen;
  });
  for (const colour of ["255,93,108", "86,184,255", "58,72,96", "grid"]) {
    expect(counts[colour], colour).toBeGreaterThan(1000);
  }
});

test("a seed that is no whole number leaves the battle as it was", async ({ page, playground }) => {
  await playground.open("crowd");
  await playground.button("One tick").click();
  const before = await playground.fact("red peer").innerText();
  for (const seed of ["-1", "1.5", ""]) {
    await page.getByLabel("Seed").fill(seed);
    await playground.button("Restart").click();
    await expect(page.locator("#seed:invalid")).toBeFocused();
    await expect(playground.fact("red peer")).toHaveText(before);
  }
});
