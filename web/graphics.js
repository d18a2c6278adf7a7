// Keeps the program supplied with a canvas: falls back from WebGPU to WebGL2, and outlives a lost context.

import { stage, surface } from "./surface.js";

/** @import { Frame, Page } from "./lifecity.js" */

/** @typedef {{ getConfiguration?: () => { device: { lost: Promise<unknown> } } | null }} WebGpuContext */

/** WebGPU is given up once it has failed this often. */
const WEBGPU_TRIES = 2;

export class Graphics {
  #page;
  #changed;
  #gaveUp;
  #webGpuFailures = 0;
  /** @type {{ canvas: HTMLCanvasElement, gl: WebGL2RenderingContext | null, isWatched?: boolean } | undefined} */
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

  /** @returns {Promise<void>} Fails if neither backend starts. */
  async open() {
    const mayUseWebGpu = this.#webGpuFailures < WEBGPU_TRIES;
    // A canvas keeps the first kind of context that it is asked for, even once that is lost.
    const canvas = Object.assign(document.createElement("canvas"), {
      role: "img",
      ariaLabel: "The city. Press H for the keys.",
    });
    try {
      const isWebGpu = await this.#page.openScreen(canvas, mayUseWebGpu);
      this.#open = { canvas, gl: isWebGpu ? null : canvas.getContext("webgl2") };
    } catch (error) {
      if (!mayUseWebGpu) throw error;
      this.#webGpuFailures = WEBGPU_TRIES;
      return this.open();
    }
    canvas.addEventListener("webglcontextlost", this.#changed);
    stage.replaceChildren(canvas);
    this.#changed();
  }

  /** wgpu can't bear to be called on a lost WebGL context, so call this before anything that may draw. */
  check() {
    if (this.#open?.gl?.isContextLost()) this.#recover(new Error("the WebGL2 context was lost"));
  }

  /** @returns {Frame | undefined} */
  draw() {
    this.check();
    try {
      const frame = this.#page.draw(surface());
      this.#watchDevice();
      return frame;
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      this.#recover(error);
      return undefined;
    }
  }

  /** The program hears of a lost WebGPU device only as it draws, and a city at rest draws nothing. */
  #watchDevice() {
    if (this.#open?.gl !== null || this.#open.isWatched) return;
    const context = /** @type {WebGpuContext | null} */ (this.#open.canvas.getContext("webgpu"));
    void context?.getConfiguration?.()?.device.lost.then(this.#changed);
    this.#open.isWatched = true;
  }

  /** @param {unknown} error */
  #recover(error) {
    console.warn(error);
    if (this.#open?.gl === null) this.#webGpuFailures += 1;
    this.#open = undefined;
    const seconds = this.#page.closeScreen();
    if (seconds === undefined) return this.#gaveUp(error);
    setTimeout(() => this.open().catch((next) => this.#recover(next)), seconds * 1000);
  }
}
