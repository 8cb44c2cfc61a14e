// One game, from its start until it ends or fails.

import { copy, listenToPasting } from "#page/clipboard.js";
import { show, toggleFullScreen } from "#page/display.js";
import { Gamepads } from "#page/gamepads.js";
import { receivePins, sendPins } from "#page/gpio.js";
import { listenToKeyboard } from "#page/keyboard.js";
import { Module } from "#page/module.js";
import { Pacer } from "#page/pacer.js";
import { Pointer } from "#page/pointer.js";
import { statesOf } from "#page/states.js";
import { store } from "#page/storage.js";

/**
 * @typedef {import("#page/files.js").NamedFile} NamedFile
 * @typedef {{ package: Uint8Array } | { files: NamedFile[], offersRewinding: boolean }} Source
 * @typedef {object} Page What lasts from one game to the next.
 * @property {import("#page/speakers.js").Speakers} speakers
 * @property {import("#page/touch.js").TouchControls} touch
 * @property {(failure: string | null) => void} onEnd
 */

/** Late frames are run but not drawn, for this many milliseconds at most. */
const CATCHING_UP_TIME = 50;

export class Game {
  /** @type {Page} */
  #page;
  /** @type {Module} */
  #module;
  #ending = new AbortController();
  #gamepads = new Gamepads();
  #pacer = new Pacer();
  /** @type {string | null} */
  #failure = null;

  /**
   * @param {Module} module
   * @param {Page} page
   */
  constructor(module, page) {
    this.#module = module;
    this.#page = page;
  }

  /**
   * Loads a game, which waits for {@link run}. It throws if the cart cannot be read.
   * @param {WebAssembly.Module} compiled
   * @param {Source} source
   * @param {Page} page
   * @returns {Promise<Game>}
   */
  static async load(compiled, source, page) {
    const module = await Module.instantiate(compiled, {
      show,
      toggleFullScreen,
      store,
      play: (samples, gain) => page.speakers.play(samples, gain),
      print: (text) => console.log(text.replace(/\n$/, "")),
      warn: (text) => console.warn(text),
      fail: (text) => (game.#failure = text),
      setTitle: (text) => (document.title = text),
      copy: async (text) => module.call("flash", (await copy(text)) ? "copied" : "the browser refuses to copy"),
    });
    const game = new Game(module, page);
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    if ("package" in source) {
      module.call("start_package", seed, ...clock(), source.package);
    } else {
      const files = source.files.flatMap(({ name, bytes }) => [name, bytes]);
      module.call("start_files", seed, ...clock(), source.offersRewinding, ...files);
    }
    if (game.#failure !== null) throw new Error(game.#failure);
    Reflect.set(globalThis, "kart8_state", statesOf(module));
    return game;
  }

  run() {
    const { signal } = this.#ending;
    listenToKeyboard(this.#module, signal);
    listenToPasting(this.#module, signal);
    const pointer = new Pointer(this.#module, signal);
    document.addEventListener("visibilitychange", () => this.#rest(), { signal });
    addEventListener("pagehide", () => this.#rest(), { signal });

    /** @param {number} now */
    const refresh = (now) => {
      if (signal.aborted) return;
      requestAnimationFrame(refresh);
      if (document.hidden) return;
      pointer.update();
      this.#runFrames(this.#pacer.takeDue(now, this.#page.speakers.speed));
      if (this.#module.call("is_over") || this.#failure !== null) {
        this.stop();
        this.#page.onEnd(this.#failure);
      }
    };
    requestAnimationFrame(refresh);
  }

  stop() {
    this.#module.call("flush_saves");
    this.#ending.abort();
  }

  /** @param {NamedFile} file */
  drop({ name, bytes }) {
    this.#module.call("drop_file", name, bytes);
  }

  /** @param {string} text To show over the picture. */
  flash(text) {
    this.#module.call("flash", text);
  }

  /** A hidden page may never be shown again, and the time that it spends hidden is not made up for. */
  #rest() {
    this.#module.call("release_all");
    this.#module.call("flush_saves");
    this.#pacer = new Pacer();
  }

  /** @param {number} count */
  #runFrames(count) {
    if (count === 0) return;
    const giveUp = performance.now() + CATCHING_UP_TIME;
    for (let frame = 0; frame < count && performance.now() < giveUp; frame++) {
      sendPins(this.#module);
      this.#module.call("tick", this.#gamepads.read() | BigInt(this.#page.touch.take()), ...clock());
      receivePins(this.#module);
    }
    this.#module.call("show_screen");
  }
}

/** @returns {[number, number]} Seconds since 1970, and how many of them local time is ahead. */
function clock() {
  const now = new Date();
  return [now.getTime() / 1000, -60 * now.getTimezoneOffset()];
}
