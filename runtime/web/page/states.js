// The global `kart8_state`, with which an author's script keeps a game's place wherever it likes.

/** @typedef {import("#page/module.js").Module} Module */

/**
 * @param {Module} module
 * @returns {{ save: () => Uint8Array | null, load: (state: Uint8Array) => boolean }}
 */
export function statesOf(module) {
  return {
    save() {
      const length = module.call("save_state");
      const address = module.call("saved_state");
      return length ? new Uint8Array(module.memory, address, length).slice() : null;
    },
    load: (state) => module.call("load_state", state) !== 0,
  };
}
