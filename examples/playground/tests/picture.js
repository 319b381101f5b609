// `npm run picture` takes the picture that the docs show.

import { expect, test } from "./playground.js";

test("the SAT view", async ({ page, playground }) => {
  await playground.open("sat");
  await expect(playground.verdict).toHaveText("Overlapping");
  await page.screenshot({ path: "../../docs/pictures/playground.png" });
});
