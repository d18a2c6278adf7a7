// `?doctor`: tests each graphics backend, and shows a report to copy.

import { Backend, isCrash } from "./backend.js";
import { showProgress } from "./curtain.js";
import { ask, wordsOf } from "./dialog.js";
import { Checkup } from "./lifecity.js";

const BACKENDS = ["webgpu", "webgl2"];

/**
 * @param {Checkup} checkup
 * @param {string} name
 * @returns {Promise<string>} That backend's part of the report.
 */
async function examine(checkup, name) {
  const backend = new Backend(name);
  checkup.begin(name, backend.canvas);
  try {
    return await backend.until(() => checkup.poll(name));
  } catch (error) {
    if (isCrash(error)) throw error;
    return checkup.abandon(name, wordsOf(error));
  } finally {
    backend.release();
  }
}

/**
 * @param {string} report
 * @param {string} [detail]
 */
function show(report, detail) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(report);
      show(report, "Copied.");
    } catch {
      show(report, "The browser keeps this page from the clipboard, so copy it from above.");
    }
  };
  ask({
    heading: "Graphics report",
    words: "If the city looks wrong or does not show, send this with a screenshot. Nothing has been sent anywhere.",
    detail,
    report,
    answers: { "Copy the report": copy, "Open a city": () => location.assign(location.pathname) },
    isFinal: true,
  });
}

export async function runDoctor() {
  const checkup = new Checkup(navigator.userAgent);
  let report = checkup.heading();
  for (const [index, name] of BACKENDS.entries()) {
    showProgress(`Testing ${name}…`, (index + 0.5) / BACKENDS.length);
    report += await examine(checkup, name);
  }
  show(report + checkup.advice());
}
