// The USB usage of each `KeyboardEvent.code`, which names a key by its position.

/** Each row is a first usage, and the codes from there on. */
const ROWS = /** @type {const} */ ([
  [4, "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM"],
  [17, "KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ"],
  [30, "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0"],
  [40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"],
  [51, "Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"],
  [71, "ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp"],
  [83, "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter"],
  [89, "Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal"],
  [101, "ContextMenu"],
  [224, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"],
]);

/** @type {Map<string, number>} */
export const SCANCODES = new Map();
for (const [first, codes] of ROWS) {
  for (const [index, code] of codes.split(" ").entries()) SCANCODES.set(code, first + index);
}
