// Brings the program the pointer, the keys and typed text.

import { isAsking } from "./dialog.js";
import { element } from "./elements.js";
import { stage } from "./surface.js";

/** @import { Page } from "./lifecity.js" */

/** A phone shows its keyboard only for a real field, so an unseen one takes what is typed in the panel. */
const field = element("typing", HTMLInputElement);

/** A phone's keyboard tells of Backspace only if there is something to erase. */
const FILLER = " ".repeat(40);
let typed = "";

/**
 * @param {Page} page
 * @param {() => void} wake
 * @param {(needsPanel: boolean) => void} answerNow Has the program answer before the event is over.
 */
export function listenForInput(page, wake, answerNow) {
  /** @type {(event: PointerEvent) => void} */
  const point = (event) => {
    if (event.type === "pointerdown") {
      stage.setPointerCapture(event.pointerId);
      // An iframe needs it for keys.
      window.focus();
    }
    const isOnPanel = page.point(event, event.clientX, event.clientY);
    // Safari opens a keyboard, a picker or the clipboard only while it handles a tap or a key.
    if (event.type === "pointerup" && isOnPanel) answerNow(true);
    wake();
  };
  for (const kind of /** @type {const} */ ([
    "pointerdown",
    "pointermove",
    "pointerup",
    "pointercancel",
    "pointerleave",
  ])) {
    stage.addEventListener(kind, point);
  }
  // These would take the focus from the field, or open a menu over a drag.
  for (const kind of ["mousedown", "contextmenu"]) stage.addEventListener(kind, (event) => event.preventDefault());
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      page.roll(event);
      wake();
    },
    { passive: false },
  );

  /** @type {(event: KeyboardEvent) => void} */
  const key = (event) => {
    if (isAsking()) return;
    if (page.key(event)) {
      event.preventDefault();
      if (event.type === "keydown") answerNow(document.activeElement === field);
    }
    wake();
  };
  addEventListener("keydown", key);
  addEventListener("keyup", key);

  // Keyboards that compose or correct a word rewrite its end.
  field.addEventListener("input", () => {
    const [before, after] = [[...typed], [...field.value]];
    const differs = before.findIndex((letter, index) => letter !== after[index]);
    const kept = differs < 0 ? before.length : differs;
    page.editText(before.length - kept, after.slice(kept).join(""));
    typed = field.value;
    wake();
  });
}

/** @param {Float32Array | undefined} caret Where the panel is being typed in, if it is. */
export function followCaret(caret) {
  if (!caret) return field.blur();
  field.style.translate = `${caret[0]}px ${caret[1]}px`;
  if (document.activeElement === field) return;
  field.value = typed = FILLER;
  field.focus({ preventScroll: true });
}
