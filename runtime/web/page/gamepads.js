// Gamepads. Each takes the lowest free player when it is plugged in, and keeps it until unplugged.

import { BUTTONS } from "#page/buttons.js";

const PLAYERS = 8;
/** How far a stick must lean to press a direction, and how far back to release it. */
const PRESS_LEAN = 0.45;
const RELEASE_LEAN = 0.35;
/** It rewinds, in a game that offers that. */
const LEFT_SHOULDER = 128;
/** By the W3C's standard layout, as the desktop has them by default. */
const MEANINGS = new Map([
  [0, BUTTONS.o],
  [1, BUTTONS.x],
  [2, BUTTONS.x],
  [3, BUTTONS.o],
  [4, LEFT_SHOULDER],
  [9, BUTTONS.pause],
  [12, BUTTONS.up],
  [13, BUTTONS.down],
  [14, BUTTONS.left],
  [15, BUTTONS.right],
]);

/** @typedef {{ index: number, leaning: number }} Seat A pad, and the directions in which its stick leans. */

export class Gamepads {
  /** @type {(Seat | null)[]} */
  #seats = Array(PLAYERS).fill(null);

  /** @returns {bigint} A byte of buttons for each player, with the first player's lowest. */
  read() {
    const pads = connectedPads();
    for (const [player, seat] of this.#seats.entries()) {
      if (!pads.some((pad) => pad.index === seat?.index)) this.#seats[player] = null;
    }
    let all = 0n;
    for (const pad of pads) {
      let player = this.#seats.findIndex((seat) => seat?.index === pad.index);
      if (player < 0) player = this.#seats.indexOf(null);
      if (player < 0) continue;
      const leaning = readStick(pad, this.#seats[player]?.leaning ?? 0);
      this.#seats[player] = { index: pad.index, leaning };
      all |= BigInt(leaning | readButtons(pad)) << BigInt(8 * player);
    }
    return all;
  }
}

/** @returns {Gamepad[]} */
function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // The outer page may forbid them.
    return [];
  }
}

/**
 * @param {Gamepad} pad
 * @returns {number}
 */
function readButtons(pad) {
  let held = 0;
  for (const [index, button] of MEANINGS) {
    if (pad.buttons[index]?.pressed) held |= button;
  }
  return held;
}

/**
 * @param {Gamepad} pad
 * @param {number} before
 * @returns {number}
 */
function readStick(pad, before) {
  const [x = 0, y = 0] = pad.axes;
  let held = 0;
  for (const [button, lean] of [[BUTTONS.left, -x], [BUTTONS.right, x], [BUTTONS.up, -y], [BUTTONS.down, y]]) {
    if (lean > (before & button ? RELEASE_LEAN : PRESS_LEAN)) held |= button;
  }
  return held;
}
