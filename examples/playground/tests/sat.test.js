import { expect, test } from "./playground.js";

const RED = "rgb(255, 93, 108)";
// prettier-ignore
const SQUARE = [[1, 1], [-1, 1], [-1, -1], [1, -1]];
const APART = {
  query: "contact",
  a: { polygon: SQUARE, at: [-1.5, 0] },
  b: { box: [1, 1], at: [1.5, 0] },
};

test("dragging one shape into the other shows the push and the contact points", async ({
  playground,
}) => {
  await playground.openCase(APART);
  await expect(playground.verdict).toHaveText("Apart");
  await expect(playground.fact("distance")).toHaveText("1");
  await expect(playground.marks(".marked.separating .divider")).toHaveCount(1);
  await expect(playground.marks(".push, .contact")).toHaveCount(0);
  await expect(playground.marks(".body.a .skin")).not.toHaveCSS("fill", RED);

  // By its skin rather than by a handle, for half of the three units between the origins.
  const [[x, y], [far]] = [await playground.handle("Move a"), await playground.handle("Move b")];
  await playground.drag([x, y + 30], [(x + far) / 2, y + 30]);
  await expect(playground.verdict).toHaveText("Overlapping");
  const [left] = (await playground.written()).a.at ?? [];
  expect(left).toBeCloseTo(0, 1);
  expect(parseFloat(await playground.fact("push").innerText())).toBeCloseTo(-0.5 - left, 3);
  await expect(playground.marks(".body.a .skin")).toHaveCSS("fill", RED);
  await expect(playground.marks(".body.b .skin")).toHaveCSS("fill", RED);
  await expect(playground.marks(".marked.shallow")).toHaveCount(1);
  await expect(playground.marks(".push")).toHaveCount(1);
  await expect(playground.marks(".contact")).toHaveCount(2);
  await playground.expectNativeAnswer();
});

test("each axis has both shadows, and is marked when it is pointed at", async ({ playground }) => {
  await playground.open("sat");
  // A pentagon's five faces, and a box's two pairs.
  await expect(playground.rows).toHaveCount(7);
  await expect(playground.marks(".axis .shadow.a")).toHaveCount(7);
  await expect(playground.marks(".axis .shadow.b")).toHaveCount(7);
  const size = async () => Number(await playground.marks(".size").textContent());
  expect(await size()).toBeCloseTo(Number(await playground.fact("depth").innerText()), 2);
  const last = playground.rows.last();
  await last.hover();
  await expect.poll(size).toBeCloseTo(Number(await last.locator("span").last().innerText()), 1);
});

test("a face that looks away still separates, if the shadows on it are apart", async ({
  playground,
}) => {
  // prettier-ignore
  const wedge = [[0, -1], [2, 0], [0, 1]];
  await playground.openCase({
    query: "contact",
    a: { polygon: wedge },
    b: { circle: 1, at: [9, 3] },
  });
  await expect(playground.rows.filter({ hasText: "face of a" }).first()).toContainText("-6.0000");
});

test("the ring turns and scales a shape", async ({ playground }) => {
  await playground.openCase(APART);
  await playground.button("Move b").click();
  const [[x, y], top] = [await playground.handle("Move b"), await playground.handle("Turn b")];
  await playground.drag(top, [x - 80, y - 80]);
  expect(Math.abs(Number((await playground.written()).b.deg) - 45)).toBeLessThan(1);
  expect(Number(await playground.fact("distance").innerText())).toBeCloseTo(2 - Math.SQRT2, 2);

  const [u, v] = await playground.handle("Scale b");
  await playground.drag([u, v], [x + 1.5 * (u - x), y + 1.5 * (v - y)]);
  expect((await playground.written()).b.box?.[0]).toBeCloseTo(1.5, 1);
  await expect(playground.verdict).toHaveText("Overlapping");
});

test("corners are moved, added and removed, but a dent is refused", async ({ playground }) => {
  await playground.openCase(APART);
  const corners = async () => (await playground.written()).a.polygon ?? [];
  await playground.dragHandle("Corner 1 of a", [20, -20]);
  expect(Math.min(...(await corners())[0])).toBeGreaterThan(1.1);
  await playground.dragHandle("New corner after 2 of a", [-30, 0]);
  expect(await corners()).toHaveLength(5);
  await playground.button("Corner 3 of a").dblclick();
  expect(await corners()).toHaveLength(4);

  const before = await playground.text();
  await playground.dragHandle("New corner after 2 of a", [30, 0]);
  await expect(playground.message).toContainText(/Not changed: a: polygon: .*(concave|convex)/);
  expect(await playground.text()).toBe(before);
});

test("the keyboard alone moves, turns, scales and edits", async ({ page, playground }) => {
  await playground.openCase(APART);
  const body = async () => (await playground.written()).a;
  /** @param {string} keys */
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  // Past the four views and the stage.
  await press("Tab Tab Tab Tab Tab Tab");
  await expect(playground.button("Move a")).toBeFocused();
  await press("ArrowRight ArrowUp");
  const [x, y] = (await body()).at ?? [];
  expect(y).toBeGreaterThan(0);
  expect(x + 1.5).toBeCloseTo(y, 3);
  await press("Tab ArrowLeft ArrowLeft");
  expect((await body()).deg).toBe(10);
  await press("Tab ArrowUp");
  expect((await body()).polygon?.[0]).toEqual([1.05, 1.05]);
  await playground.button("New corner after 1 of a").focus();
  await press("ArrowUp ArrowUp");
  expect((await body()).polygon).toHaveLength(5);
  await press("Delete");
  expect((await body()).polygon).toHaveLength(4);
});

test("the background pans and the wheel zooms, which changes no case", async ({
  page,
  playground,
}) => {
  await playground.openCase(APART);
  const [before, [x, y]] = [await playground.text(), await playground.handle("Move a")];
  await playground.drag([40, 200], [90, 200]);
  expect((await playground.handle("Move a"))[0]).toBeCloseTo(x + 50, 0);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await playground.handle("Move a"))[1]).toBeGreaterThan(y + 20);
  await playground.button("Fit").click();
  expect(await playground.handle("Move a")).toEqual([x, y]);
  expect(await playground.text()).toBe(before);
});
