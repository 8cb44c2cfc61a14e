// Files that the player drops or chooses.

import { elements } from "#page/elements.js";

/** @typedef {{ name: string, bytes: Uint8Array }} NamedFile */

/** The console's limit for a file. */
const MAX_SIZE = 4 << 20;
const MAX_TOTAL_SIZE = 64 << 20;

/** @param {(files: File[]) => void} take */
export function listenForFiles(take) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
  elements.chooser.addEventListener("change", () => {
    if (elements.chooser.files?.length) take([...elements.chooser.files]);
    // So that the same file can be chosen again.
    elements.chooser.value = "";
  });
}

/**
 * @param {File} file
 * @returns {boolean}
 */
export function isCart(file) {
  return /\.p8(\.png|\.rom)?$/i.test(file.name);
}

/**
 * @param {File[]} files
 * @returns {Promise<NamedFile[]>}
 */
export async function readFiles(files) {
  const read = [];
  let total = 0;
  for (const file of files) {
    total += file.size;
    if (file.size > MAX_SIZE) throw new Error(`${file.name} is over the limit of ${MAX_SIZE >> 20} MiB`);
    if (total > MAX_TOTAL_SIZE) throw new Error(`the files are over the limit of ${MAX_TOTAL_SIZE >> 20} MiB in all`);
    try {
      read.push({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
    } catch (cause) {
      throw new Error(`cannot read ${file.name}; if it is a folder, drop the files in it`, { cause });
    }
  }
  return read;
}
