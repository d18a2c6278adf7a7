// The size of the picture, to the screen's own pixel.

import { element } from "./elements.js";
import { PageSurface } from "./lifecity.js";

export const stage = element("stage", HTMLElement);
const touch = matchMedia("(pointer: coarse)");

/** @type {ResizeObserverSize | undefined} Safari does not tell. */
let exact;

/** @returns {PageSurface} */
export function surface() {
  const { width, height } = stage.getBoundingClientRect();
  // The exact count is stale for a moment after a change.
  /** @type {(points: number, counted?: number) => number} */
  const pixels = (points, counted = -Infinity) =>
    Math.abs(points * devicePixelRatio - counted) <= 1 ? counted : Math.round(points * devicePixelRatio);
  const isFullscreen = Boolean(document.fullscreenElement);
  return PageSurface.of(
    pixels(width, exact?.inlineSize),
    pixels(height, exact?.blockSize),
    devicePixelRatio,
    isFullscreen,
    touch.matches,
  );
}

/** @param {() => void} changed */
export function watchSurface(changed) {
  new ResizeObserver(([entry]) => {
    exact = entry?.devicePixelContentBoxSize?.[0];
    changed();
  }).observe(
    stage,
    "devicePixelContentBoxSize" in ResizeObserverEntry.prototype ? { box: "device-pixel-content-box" } : {},
  );
  const watchRatio = () => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
    changed();
  };
  watchRatio();
  touch.addEventListener("change", changed);
  document.addEventListener("fullscreenchange", changed);
}
