// What the page says when it can't go on.

import { setCurtain } from "./curtain.js";
import { ask, wordsOf } from "./dialog.js";
import { element } from "./elements.js";

const reload = { Reload: () => location.reload() };
const doctor = { "Test the graphics": () => location.assign(`${location.pathname}?doctor`) };
const randomCity = { "Open a random city": () => location.assign(location.pathname) };
const file = { "Open a file": () => element("picker", HTMLInputElement).click() };

/** @param {Omit<import("./dialog.js").Question, "isFinal">} question */
function stop(question) {
  setCurtain(true);
  ask({ ...question, isFinal: true });
}

/** @param {unknown} error */
export function programDidNotLoad(error) {
  const isRefused = error instanceof WebAssembly.CompileError;
  stop({
    heading: "lifecity did not load",
    words: isRefused
      ? "This browser can’t run it, or it arrived damaged. Reload, or update the browser: it needs WebAssembly with SIMD."
      : "Check the connection, and reload.",
    detail: wordsOf(error),
    answers: reload,
  });
}

export function noWebAssembly() {
  stop({
    heading: "This browser can’t run lifecity",
    words: "It needs WebAssembly. Turn that on for this site, or try another browser.",
    answers: reload,
  });
}

/** @param {unknown} error */
export function badLink(error) {
  const words = wordsOf(error);
  const heading = words.startsWith("the simulation needs")
    ? "This city is too large for a tab"
    : "This link has a mistake";
  stop({ heading, words: words.replace(/^the /, "The "), answers: { ...randomCity, ...file } });
}

/** @param {unknown} error */
export function noGraphics(error) {
  stop({
    heading: "This browser can’t draw the city",
    words:
      "lifecity needs WebGPU or WebGL2. Turn on graphics acceleration in the browser’s settings, or try another browser.",
    detail: wordsOf(error),
    answers: { ...reload, ...doctor },
  });
}

/**
 * @param {unknown} error
 * @param {() => void} saveCity
 */
export function graphicsLost(error, saveCity) {
  stop({
    heading: "The graphics keep failing",
    words: "The city is safe: download it, reload the page, and drop the file on it. Closing other tabs may help.",
    detail: wordsOf(error),
    answers: { "Download the city": saveCity, ...reload },
  });
}

/** @param {unknown} error */
export function crash(error) {
  stop({
    heading: "lifecity has stopped",
    words: "The tab ran out of memory, or the program met a bug. Reload, or try a smaller city.",
    detail: wordsOf(error),
    answers: { ...reload, ...randomCity },
  });
}
