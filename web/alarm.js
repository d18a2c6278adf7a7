// Calls back after a wait, but only while the page can be seen.

/** @type {Set<() => void>} */
const watchers = new Set();
let isInView = true;

const tellWatchers = () => watchers.forEach((watcher) => watcher());
document.addEventListener("visibilitychange", tellWatchers);
// An iframe can be scrolled out of sight.
new IntersectionObserver((changes) => {
  isInView = changes.at(-1)?.isIntersecting ?? true;
  tellWatchers();
}).observe(document.documentElement);

/** @returns {boolean} */
export function isSeen() {
  return isInView && !document.hidden;
}

/** @param {() => void} watcher Called when the page comes into sight or goes out of it. */
export function watchSight(watcher) {
  watchers.add(watcher);
}

/**
 * Runs a task behind whatever input and frames are waiting. A timer would first wait 4 ms.
 * @returns {(task: () => void) => void}
 */
export function taskQueue() {
  const { port1, port2 } = new MessageChannel();
  return (task) => {
    port1.onmessage = task;
    port2.postMessage(null);
  };
}

export class Alarm {
  #ring;
  #soon;
  #timer = 0;
  #isDue = false;
  #isQueued = false;

  /**
   * @param {() => void} ring
   * @param {(task: () => void) => void} soon How it rings once it is due.
   */
  constructor(ring, soon) {
    this.#ring = ring;
    this.#soon = soon;
    watchSight(() => this.#queue());
  }

  /** @param {number | undefined} seconds Replaces any wait that is not over. Undefined sets none. */
  set(seconds) {
    clearTimeout(this.#timer);
    if (seconds === 0) {
      this.#isDue = true;
      this.#queue();
    } else if (seconds !== undefined) {
      this.#timer = setTimeout(() => this.set(0), seconds * 1000);
    }
  }

  #queue() {
    if (!this.#isDue || this.#isQueued || !isSeen()) return;
    this.#isQueued = true;
    this.#soon(() => {
      this.#isDue = this.#isQueued = false;
      this.#ring();
    });
  }
}
