// Plays any carts natively and in the committed module, or the one that MODULE names, and lists those that differ.
// Usage: node tests/compare.js INPUT FRAMES CART...

import { join, resolve } from "node:path";

import { ROOT } from "./support/kart8.js";
import { compile, difference, packageOf, readInput, runInModule, runNatively } from "./support/traces.js";

const [input, frames, ...carts] = process.argv.slice(2);
const compiled = await compile(process.env.MODULE ?? join(ROOT, "runtime/web/kart8.wasm.gz"));
let same = 0;
let mostMemory = 0;
for (const cart of carts) {
  try {
    const native = runNatively(resolve(cart), resolve(input), frames);
    const web = await runInModule(compiled, await packageOf(resolve(cart)), readInput(input, native.pictures.length));
    mostMemory = Math.max(mostMemory, web.memory);
    const found = difference(native, web);
    if (found) console.log(`${cart}: ${found}`);
    else same++;
  } catch (error) {
    console.log(`${cart}: ${error.message}`);
  }
}
console.log(`${same} of ${carts.length} are the same; the module's memory reached ${mostMemory >> 20} MiB`);
process.exitCode = same === carts.length ? 0 : 1;
