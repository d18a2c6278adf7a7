// Files that are picked, dropped or pasted.

import { isAsking, wordsOf } from "./dialog.js";
import { element } from "./elements.js";

/** @import { Page } from "./lifecity.js" */

/** Reading takes several times a file's size, which a phone does not have to spare. */
const MOST_MEBIBYTES = 128;

const picker = element("picker", HTMLInputElement);

/** @type {File[]} Those that came before there was a city to replace. */
let earlyFiles = [];

/** @type {(files: File[]) => void} */
let takeFiles = (files) => {
  earlyFiles = files;
};

// Or the browser would leave the page for a file that is dropped on it.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

const beforeCity = new AbortController();
addEventListener("drop", (event) => takeAny(event.dataTransfer?.files), beforeCity);
addEventListener("paste", (event) => takeAny(event.clipboardData?.files), beforeCity);
picker.addEventListener("change", () => {
  takeAny(picker.files);
  picker.value = "";
});

/** @param {FileList | null | undefined} files */
function takeAny(files) {
  if (files?.length) takeFiles([...files]);
}

/** @returns {Promise<void>} Once files have come, which the first city then gives way to. */
export function waitForFiles() {
  return new Promise((resolve) => {
    if (earlyFiles.length) resolve();
    takeFiles = (files) => {
      earlyFiles = files;
      resolve();
    };
  });
}

/**
 * @param {Page} page
 * @param {() => void} wake
 */
export function listenForFiles(page, wake) {
  /** @type {(files: File[]) => Promise<void>} */
  const open = async (files) => {
    /** @type {ArrayBuffer[]} */
    let contents;
    try {
      if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_MEBIBYTES * 2 ** 20) {
        throw new Error(`a browser’s tab takes ${MOST_MEBIBYTES} MiB at most; open it in the desktop program`);
      }
      contents = await Promise.all(files.map((file) => file.arrayBuffer()));
    } catch (error) {
      const cause = error instanceof DOMException ? "it can’t be read; choose a file, not a folder" : wordsOf(error);
      page.complain(`${files.map((file) => file.name).join(", ")}: ${cause}`);
      return wake();
    }
    contents.forEach((bytes, index) => page.hand(files[index]?.name ?? "", new Uint8Array(bytes)));
    page.openHanded();
    wake();
  };
  /** @type {(data: DataTransfer | null) => void} */
  const take = (data) => {
    const text = data?.getData("text/plain") ?? "";
    // Word processors put a picture of copied text beside it, and file managers a file's name.
    const isText = text !== "" && (data?.files.length === 0 || data?.types.includes("text/html"));
    if (data?.files.length && !isText) return void open([...data.files]);
    page.paste(text);
    wake();
  };

  beforeCity.abort();
  takeFiles = (files) => void open(files);
  if (earlyFiles.length) takeFiles(earlyFiles.splice(0));
  addEventListener("paste", (event) => {
    if (isAsking()) return;
    event.preventDefault();
    take(event.clipboardData);
  });

  const sign = element("drop", HTMLElement);
  addEventListener("dragover", () => (sign.hidden = isAsking()));
  addEventListener("dragleave", () => (sign.hidden = true));
  addEventListener("drop", (event) => {
    sign.hidden = true;
    if (!isAsking()) take(event.dataTransfer);
  });
}
