import { expect, test } from "./playground.js";

const BALLS = '{"query":"contact","a":{"circle":1,"at":[5,0]},"b":{"circle":1}}';

for (const view of ["sat", "solids", "sweeps"]) {
  test(`a scene in ${view} comes back from its case and from its link`, async ({
    page,
    playground,
  }) => {
    await playground.open(view);
    await playground.dragHandle("Move a", [17, -23]);
    const scene = await playground.text();
    const copy = async (/** @type {string} */ what) => {
      await playground.button(`Copy ${what}`).click();
      await expect(playground.message).toHaveText(`Copied the ${what}.`);
      return page.evaluate(() => navigator.clipboard.readText());
    };
    const [text, link] = [await copy("case"), await copy("link")];
    expect(text).toBe(scene);

    for (const pasted of [text, link]) {
      await playground.paste(BALLS);
      await expect(page.locator("#case")).toHaveValue(BALLS);
      await playground.paste(pasted);
      await expect(page.locator("#case")).toHaveValue(scene);
      await expect(page.locator("nav [aria-current]")).toHaveAttribute("href", `#${view}`);
    }
    await page.goto("about:blank");
    await page.goto(link);
    await expect(page.locator("#case")).toHaveValue(scene);
  });
}

test("a case is taken as an editor saves it, or as it is typed", async ({ page, playground }) => {
  await playground.open("sat");
  const indented = JSON.stringify({ id: 7, ...JSON.parse(BALLS) }, null, 2);
  await playground.paste(`\uFEFF${indented.replaceAll("\n", "\r\n")}\r\n`);
  await expect(playground.fact("distance")).toHaveText("3");
  await page.getByLabel("A case or a link").fill(BALLS.replace("5", "6"));
  await page.keyboard.press("Enter");
  await expect(playground.fact("distance")).toHaveText("4");
});

test("bad text gets a message, and leaves the scene as it was", async ({ page, playground }) => {
  await playground.open("solids");
  const look = async () => [await playground.text(), await page.locator("#picture").innerHTML()];
  const before = await look();
  const markup = "<img src=x>";
  for (const [text, cause] of [
    ["hello", "a case is one JSON object"],
    [BALLS.slice(0, -9), "EOF"],
    [BALLS.replace('"circle":1', '"circle":-1'), "a: circle:"],
    [BALLS.replace("5", "1e9"), "a.at[0]"],
    [BALLS.replace("circle", "sphere"), "use one kind"],
    [BALLS.replace('"at"', `"${markup}"`), markup],
    [BALLS.replace('"at"', `"${"x".repeat(100_000)}"`), "xxx…"],
    [BALLS.replace("{", `{"note":"${"x".repeat(2 ** 20)}",`), "over 1 MiB"],
    [page.url(), "the link holds no case"],
    [`${new URL("#case=%7", page.url())}`, "the link is damaged"],
  ]) {
    await playground.paste(text);
    await expect(playground.message).toContainText(cause);
    await expect(playground.message.locator("*")).toHaveCount(0);
    expect(await look()).toEqual(before);
  }

  await page.goto("/#case=%7B%7D");
  await expect(playground.message).toContainText("missing field");
  expect(await look()).toEqual(before);
});

test("a page opened at a bad link says so, and still works", async ({ playground }) => {
  await playground.open("case=nonsense");
  await expect(playground.message).toContainText("Not loaded");
  await playground.dragHandle("Move a", [-150, -60]);
  await expect(playground.verdict).toHaveText("Apart");
});

test("cases at the limits are drawn, with the native answer", async ({ playground }) => {
  const ring = Array.from({ length: 64 }, (_, i) => [Math.cos(i / 10.2), Math.sin(i / 10.2)]);
  const ball = ring.map((_, i) => {
    const [height, around] = [(i - 31.5) / 32, 2.4 * i];
    const width = Math.sqrt(1 - height ** 2);
    return [width * Math.cos(around), height, width * Math.sin(around)];
  });
  const [corner, tilt] = [[32767, -32768], [{ axis: [1, 2, 3], deg: 40 }]];
  // prettier-ignore
  const cases = [
    { query: "contact", a: { circle: 0 }, b: { segment: [[0, 0], [0, 0]] } },
    { query: "contact", a: { box: [5000, 5000], at: corner }, b: { circle: 0.0001, at: [-32768, 32767] } },
    { query: "contact", a: { circle: 0.0001, at: corner }, b: { box: [0.0001, 0.0001], at: corner } },
    { query: "contact", a: { polygon: ring }, b: { hull: ring, at: [1, 1], deg: 1 } },
    { query: "contact", a: { hull3: ball }, b: { hull3: ball, at: [1, 1, 0], rot: tilt } },
    { query: "contact", a: { box3: [0, 0, 0] }, b: { box3: [1, 0, 1] } },
    { query: "sweep", a: { box: [2, 0.1], turn: 1e6 }, b: { circle: 1, at: [0, 2.5] } },
    { query: "sweep", a: { hull3: ball, by: [6, 0, 0] }, b: { sphere: 1, at: [3, 0, 0] } },
    { query: "ray", a: { at: [-3, 0, 0], by: [6, 0, 0] }, b: { box3: [1, 1, 1], rot: tilt } },
  ];
  for (const written of cases) {
    await playground.openCase(written);
    expect(await playground.written()).toEqual(written);
    await expect(playground.marks(".body.b")).toHaveCount(1);
    await playground.expectNativeAnswer();
  }
});
