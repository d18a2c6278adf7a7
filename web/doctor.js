// `?doctor`: tests each graphics backend, and shows a report to copy.

import { Backend, isCrash } from "./backend.js";
import { showProgress } from "./curtain.js";
import { ask, wordsOf } from "./dialog.js";
import { Checkup } from "./lifecity.js";

const BACKENDS = ["webgpu", "webgl2"];

/** The report goes on without the make of an adapter that takes longer than this to answer. */
const ANSWER_MILLISECONDS = 5000;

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

/** @typedef {{ requestAdapter: (options: object) => Promise<{ info?: Record<string, string> } | null> }} WebGpu */

/** @returns {Promise<string>} The browser, and the make of its WebGPU adapter, which wgpu does not pass on. */
async function describeSystem() {
  const { gpu } = /** @type {{ gpu?: WebGpu }} */ (navigator);
  const asked = gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, ANSWER_MILLISECONDS, null));
  const info = (await Promise.race([asked, late]))?.info;
  return navigator.userAgent + (info ? `, with WebGPU by ${info.vendor} ${info.architecture}` : "");
}

export async function runDoctor() {
  const checkup = new Checkup(await describeSystem());
  let report = checkup.heading();
  for (const [index, name] of BACKENDS.entries()) {
    showProgress(`Testing ${name}…`, (index + 0.5) / BACKENDS.length);
    report += await examine(checkup, name);
  }
  show(report + checkup.advice());
}
