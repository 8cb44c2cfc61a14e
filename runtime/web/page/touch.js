// The pad and buttons of a touch screen. A finger belongs to the control that it came down on, and may slide about it.

import { BUTTONS } from "#page/buttons.js";
import { elements } from "#page/elements.js";

/** @typedef {(x: number, y: number) => number} Reading The buttons at a place, from -1 to 1 across the control. */

/** The middle of the pad, where nothing is pressed. */
const DEAD_ZONE = 0.2;
/** A direction counts within 60 degrees of its own, so that straight is twice as wide as diagonal. */
const LEAST_SHARE = 0.5;
/** A thumb this close to the line between the two buttons presses both. */
const OVERLAP = 0.1;

/** @type {Reading} */
function readPad(x, y) {
  const distance = Math.hypot(x, y);
  if (distance < DEAD_ZONE) return 0;
  let held = 0;
  if (Math.abs(x) > LEAST_SHARE * distance) held |= x < 0 ? BUTTONS.left : BUTTONS.right;
  if (Math.abs(y) > LEAST_SHARE * distance) held |= y < 0 ? BUTTONS.up : BUTTONS.down;
  return held;
}

/** @type {Reading} */
function readButtons(x, y) {
  const towardsX = 0.85 * x - 0.52 * y;
  return (towardsX < OVERLAP ? BUTTONS.o : 0) | (towardsX > -OVERLAP ? BUTTONS.x : 0);
}

export class TouchControls {
  /** @type {Map<number, number>} The buttons under each finger. */
  #fingers = new Map();
  /** So that a tap shorter than a frame still counts. */
  #tapped = 0;

  constructor() {
    const reveal = () => elements.console.classList.add("has-touch");
    if (matchMedia("(pointer: coarse)").matches) reveal();
    // A laptop may have a touch screen too. Moving things sooner would take the start button from under the finger.
    addEventListener("pointerup", (event) => {
      if (event.pointerType === "touch") setTimeout(reveal, 100);
    });
    this.#listen(elements.pad, readPad);
    this.#listen(elements.buttons, readButtons);
    this.#listen(elements.pause, () => BUTTONS.pause);

    elements.console.addEventListener("contextmenu", (event) => {
      if (event.target !== elements.message) event.preventDefault();
    });
    // Safari zooms and shows its magnifier whatever the styles say.
    for (const element of [elements.pad, elements.buttons, elements.pause, elements.picture]) {
      element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    }
    elements.console.addEventListener("gesturestart", (event) => event.preventDefault());
  }

  /** @returns {number} The buttons for one frame. */
  take() {
    const buttons = this.#held() | this.#tapped;
    this.#tapped = 0;
    return buttons;
  }

  /**
   * @param {HTMLElement} control
   * @param {Reading} read
   */
  #listen(control, read) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const { left, top, width, height } = control.getBoundingClientRect();
      const buttons = read((2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / height - 1);
      this.#fingers.set(event.pointerId, buttons);
      this.#show();
    };
    control.addEventListener("pointerdown", (event) => {
      control.setPointerCapture(event.pointerId);
      follow(event);
      this.#tapped |= this.#held();
    });
    control.addEventListener("pointermove", (event) => {
      if (this.#fingers.has(event.pointerId)) follow(event);
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      control.addEventListener(type, (event) => {
        this.#fingers.delete(event.pointerId);
        this.#show();
      });
    }
  }

  /** @returns {number} */
  #held() {
    let held = 0;
    for (const buttons of this.#fingers.values()) held |= buttons;
    return held;
  }

  #show() {
    const held = this.#held();
    for (const [name, bit] of Object.entries(BUTTONS)) {
      elements.console.querySelector(`.touch .${name}`)?.classList.toggle("held", (held & bit) !== 0);
    }
  }
}
