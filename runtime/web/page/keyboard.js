// Keys and typing.

import { SCANCODES } from "#page/scancodes.js";

/** @typedef {import("#page/module.js").Module} Module */

/**
 * @param {Module} module
 * @param {AbortSignal} signal
 */
export function listenToKeyboard(module, signal) {
  addEventListener("keydown", (event) => press(event, module), { signal });
  addEventListener("keyup", (event) => release(event, module), { signal });
  addEventListener("blur", () => module.call("release_all"), { signal });
}

/**
 * @param {KeyboardEvent} event
 * @param {Module} module
 */
function press(event, module) {
  // An author may have added fields to the page.
  if (event.target instanceof Element && event.target.matches("input, textarea, select")) return;
  // Windows reports AltGr, which types characters, as Ctrl with Alt.
  const isAltGr = event.getModifierState("AltGraph");
  const ctrl = (event.ctrlKey || event.metaKey) && !isAltGr;
  const alt = event.altKey && !isAltGr;
  const isHotkey = module.call("press_key", SCANCODES.get(event.code) ?? 0, ctrl, alt, event.shiftKey, event.repeat);
  if (!ctrl && [...event.key].length === 1) module.call("type_character", event.key.codePointAt(0) ?? 0);

  // Only the browser can read the clipboard, which it does in answer to these keys.
  const pastes = (ctrl && event.key.toLowerCase() === "v") || (event.shiftKey && event.key === "Insert");
  const isCartShortcut = ctrl && !event.shiftKey && event.code.startsWith("Key") && module.call("wants_keyboard");
  const isBrowserShortcut = ctrl || alt || /^F\d+$/.test(event.code);
  if (!pastes && (isHotkey || isCartShortcut || !isBrowserShortcut)) event.preventDefault();
}

/**
 * @param {KeyboardEvent} event
 * @param {Module} module
 */
function release(event, module) {
  // macOS tells of no release while Command is down.
  if (event.key === "Meta") module.call("release_all");
  else module.call("release_key", SCANCODES.get(event.code) ?? 0);
}
