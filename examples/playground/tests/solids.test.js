import { expect, test } from "./playground.js";

test("two boxes have fifteen axes, and crossed edges decide", async ({ playground }) => {
  await playground.open("solids");
  await expect(playground.verdict).toHaveText("Overlapping");
  for (const [source, count] of Object.entries({
    "face of a": 3,
    "face of b": 3,
    "edge × edge": 9,
  })) {
    await expect(playground.rows.filter({ hasText: source })).toHaveCount(count);
  }
  await expect(playground.marks(".axis")).toHaveCount(15);
  await expect(playground.rows.first()).toContainText("edge × edge");
  await expect(playground.marks(".crossed")).toHaveCount(2);
  await expect(playground.marks(".body.a .face")).toHaveCount(3);
  await expect(playground.marks(".body.a .hidden")).toHaveCount(3);
});

test("a solid is dragged clear", async ({ playground }) => {
  await playground.open("solids");
  const [x, y] = await playground.handle("Move a");
  await playground.drag([x - 40, y - 30], [x - 40, y - 130]);
  await expect(playground.verdict).toHaveText("Apart");
  await expect(playground.marks(".divider")).toHaveCount(1);
  await playground.expectNativeAnswer();
});

test("a solid rolls the way that it is dragged, and back", async ({ playground }) => {
  await playground.openCase({
    query: "contact",
    a: { box3: [1, 1, 1] },
    b: { sphere: 1, at: [3, 0, 0] },
  });
  await playground.dragHandle("Turn a", [60, 0]);
  const [{ axis, deg }] = (await playground.written()).a.rot ?? [];
  expect(deg).toBeCloseTo(30, 0);
  expect(axis[1]).toBeGreaterThan(0.9);
  await playground.expectNativeAnswer();
  await playground.dragHandle("Turn a", [-60, 0]);
  expect(Number(await playground.fact("distance").innerText())).toBeCloseTo(1, 2);
});

test("the background and the arrow keys orbit, which changes no case", async ({
  page,
  playground,
}) => {
  await playground.open("solids");
  const before = await playground.text();
  const face = () => playground.marks(".body.a .face").last().getAttribute("points");
  const looks = [await face()];
  await playground.drag([40, 200], [140, 230]);
  looks.push(await face());
  await page.keyboard.press("ArrowLeft");
  looks.push(await face());
  expect(new Set(looks).size).toBe(3);
  expect(await playground.text()).toBe(before);
});
