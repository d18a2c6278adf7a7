// Gives the program its turns and its frames, for as long as it has work and can be seen.

import { Alarm, isSeen, taskQueue, watchSight } from "./alarm.js";
import { browserFor } from "./browser.js";
import { setCurtain } from "./curtain.js";
import { element } from "./elements.js";
import { graphicsLost } from "./failures.js";
import { listenForFiles } from "./files.js";
import { Graphics } from "./graphics.js";
import { followCaret, listenForInput } from "./input.js";
import { leftCopy } from "./rescue.js";
import { stage, watchSurface } from "./surface.js";

/** @import { Browser, Page } from "./lifecity.js" */

/** A browser does much for each new title, so a running city gets only a few a second. */
const TITLE_MILLISECONDS = 250;

/**
 * @param {Page} page
 * @returns {Promise<void>} Fails if there are no graphics to start with.
 */
export async function run(page) {
  let titledAt = -Infinity;
  const work = () => {
    turns.set(page.work(browser));
    // A turn follows every frame, and may have asked for a screenshot.
    graphicsTurns.set(0);
    if (page.hasNews) frames.set(0);
  };
  const workOnGraphics = () => {
    graphicsTurns.set(graphics.work());
    if (page.hasNews) wake();
    else if (page.hasRequests) turns.set(0);
  };
  const draw = () => {
    const frame = graphics.draw();
    if (!frame) return;
    const { wait, cursor, caret } = frame;
    frame.free();
    frames.set(wait);
    turns.set(0);
    stage.style.cursor = cursor;
    followCaret(caret);
    setCurtain(false);
    announce(page.notices.join("\n"));
    if (wait !== 0 || performance.now() > titledAt + TITLE_MILLISECONDS) {
      [document.title, titledAt] = [page.title, performance.now()];
    }
  };
  const wake = () => {
    turns.set(0);
    frames.set(0);
  };
  const turns = new Alarm(work, taskQueue());
  const graphicsTurns = new Alarm(workOnGraphics, taskQueue());
  const frames = new Alarm(draw, (task) => requestAnimationFrame(task));
  const browser = browserFor(page, wake, () => turns.set(0));
  const graphics = new Graphics(page, wake, (error) => {
    graphicsLost(error, () => {
      page.saveCity();
      wake();
    });
  });

  await graphics.open();
  watchSurface(wake);
  listenForFiles(page, wake);
  listenForInput(page, wake, (needsPanel) => {
    if (needsPanel) draw();
    work();
  });
  void guardWork(page, browser, wake);
}

/** @param {string} notices For a screen reader, which can't see them in the picture. */
function announce(notices) {
  const region = element("notices", HTMLElement);
  if (region.textContent !== notices) region.textContent = notices;
}

/**
 * @param {Page} page
 * @param {Browser} browser
 * @param {() => void} wake
 */
async function guardWork(page, browser, wake) {
  addEventListener("beforeunload", (event) => {
    if (!page.hasUnsavedWork) return;
    page.renewRescue(browser);
    event.preventDefault();
  });
  watchSight(() => {
    if (isSeen()) return;
    page.rest();
    // A phone ends a hidden tab without asking.
    page.renewRescue(browser);
  });
  // Storage that can't be reached holds no copy.
  const left = await leftCopy().catch(() => undefined);
  if (left) page.offerRescued(left.name, left.bytes);
  wake();
}
