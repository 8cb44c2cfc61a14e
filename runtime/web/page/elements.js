// The parts of index.html that the scripts work on.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has lost its #${id}`);
  return element;
}

export const elements = {
  console: find("console", HTMLElement),
  stage: find("stage", HTMLElement),
  screen: find("screen", HTMLElement),
  picture: find("picture", HTMLCanvasElement),
  cover: find("cover", HTMLElement),
  message: find("message", HTMLElement),
  start: find("start", HTMLButtonElement),
  chooser: find("chooser", HTMLInputElement),
  pad: find("pad", HTMLElement),
  buttons: find("buttons", HTMLElement),
  pause: find("pause", HTMLElement),
  fullScreen: find("full-screen", HTMLButtonElement),
  game: find("game", HTMLScriptElement),
  module: find("module", HTMLScriptElement),
};
