// The picture: its size, and filling the screen.

import { elements } from "#page/elements.js";

export const SIDE = 128;
/** For how long the full-screen button shows after the mouse has moved, in milliseconds. */
const RESTING_TIME = 1500;

export function setUpDisplay() {
  new ResizeObserver(fit).observe(elements.stage);
  followPixelRatio();

  elements.fullScreen.hidden = !document.fullscreenEnabled;
  elements.fullScreen.addEventListener("click", () => {
    toggleFullScreen();
    elements.fullScreen.blur();
  });
  let timer = 0;
  elements.console.classList.add("at-rest");
  addEventListener("mousemove", () => {
    if (document.pointerLockElement) return;
    elements.console.classList.remove("at-rest");
    clearTimeout(timer);
    timer = setTimeout(() => elements.console.classList.add("at-rest"), RESTING_TIME);
  });
}

/** A window may move to another display and keep its size. */
function followPixelRatio() {
  fit();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, { once: true });
}

/** Gives each of the console's pixels a whole number of the display's, unless there is no room for one. */
function fit() {
  const stage = elements.stage.getBoundingClientRect();
  const width = Math.round(stage.width * devicePixelRatio);
  const height = Math.round(stage.height * devicePixelRatio);
  const room = Math.min(width, height);
  const side = room < SIDE ? room : room - (room % SIDE);
  Object.assign(elements.screen.style, {
    left: `${Math.floor((width - side) / 2) / devicePixelRatio}px`,
    top: `${Math.floor((height - side) / 2) / devicePixelRatio}px`,
    width: `${side / devicePixelRatio}px`,
    height: `${side / devicePixelRatio}px`,
  });
}

/**
 * @param {Uint8ClampedArray<ArrayBuffer>} rgba
 * @param {number} width
 * @param {number} height
 */
export function show(rgba, width, height) {
  elements.picture.getContext("2d")?.putImageData(new ImageData(rgba, width, height), 0, 0);
}

export function toggleFullScreen() {
  if (!document.fullscreenEnabled) return;
  const change = document.fullscreenElement ? document.exitFullscreen() : elements.console.requestFullscreen();
  change.catch(console.warn);
}
