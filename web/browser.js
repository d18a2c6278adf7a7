// What the program asks of the browser: downloads, the clipboard, a file picker, fullscreen, storage and encoding.

import { ask, wordsOf } from "./dialog.js";
import { element } from "./elements.js";
import { FilmEncoder } from "./encoder.js";
import { deleteCopy, keepCopy } from "./rescue.js";

/** @import { Browser, Page } from "./lifecity.js" */

/** A download must have begun before its bytes are let go. */
const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * @param {Page} page
 * @param {() => void} wake Called after anything has been told to the program.
 * @param {() => void} giveTurn The same, but it asks for no frame.
 * @returns {Browser}
 */
export function browserFor(page, wake, giveTurn) {
  /** @type {(tell: () => void) => void} */
  const andWake = (tell) => {
    tell();
    wake();
  };
  let hasStorageFailed = false;
  /** @type {FilmEncoder | undefined} */
  let encoder;
  return {
    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
    },

    // Plain http has no clipboard, and an iframe has one only by leave.
    async copy(text, message) {
      try {
        await navigator.clipboard.writeText(text);
        andWake(() => page.inform(message));
      } catch {
        const words = "The browser keeps this page from the clipboard, so copy it from here.";
        ask({ heading: "Copy this", words, box: text, answers: { Done() {} } });
      }
    },

    async paste() {
      /** @type {(text: string) => void} */
      const take = (text) => andWake(() => page.paste(text));
      try {
        take(await navigator.clipboard.readText());
      } catch {
        const words = "The browser keeps this page from the clipboard, so paste it here.";
        ask({ heading: "Paste a pattern", words, box: "", answers: { "Take it in hand": take, Cancel() {} } });
      }
    },

    pickFiles() {
      element("picker", HTMLInputElement).click();
    },

    async setFullscreen(wanted) {
      try {
        await (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
      } catch {
        if (wanted) andWake(() => page.complain("The browser does not let this page fill the screen."));
      }
    },

    async keepRescue(bytes, replaces) {
      try {
        await keepCopy(bytes, replaces);
        hasStorageFailed = false;
      } catch (error) {
        const words = `The browser keeps no copy of your work (${wordsOf(error)}), so save it before you leave this tab.`;
        if (!hasStorageFailed) andWake(() => page.complain(words));
        hasStorageFailed = true;
      }
    },

    deleteRescue(name) {
      // Storage that can't be reached holds no copy.
      deleteCopy(name).catch(() => {});
    },

    async fetchThumbnail(name) {
      // A scene opens all the same without its picture.
      const response = await fetch(new URL(`${name}.webp`, import.meta.url)).catch(() => undefined);
      const bytes = response?.ok ? await response.arrayBuffer().catch(() => undefined) : undefined;
      if (bytes) andWake(() => page.takeThumbnail(name, new Uint8Array(bytes)));
    },

    startEncoder(width, height, framerate) {
      encoder = new FilmEncoder(page, giveTurn, { width, height, framerate });
    },
    encode: (planes) => encoder?.encode(planes),
    flushEncoder: () => encoder?.flush(),
    closeEncoder: () => encoder?.close(),

    offerFile() {
      ask({
        heading: "This city is too large for a link",
        words:
          "Its pattern, drawing or heightmap would make the link too long. Send it as a file, which opens when it is dropped on this page.",
        answers: { "Download the city": () => andWake(() => page.saveCity()), Cancel() {} },
      });
    },
  };
}
