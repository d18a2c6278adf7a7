// Fetches the program and makes the link's city, with a bar for both.

import { Alarm, taskQueue } from "./alarm.js";
import { offerToCutShort, showProgress } from "./curtain.js";
import start, { Opening } from "./lifecity.js";

/** The share of the bar that fetching takes. */
const FETCHED = 0.85;

/** A city that takes fewer milliseconds than this is not worth a bar of its own. */
const QUICK_CITY = 500;

export async function loadProgram() {
  showProgress("Loading…", 0);
  const response = await fetch(new URL("lifecity_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for lifecity_bg.wasm`);
  // Content-Length counts the bytes as they were compressed.
  const total = Number(document.body.dataset.programBytes);
  let fetched = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, stream) {
      fetched += chunk.length;
      showProgress("Loading…", (FETCHED * fetched) / total);
      stream.enqueue(chunk);
    },
  });
  // Not every host knows this type.
  const headers = { "Content-Type": "application/wasm" };
  await start({ module_or_path: new Response(response.body.pipeThrough(counter), { headers }) });
}

/** @returns {string} */
export function linkQuery() {
  // A colour that was typed into the address starts a fragment.
  return location.search + (location.search.endsWith("=") ? location.hash : "");
}

/**
 * @param {string} query
 * @returns {Promise<Opening>} Once its city is whole.
 */
export function makeCity(query) {
  const opening = Opening.read(query, matchMedia("(prefers-reduced-motion: reduce)").matches);
  const began = performance.now();
  showProgress("Making the city…", FETCHED);
  return new Promise((resolve, reject) => {
    const alarm = new Alarm(() => {
      try {
        if (opening.work()) {
          offerToCutShort(null);
          showProgress("Starting the graphics…", 0.95);
          return resolve(opening);
        }
      } catch (error) {
        return reject(error);
      }
      const [reached, target] = opening.progress() ?? [];
      if (reached !== undefined && target !== undefined && performance.now() > began + QUICK_CITY) {
        const words = `Generation ${reached.toLocaleString("en")} of ${target.toLocaleString("en")}`;
        showProgress(words, Number(reached) / Number(target));
        offerToCutShort(() => opening.cut_short());
      }
      alarm.set(0);
    }, taskQueue());
    alarm.set(0);
  });
}
