// Starts the page.

import { dismiss } from "./dialog.js";
import { runDoctor } from "./doctor.js";
import * as failures from "./failures.js";
import { waitForFiles } from "./files.js";
import { Page } from "./lifecity.js";
import { linkQuery, loadProgram, makeCity } from "./loading.js";
import { run } from "./running.js";
import { surface } from "./surface.js";

let hasCrashed = false;

/** @param {unknown} error After a trap the program can't be called again, and later errors only follow from it. */
function noteError(error) {
  if (hasCrashed || !(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) return;
  hasCrashed = true;
  failures.crash(error);
}

/** @returns {ReturnType<typeof makeCity>} The link's city; or, for a bad link, a random one once a file has come. */
async function firstCity() {
  try {
    return await makeCity(linkQuery());
  } catch (error) {
    if (typeof error !== "string") throw error;
    failures.badLink(error);
    await waitForFiles();
    dismiss();
    history.replaceState(null, "", location.pathname);
    return makeCity("");
  }
}

async function start() {
  if (!("WebAssembly" in window)) return failures.noWebAssembly();
  addEventListener("error", (event) => noteError(event.error));
  addEventListener("unhandledrejection", (event) => noteError(event.reason));
  let fail = failures.programDidNotLoad;
  try {
    await loadProgram();
    if (new URLSearchParams(location.search).has("doctor")) return await runDoctor();
    fail = failures.badLink;
    const opening = await firstCity();
    fail = failures.noGraphics;
    await run(new Page(opening, surface(), location.origin + location.pathname, navigator.userAgent));
  } catch (error) {
    noteError(error);
    if (!hasCrashed) fail(error);
  }
}

void start();
