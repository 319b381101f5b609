import { refuse } from "./message.js";

try {
  await (await import("./wasm/kernel.js")).default();
  // Only now, since the views call the kernel as they are made.
  (await import("./views.js")).start();
} catch (error) {
  refuse("The playground did not start", error);
}
