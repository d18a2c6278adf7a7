// Questions and failures, in the page's own dialog, which needs neither the program nor graphics.

import { element } from "./elements.js";

/**
 * @typedef {object} Question
 * @property {string} heading
 * @property {string} words
 * @property {string} [detail] In small print.
 * @property {string} [report] Shown line for line.
 * @property {string} [box] The start of a text that can be copied or changed.
 * @property {Record<string, (box: string) => void>} answers By label; the first stands out.
 * @property {boolean} [isFinal] Whether there is nothing behind it to go back to.
 */

const dialog = element("dialog", HTMLDialogElement);
const box = element("box", HTMLTextAreaElement);
let isFinal = false;

dialog.addEventListener("close", () => {
  if (isFinal && !dialog.open) dialog.showModal();
});

/** @returns {boolean} */
export function isAsking() {
  return dialog.open;
}

/**
 * All its words are set as text, since they may come from a link.
 * @param {Question} question
 */
export function ask(question) {
  isFinal = question.isFinal ?? false;
  element("heading", HTMLElement).textContent = question.heading;
  element("words", HTMLElement).textContent = question.words;
  element("detail", HTMLElement).textContent = question.detail ?? "";
  element("report", HTMLElement).textContent = question.report ?? "";
  box.hidden = question.box === undefined;
  box.value = question.box ?? "";
  const buttons = Object.entries(question.answers).map(([label, answer]) => {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.addEventListener("click", () => {
      if (!isFinal) dialog.close();
      answer(box.value);
    });
    return button;
  });
  element("answers", HTMLElement).replaceChildren(...buttons);
  if (!dialog.open) dialog.showModal();
  if (!box.hidden) box.select();
}

/** Takes away even a final question. */
export function dismiss() {
  isFinal = false;
  dialog.close();
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}
