// The title and picture that stand in front of the city until it can be seen.

import { element } from "./elements.js";

/**
 * @param {string} words
 * @param {number} share Of the bar, from 0 to 1.
 */
export function showProgress(words, share) {
  element("status", HTMLElement).textContent = words;
  element("progress", HTMLProgressElement).value = share;
}

/** @param {(() => void) | null} cutShort What its button does; null takes the button away. */
export function offerToCutShort(cutShort) {
  Object.assign(element("cut-short", HTMLButtonElement), { hidden: !cutShort, onclick: cutShort });
}

/** @param {boolean} isDown */
export function setCurtain(isDown) {
  element("curtain", HTMLElement).classList.toggle("lifted", !isDown);
}
