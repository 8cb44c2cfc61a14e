// The clipboard, which a cart reaches only when the player presses the keys for it.

/** @typedef {import("#page/module.js").Module} Module */

/**
 * @param {Module} module
 * @param {AbortSignal} signal
 */
export function listenToPasting(module, signal) {
  addEventListener("paste", (event) => module.call("paste", event.clipboardData?.getData("text") ?? ""), { signal });
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Another site's iframe, as on itch.io, is refused the newer way.
    return copyByCommand(text);
  }
}

/**
 * @param {string} text
 * @returns {boolean}
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill);
  return isCopied;
}
