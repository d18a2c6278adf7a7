// The display's refresh rate. No browser tells it, so frames are timed while the program loads and none is drawn.

const TIMED_FRAMES = 16;

/** @returns {Promise<number>} */
async function measure() {
  const nextFrame = () => /** @type {Promise<number>} */ (new Promise(requestAnimationFrame));
  const gaps = [];
  for (let last = await nextFrame(); gaps.length < TIMED_FRAMES;) {
    const now = await nextFrame();
    gaps.push(now - last);
    last = now;
  }
  // A busy page only ever lengthens a gap.
  return 1000 / (gaps.sort((one, other) => one - other)[TIMED_FRAMES / 4] ?? NaN);
}

/** In frames a second. */
export const refreshRate = measure();
