// Holds the committed module, or the one that MODULE names, to the native program. Only what they show, play and print
// is compared, so a committed module passes for as long as it behaves as a fresh one would.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, cart, folderWith } from "./support/kart8.js";
import { compile, difference, packageOf, readInput, runInModule, runNatively } from "./support/traces.js";

const compiled = await compile(process.env.MODULE ?? join(ROOT, "runtime/web/kart8.wasm.gz"));
const ADVICE = process.env.MODULE ? "" : "; if a fresh module passes, run runtime/web/build-module and commit the result";
const LAPS = join(ROOT, "tests/racer/three-laps.input");
const MASHING = join(folderWith({ input: mashing() }), "input");

function mashing() {
  const buttons = ["o", "right", "", "x up", "left o", "down", "", "right x"];
  const lines = Array.from({ length: 24 }, (_, step) => `${10 + 9 * step} ${buttons[step % buttons.length]}\n`);
  // Within the pause menu, the page's buttons go to its own rows.
  return `${lines.join("")}250 pause\n255\n270 pause\n`;
}

async function compare(path, input, frames, game = packageOf(path)) {
  const native = runNatively(path, input, frames);
  const web = await runInModule(compiled, await game, readInput(input, native.pictures.length));
  const found = difference(native, web);
  assert.equal(found, null, found + ADVICE);
  assert.ok(native.printed === web.printed, `what is printed differs${ADVICE}`);
  return web;
}

test("a race, in under 64 MiB", async () => {
  const { pictures, memory } = await compare(join(ROOT, "carts/racer.p8"), LAPS, 2400);
  assert.ok(new Set(pictures).size > 1500);
  assert.ok(memory < 64 << 20, `${memory} bytes`);
});

for (const example of readdirSync(join(ROOT, "examples"), { recursive: true })) {
  if (example.endsWith("game.p8")) test(example, () => compare(join(ROOT, "examples", example), MASHING, 300));
}

/** What could depend on the width of a pointer, on the C library or on the way out of an error. */
const HAZARDS = {
  "the order of objects as keys": `t={} for i=1,200 do t[{}]=i t[function() return i end]=-i t[cocreate(flip)]=i/2 end
    for k,v in pairs(t) do printh(tostr(k,1)..v) end`,
  "memory and the CPU meter": `function _update() t={} for i=1,2000 do t[i]={i..''} end printh(stat(0)..' '..stat(1)) end`,
  "running out of memory": "t={} function _update() for i=1,9 do add(t,{peek(0,8000)}) end printh(#t) end",
  "many caught errors": `for i=1,20000 do _,why=coresume(cocreate(function() return i..{} end)) end printh(why)`,
  "endless recursion": "function f() return 1+f() end printh(select(2,coresume(cocreate(f))))",
  "a syntax error that Lua finds": "goto nowhere",
  "deep nesting": `x=${"(".repeat(190)}1${")".repeat(190)} ${"do ".repeat(190)}printh(x)${" end".repeat(190)}`,
  "nesting past the limit": `x=${"{".repeat(4000)}${"}".repeat(4000)}`,
  "a long chain": `a=1 x=a${"+a".repeat(3500)} printh(x)`,
  "sheet rows beyond the edge": "memset(0,0x98,0x2000) function _draw() cls(1) sspr(0,-1,8,8,0,0,rnd(99),64) end",
  "the date": "for i=80,95 do printh(stat(i)) end",
};

for (const [name, code] of Object.entries(HAZARDS)) {
  test(name, () => compare(join(folderWith({ "test.p8": cart(code) }), "test.p8"), MASHING, 240, cart(code)));
}
