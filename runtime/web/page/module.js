// An instance of the WebAssembly module: the other side of src/exports.rs and src/imports.rs. It needs no browser.

/**
 * What the module needs of the page. The arrays that it passes are valid only during the call.
 * @typedef {object} Host
 * @property {(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, height: number) => void} show
 * @property {(samples: Int16Array, gain: number) => void} play
 * @property {(text: string) => void} print
 * @property {(text: string) => void} warn
 * @property {(text: string) => void} fail The game cannot start or go on.
 * @property {(text: string) => void} setTitle
 * @property {(text: string) => void} copy
 * @property {() => void} toggleFullScreen
 * @property {Store} store
 */

/**
 * Each may throw, as `localStorage` does.
 * @typedef {object} Store
 * @property {(key: string) => Uint8Array | null} read
 * @property {(key: string, value: Uint8Array) => void} write
 * @property {(key: string) => void} remove
 */

/**
 * @typedef {"start_package" | "start_files" | "tick" | "show_screen" | "show_game" | "flush_saves" | "is_over"
 *   | "wants_keyboard" | "wants_pointer_lock" | "press_key" | "release_key" | "release_all" | "type_character" | "paste"
 *   | "move_pointer" | "move_locked_pointer" | "change_pointer_buttons" | "turn_wheel" | "drop_file" | "flash" | "pins"
 *   | "set_pins" | "save_state" | "saved_state" | "load_state"} Export
 * @typedef {number | bigint | boolean | string | Uint8Array} Argument
 */

const MESSAGES = /** @type {const} */ (["print", "warn", "fail", "setTitle", "copy"]);
const OUTCOMES = { done: 0, missing: 1, full: 2, blocked: 3 };
const LUA_ERROR = Symbol("an error on its way out of Lua");

export class Module {
  /** @type {Host} */
  #host;
  /** @type {WebAssembly.Exports} */
  #exports = {};
  #hasFailed = false;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * @param {WebAssembly.Module} compiled
   * @param {Host} host
   * @returns {Promise<Module>}
   */
  static async instantiate(compiled, host) {
    const module = new Module(host);
    // The C library names a few system calls, which Lua never makes.
    const wasi = new Proxy({}, { get: (_, name) => () => module.#fail(`kart8 has no ${String(name)}`) });
    const instance = await WebAssembly.instantiate(compiled, { page: module.#imports(), wasi_snapshot_preview1: wasi });
    module.#exports = instance.exports;
    return module;
  }

  /**
   * Calls one of the module's functions. After a trap, which the host is told of, every call gives 0.
   * @param {Export} name
   * @param {...Argument} values Text and bytes go by way of src/arguments.rs.
   * @returns {number}
   */
  call(name, ...values) {
    if (this.#hasFailed) return 0;
    try {
      const numbers = [];
      for (const value of values) {
        if (typeof value === "string") this.#addArgument(new TextEncoder().encode(value));
        else if (typeof value === "object") this.#addArgument(value);
        else numbers.push(value);
      }
      return this.#function(name)(...numbers);
    } catch (error) {
      this.#fail(`kart8 has stopped on a fault of its own (${error})`);
      return 0;
    }
  }

  /** @returns {ArrayBuffer} */
  get memory() {
    return /** @type {WebAssembly.Memory} */ (this.#exports.memory).buffer;
  }

  /**
   * @param {Export | "add_argument" | "call_protected"} name
   * @returns {(...values: (number | bigint | boolean)[]) => number}
   */
  #function(name) {
    return /** @type {() => number} */ (this.#exports[name]);
  }

  /** @param {Uint8Array} bytes */
  #addArgument(bytes) {
    const address = this.#function("add_argument")(bytes.length);
    this.#bytes(address, bytes.length).set(bytes);
  }

  /**
   * @param {number} address
   * @param {number} length
   * @returns {Uint8Array}
   */
  #bytes(address, length) {
    return new Uint8Array(this.memory, address, length);
  }

  /**
   * @param {number} address
   * @param {number} length
   * @returns {string}
   */
  #text(address, length) {
    return new TextDecoder().decode(this.#bytes(address, length));
  }

  /** @param {string} reason Only the first is told. */
  #fail(reason) {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    this.#host.fail(reason);
  }

  /** @returns {Record<string, (...values: number[]) => number | void>} */
  #imports() {
    const host = this.#host;
    return {
      show: (rgba, width, height) => {
        host.show(new Uint8ClampedArray(this.memory, rgba, width * height * 4), width, height);
      },
      play: (samples, count, gain) => host.play(new Int16Array(this.memory, samples, count), gain),
      tell: (kind, text, length) => {
        if (MESSAGES[kind] === "fail") this.#fail(this.#text(text, length));
        else host[MESSAGES[kind]](this.#text(text, length));
      },
      toggle_full_screen: () => host.toggleFullScreen(),
      read_stored: (key, keyLength) => {
        let value;
        try {
          value = host.store.read(this.#text(key, keyLength));
        } catch {
          return OUTCOMES.blocked;
        }
        if (value === null) return OUTCOMES.missing;
        this.#addArgument(value);
        return OUTCOMES.done;
      },
      write_stored: (key, keyLength, value, length) =>
        outcomeOf(() => host.store.write(this.#text(key, keyLength), this.#bytes(value, length))),
      remove_stored: (key, keyLength) => outcomeOf(() => host.store.remove(this.#text(key, keyLength))),
      lua_throw: () => {
        throw LUA_ERROR;
      },
      lua_try: (...values) => {
        try {
          this.#function("call_protected")(...values);
        } catch (error) {
          if (error !== LUA_ERROR) throw error;
        }
      },
    };
  }
}

/**
 * @param {() => void} change
 * @returns {number}
 */
function outcomeOf(change) {
  try {
    change();
    return OUTCOMES.done;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? OUTCOMES.full : OUTCOMES.blocked;
  }
}
