// The mouse, or a finger on the picture, for carts that read it.

import { SIDE } from "#page/display.js";
import { elements } from "#page/elements.js";

/** @typedef {import("#page/module.js").Module} Module */

export class Pointer {
  /** @type {Module} */
  #module;
  /** With the bits of `stat(34)`, which are also the browser's. */
  #held = 0;
  /** In the console's pixels. */
  #place = { x: 0, y: 0 };
  /** What a locked pointer has moved that the cart has yet to hear of, in the page's pixels. */
  #motion = { x: 0, y: 0 };

  /**
   * @param {Module} module
   * @param {AbortSignal} signal
   */
  constructor(module, signal) {
    this.#module = module;
    const { stage } = elements;
    stage.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      stage.addEventListener(type, (event) => this.#follow(event), { signal });
    }
    stage.addEventListener("wheel", (event) => this.#turnWheel(event), { signal, passive: false });
    signal.addEventListener("abort", () => document.exitPointerLock?.());
  }

  /** Call it before each batch of frames. */
  update() {
    elements.picture.classList.toggle("devkit", Boolean(this.#module.call("wants_keyboard")));
    if (document.pointerLockElement && !this.#module.call("wants_pointer_lock")) document.exitPointerLock();
    const x = Math.trunc(this.#motion.x);
    const y = Math.trunc(this.#motion.y);
    if (x === 0 && y === 0) return;
    this.#module.call("move_locked_pointer", clamp(x, -0x8000, 0x7fff), clamp(y, -0x8000, 0x7fff));
    this.#motion.x -= x;
    this.#motion.y -= y;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#follow(event);
    if (document.pointerLockElement) return;
    // A drag goes on outside an iframe.
    elements.picture.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse" && this.#module.call("wants_pointer_lock")) {
      // It is refused for a moment after the player has left it with Escape.
      Promise.resolve(elements.picture.requestPointerLock()).catch(console.warn);
    }
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const picture = elements.picture.getBoundingClientRect();
    const scale = SIDE / picture.width;
    if (document.pointerLockElement) {
      this.#motion.x += event.movementX;
      this.#motion.y += event.movementY;
      this.#moveTo(this.#place.x + event.movementX * scale, this.#place.y + event.movementY * scale);
    } else if (event.type !== "pointercancel") {
      this.#moveTo((event.clientX - picture.left) * scale, (event.clientY - picture.top) * scale);
    }
    this.#module.call("change_pointer_buttons", this.#held, event.buttons);
    this.#held = event.buttons;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #moveTo(x, y) {
    this.#place = { x: clamp(x, 0, SIDE - 1), y: clamp(y, 0, SIDE - 1) };
    this.#module.call("move_pointer", Math.floor(this.#place.x), Math.floor(this.#place.y));
  }

  /** @param {WheelEvent} event For other carts, it scrolls the outer page. */
  #turnWheel(event) {
    if (!this.#module.call("wants_keyboard")) return;
    event.preventDefault();
    this.#module.call("turn_wheel", -Math.sign(event.deltaY));
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
