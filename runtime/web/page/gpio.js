// The global array `pico8_gpio`, which mirrors the cart's 128 pins. An author may replace it with one of their own.

/** @typedef {import("#page/module.js").Module} Module */

const PINS = 128;

/** @returns {number[]} */
function sharedPins() {
  return Reflect.get(globalThis, "pico8_gpio") ?? [];
}

/**
 * @param {Module} module
 * @returns {Uint8Array} Empty while no cart runs.
 */
function cartPins(module) {
  const address = module.call("pins");
  return new Uint8Array(module.memory, address, address ? PINS : 0);
}

/** @param {Module} module */
export function sendPins(module) {
  const shared = sharedPins();
  const pins = cartPins(module);
  const wanted = pins.map((_, pin) => shared[pin]);
  if (wanted.some((value, pin) => value !== pins[pin])) module.call("set_pins", wanted);
}

/** @param {Module} module Only changes are written, since scripts watch the array for writes. */
export function receivePins(module) {
  const shared = sharedPins();
  for (const [pin, value] of cartPins(module).entries()) {
    if ((shared[pin] & 0xff) !== value) shared[pin] = value;
  }
}
