// The page: a cover with a start button, and then the game. A page without a game plays the carts that it is given.

import { setUpDisplay } from "#page/display.js";
import { elements } from "#page/elements.js";
import { isCart, listenForFiles, readFiles } from "#page/files.js";
import { Game } from "#page/game.js";
import { unpack } from "#page/payload.js";
import { Speakers } from "#page/speakers.js";
import { TouchControls } from "#page/touch.js";

const hasGame = elements.game.text !== "";
const speakers = new Speakers();
const page = { speakers, touch: new TouchControls(), onEnd: showCover };
const compiled = compileModule();
/** @type {Game | null} */
let game = null;
/** The page's own game is loaded behind the cover, so that it starts at the click. */
let ready = hasGame ? loadOwnGame() : null;

/** @returns {Promise<WebAssembly.Module>} */
async function compileModule() {
  try {
    return await WebAssembly.compile(await unpack(elements.module.text));
  } catch (cause) {
    throw new Error(`this page is damaged, or the browser is too old for it (${cause})`, { cause });
  }
}

/** @returns {Promise<Game>} */
async function loadOwnGame() {
  const module = await compiled;
  const bytes = await unpack(elements.game.text).catch((cause) => {
    throw new Error("cannot read the game in this page: it is damaged", { cause });
  });
  return Game.load(module, { package: bytes }, page);
}

/** @param {Game} next */
function play(next) {
  game?.stop();
  game = next;
  elements.cover.hidden = true;
  // A drop does not bring the keyboard with it.
  focus();
  game.run();
}

/** @param {string | null} failure */
function showCover(failure) {
  game = null;
  elements.cover.hidden = false;
  elements.message.textContent = failure;
  elements.message.className = "failure";
}

/** @param {unknown} error */
function report(error) {
  const text = error instanceof Error ? error.message : String(error);
  if (game) game.flash(text);
  else showCover(text);
}

async function start() {
  if (!hasGame) return elements.chooser.click();
  const next = ready ?? loadOwnGame();
  ready = null;
  play(await next);
}

/** @param {File[]} chosen */
async function takeFiles(chosen) {
  const areForPlayer = !hasGame && (game === null || chosen.some(isCart));
  if (areForPlayer) {
    const source = { files: await readFiles(chosen), offersRewinding: elements.console.dataset.rewinding === "offered" };
    play(await Game.load(await compiled, source, page));
  } else if (game) {
    for (const file of await readFiles(chosen)) game?.drop(file);
  }
}

(ready ?? compiled).catch(report);
setUpDisplay();
listenForFiles((files) => takeFiles(files).catch(report));
elements.start.addEventListener("click", () => start().catch(report));
for (const type of ["click", "pointerup", "keydown", "drop"]) addEventListener(type, () => speakers.unlock(), true);
// The touch controls swallow the events that would give an iframe the keyboard.
addEventListener("pointerdown", () => focus());
// In an iframe, this would scroll the outer page.
if (window === top) elements.start.focus();
