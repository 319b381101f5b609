import { expect, test } from "./playground.js";

for (const view of ["sat", "solids", "sweeps"]) {
  test(`each example and kind of shape in ${view} gets the native answer`, async ({
    page,
    playground,
  }) => {
    await playground.open(view);
    for (const name of ["Kind of a", "Kind of b", "Example"]) {
      const menu = page.getByLabel(name, { exact: true });
      const choices = await menu.locator("option:not([value=''])").allInnerTexts();
      expect(choices.length).toBeGreaterThan(2);
      const seen = new Set();
      for (const label of choices) {
        await menu.selectOption({ label });
        await expect(playground.message).toBeEmpty();
        await playground.expectNativeAnswer();
        seen.add(await playground.text());
      }
      expect(seen.size).toBe(choices.length);
    }
  });
}

test("a view keeps its case while another is shown", async ({ page, playground }) => {
  await playground.open("sat");
  await playground.dragHandle("Move a", [-150, -60]);
  const moved = await playground.text();
  await page.getByRole("link", { name: "Crowd" }).click();
  await expect(playground.verdict).toHaveText("In sync");
  await page.getByRole("link", { name: "SAT" }).click();
  await expect(playground.verdict).toHaveText("Apart");
  expect(await playground.text()).toBe(moved);
});
