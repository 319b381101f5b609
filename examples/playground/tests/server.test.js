import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter } from "node:path";

import { expect, test } from "@playwright/test";

/** Runs the program that is serving these tests a second time. @type {(options: string[], env?: object) => string} */
function refusal(options, env) {
  const run = spawnSync("target/debug/playground", options, {
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
  expect(run.status).toBe(1);
  return run.stderr;
}

test("it serves the page to this machine, and no file outside it", async ({ baseURL, request }) => {
  expect(new URL(String(baseURL)).hostname).toBe("127.0.0.1");
  expect((await request.get("/wasm/kernel_bg.wasm")).headers()["content-type"]).toBe(
    "application/wasm",
  );
  expect((await request.get("/..%2fCargo.toml")).status()).toBe(404);
});

test("a port that is taken gets a message", ({ baseURL }) => {
  const { port } = new URL(String(baseURL));
  expect(refusal(["--port", port])).toContain(`port ${port}: choose another with --port`);
});

test("a missing WebAssembly target gets a message", () => {
  const tools = test.info().outputPath("bin");
  mkdirSync(tools);
  writeFileSync(`${tools}/rustc`, "#!/bin/sh\necho /no/such/folder\n", { mode: 0o755 });
  const PATH = tools + delimiter + process.env.PATH;
  expect(refusal(["--build-only"], { PATH })).toContain("rustup target add wasm32-unknown-unknown");
});
