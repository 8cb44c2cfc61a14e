// A save state of the native program goes on in the module as it does natively, and the other way round.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BUTTONS } from "#page/buttons.js";
import { statesOf } from "#page/states.js";
import { ROOT, folderWith, kart8 } from "./support/kart8.js";
import { compile, difference, packageOf, readInput, runInModule, runNatively, startModule } from "./support/traces.js";

const compiled = await compile(process.env.MODULE ?? join(ROOT, "runtime/web/kart8.wasm.gz"));
const LAPS = join(ROOT, "tests/racer/three-laps.input");
const FRAMES_AFTER = 299;

const fixture = (name) => [`tests/fixtures/states/${name}.lua`, 301];
const CASES = [["carts/racer.p8", 1501], ...["coroutine", "flip", "menu", "sound"].map(fixture)];

function inputOf(pads) {
  const held = (pad) => Object.keys(BUTTONS).filter((name) => Number(pad) & BUTTONS[name]);
  return pads.map((pad, frame) => `${frame} ${held(pad).join(" ")}\n`).join("");
}

for (const [name, frame] of CASES) {
  test(`${name} from frame ${frame}`, async () => {
    const [cart, folder, end] = [join(ROOT, name), folderWith(), frame + FRAMES_AFTER];
    const [fromProgram, fromModule] = [join(folder, "program.state"), join(folder, "module.state")];
    const options = ["--headless", "--seed", "1", "--input", LAPS, "--data-dir", "data"];
    kart8(folder, "run", cart, ...options, "--frames", String(frame), "--save-state", fromProgram);
    const native = runNatively(cart, LAPS, end, "--load-state", fromProgram);
    assert.equal(native.pictures.length, FRAMES_AFTER);

    const loadAndSave = (module) => {
      assert.ok(statesOf(module).load(readFileSync(fromProgram)));
      writeFileSync(fromModule, statesOf(module).save());
    };
    const pads = readInput(LAPS, end).slice(frame);
    const web = await runInModule(compiled, await packageOf(cart, "--rewind"), pads, loadAndSave);
    assert.equal(difference(native, web), null);
    // The page had run no frame when it saved, so its state counts from 0.
    const rest = join(folderWith({ input: inputOf(pads) }), "input");
    const back = runNatively(cart, rest, FRAMES_AFTER, "--load-state", fromModule);
    assert.equal(difference(native, back), null);
  });
}

test("a damaged state is refused, and a page without rewinding has none", async () => {
  const cart = join(ROOT, "tests/fixtures/states/flip.lua");
  const state = readFileSync(join(ROOT, "tests/fixtures/states/flip.state"));
  const warnings = [];
  const start = async (...options) =>
    statesOf(await startModule(compiled, await packageOf(cart, ...options), { warn: (text) => warnings.push(text) }));
  assert.equal((await start("--rewind")).load(state.subarray(0, 9000)), false);
  assert.equal((await start()).load(state), false);
  assert.equal((await start()).save(), null);
  assert.deepEqual(warnings, [
    "cannot load a state: the state is cut short",
    "cannot load a state: this game was exported without them",
    "cannot save a state: this game was exported without them",
  ]);
});
