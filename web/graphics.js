// Keeps the program supplied with a canvas: finds a backend that draws rightly, and another when that one fails.

import { Backend, isCrash } from "./backend.js";
import { wordsOf } from "./dialog.js";
import { Start } from "./lifecity.js";
import { refreshRate } from "./refresh.js";
import { stage, surface } from "./surface.js";

/** @import { Device, FrameRequests, Page } from "./lifecity.js" */

export class Graphics {
  #page;
  #changed;
  #gaveUp;
  /** @type {{ backend: Backend, device: Device | undefined } | undefined} */
  #open;

  /**
   * @param {Page} page
   * @param {() => void} changed Asks for a frame.
   * @param {(error: unknown) => void} gaveUp
   */
  constructor(page, changed, gaveUp) {
    this.#page = page;
    this.#changed = changed;
    this.#gaveUp = gaveUp;
  }

  /** @returns {Promise<void>} Fails, with every reason, if no backend draws rightly. */
  async open() {
    const backend = new Backend(this.#page.nextBackend());
    if (!(await this.#start(backend))) {
      backend.release();
      return this.open();
    }
    const device = this.#page.device;
    this.#open = { backend, device };
    // The program hears of a failure only as it draws, and a city at rest draws nothing.
    backend.canvas.addEventListener("webglcontextlost", this.#changed);
    device?.addEventListener("uncapturederror", this.#changed);
    void device?.lost.then(this.#changed);
    void refreshRate.then((hertz) => this.#page.setRefreshRate(hertz));
    stage.replaceChildren(backend.canvas);
    this.#changed();
  }

  /**
   * @param {Backend} backend
   * @returns {Promise<boolean>} Whether it has started, and drawn the test picture rightly.
   */
  async #start(backend) {
    this.#page.beginScreen(backend.canvas);
    try {
      const outcome = await backend.until(() => {
        const start = this.#page.pollScreen();
        return start === Start.Waiting ? undefined : start;
      });
      return outcome === Start.Open;
    } catch (error) {
      if (isCrash(error)) throw error;
      this.#page.abandonScreen(wordsOf(error));
      return false;
    }
  }

  /** @returns {FrameRequests | undefined} */
  draw() {
    return this.#use(() => this.#page.draw(surface()));
  }

  /** @returns {number | undefined} The seconds until it wants another turn, if it will. */
  work() {
    return this.#use(() => this.#page.workOnGraphics());
  }

  /**
   * @template T
   * @param {() => T} call
   * @returns {T | undefined}
   */
  #use(call) {
    try {
      return this.#open?.backend.use(call);
    } catch (error) {
      this.#recover(error);
      return undefined;
    }
  }

  /** @param {unknown} error */
  #recover(error) {
    if (isCrash(error)) throw error;
    console.warn(error);
    const seconds = this.#page.closeScreen();
    // If the browser threw, the program can no longer free these itself.
    this.#open?.device?.destroy();
    this.#open?.backend.release();
    this.#open = undefined;
    if (seconds === undefined) return this.#gaveUp(error);
    setTimeout(() => this.open().catch((next) => this.#recover(next)), seconds * 1000);
  }
}
