// `localStorage` as the module's store. It writes at once, and so can still save as a page closes.

/** @type {import("#page/module.js").Store} */
export const store = {
  read(key) {
    const text = localStorage.getItem(key);
    return text === null ? null : Uint8Array.from(text, (character) => character.charCodeAt(0));
  },
  write(key, value) {
    localStorage.setItem(key, Array.from(value, (byte) => String.fromCharCode(byte)).join(""));
  },
  remove(key) {
    localStorage.removeItem(key);
  },
};
