import { expect, test } from "./playground.js";

test("a bullet hits the wall that its end pose misses", async ({ playground }) => {
  await playground.openCase({
    query: "sweep",
    a: { circle: 0.5, at: [-5, 0], by: [10, 0] },
    b: { box: [0.5, 2] },
  });
  await expect(playground.verdict).toHaveText("Hit at 40%");
  await expect(playground.reason).toContainText("would miss it");
  await expect(playground.marks(".impact")).toHaveCount(1);

  const [x, y] = await playground.handle("Move b");
  await playground.drag(await playground.handle("Motion of a"), [x, y + 60]);
  await expect(playground.reason).toContainText("too late");
  await expect(playground.marks(".end.overlapping")).toHaveCount(1);
  await playground.expectNativeAnswer();

  await playground.dragHandle("Motion of a", [-150, 0]);
  await expect(playground.verdict).toHaveText("Clear");
  await expect(playground.marks(".impact")).toHaveCount(0);
});

test("the steps of the advancement close in on the hit", async ({ playground }) => {
  await playground.open("sweeps");
  const count = await playground.rows.count();
  expect(count).toBeGreaterThan(2);
  await expect(playground.marks(".step")).toHaveCount(count);
  const [time, , gap] = await playground.rows.last().locator("span").allInnerTexts();
  expect(Number(time.replace("time", ""))).toBe(Number(await playground.fact("time").innerText()));
  expect(Number(gap)).toBeLessThanOrEqual(0.001);
  await playground.rows.first().focus();
  await expect(playground.marks(".step").first()).toHaveClass(/marked/);
});

test("a spin is dragged round more than once", async ({ playground }) => {
  await playground.openCase({
    query: "sweep",
    a: { box: [1.5, 0.1], by: [0.1, 0] },
    b: { circle: 0.3, at: [0, -1.2] },
  });
  await playground.button("Zoom out").click({ clickCount: 3 });
  await expect(playground.verdict).toHaveText("Clear");
  const [x, y] = await playground.handle("Move a");
  // prettier-ignore
  const quarters = [[x - 150, y], [x, y + 150], [x + 150, y], [x, y - 150], [x - 150, y]];
  await playground.drag(await playground.handle("Spin of a"), ...quarters);
  expect(Math.abs(Number((await playground.written()).a.turn) - 450)).toBeLessThan(2);
  await expect(playground.verdict).toContainText("Hit");
  await playground.expectNativeAnswer();
});
