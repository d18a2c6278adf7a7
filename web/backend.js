// A canvas for one try at one graphics backend.

/** Work that waits for the adapter is polled this often, and given up after a minute of that. */
const POLL_MILLISECONDS = 10;
const MOST_POLLS = 6000;

/** @typedef {{ provokingVertexWEBGL: (vertex: number) => void, FIRST_VERTEX_CONVENTION_WEBGL: number }} Provoking */

export class Backend {
  /** A canvas keeps the first kind of context that it is asked for, even once that is lost. */
  canvas = Object.assign(document.createElement("canvas"), {
    role: "img",
    ariaLabel: "The city. Press H for the keys.",
  });
  /** @type {WebGL2RenderingContext | null} */
  #gl;

  /** @param {string} name `webgpu` or `webgl2`. */
  constructor(name) {
    // wgpu asks in the same way, and gets this context.
    this.#gl = name === "webgl2" ? this.canvas.getContext("webgl2", { antialias: false }) : null;
    // Metal and Direct3D take flat varyings from the first vertex, and emulate GL's last one at great cost.
    const provoking = /** @type {Provoking | null | undefined} */ (this.#gl?.getExtension("WEBGL_provoking_vertex"));
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  /**
   * Makes a call that may draw. wgpu can't bear one on a lost WebGL context.
   * @template T
   * @param {() => T} call
   * @returns {T}
   */
  use(call) {
    try {
      if (!this.#gl?.isContextLost()) return call();
    } catch (error) {
      if (!this.#gl?.isContextLost()) throw error;
    }
    throw new Error("the WebGL2 context was lost");
  }

  /**
   * @template T
   * @param {() => T | undefined} poll
   * @returns {Promise<T>} The first thing that it gives.
   */
  async until(poll) {
    for (let count = 0; count < MOST_POLLS; count++) {
      const outcome = this.use(poll);
      if (outcome !== undefined) return outcome;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
    throw new Error("the adapter never answered");
  }

  /** Gives the context's memory back without waiting for the garbage collector. */
  release() {
    this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }
}

/**
 * Whether an error is the program's own end, which no other backend would help.
 * @param {unknown} error
 * @returns {boolean}
 */
export function isCrash(error) {
  return error instanceof WebAssembly.RuntimeError;
}
