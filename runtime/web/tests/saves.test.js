import assert from "node:assert/strict";
import { test } from "node:test";

import { hear, newTab, play, refreshes, serve, start, until, useBrowser } from "./support/browser.js";
import { cart, exportPage } from "./support/kart8.js";

useBrowser();

/** It counts its runs in both kinds of save. */
const COUNTER = `cartdata('same') dset(0,dget(0)+1) poke(0,@0+1) cstore(0,0,1)
  printh(dget(0)..' '..@0) function _update() end`;

test("a save lasts across a reload that comes straight after it", async (t) => {
  const tab = await newTab(t);
  await play(tab, COUNTER);
  await hear(tab, "1 1");
  await tab.reload();
  await start(tab);
  await hear(tab, "2 2");
});

test("games on one origin save apart, and a new version finds its own", async (t) => {
  const origin = await serve(t, {
    "/1/index.html": exportPage({ "game.p8": cart(`-- moth v1.0\n${COUNTER}`) }),
    "/2/index.html": exportPage({ "game.p8": cart(`-- moth 2\n${COUNTER}`) }),
    "/3/index.html": exportPage({ "game.p8": cart(`-- moth v1.1\n${COUNTER} fixed=true`) }),
    "/4/index.html": exportPage({ "game.p8": cart(`-- renamed\n${COUNTER}`) }, "--name", "moth"),
  });
  const tab = await newTab(t);
  for (const [page, counts] of [[1, "1 1"], [2, "1 1"], [3, "2 2"], [4, "3 3"]]) {
    await tab.goto(`${origin}/${page}/index.html`);
    await start(tab);
    await hear(tab, counts);
  }
});

test("what a page of the first version stored is found", async (t) => {
  const tab = await newTab(t);
  await tab.addInitScript(() => {
    localStorage["kart8/1/games/test/cdata/same.p8d.txt"] = `00290000${`${"0".repeat(64)}\n`.repeat(8).slice(8)}`;
  });
  await play(tab, COUNTER);
  await hear(tab, "42 1");
});

const TROUBLES = {
  blocked() {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  },
  full() {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage[size] = "x".repeat(size);
      } catch {
        // A smaller one may fit.
      }
    }
  },
};

for (const [trouble, cause] of Object.entries(TROUBLES)) {
  test(`${trouble} storage gives one warning, and the game goes on`, async (t) => {
    const tab = await newTab(t);
    await tab.addInitScript(`({ ${cause} }).${trouble}()`);
    await play(tab, "cartdata('x') function _update60() dset(0,dget(0)+1) cstore(0,0x5e00,4) printh(dget(0)) end");
    await until(() => tab.warnings.length > 0);
    await refreshes(tab, 130);
    assert.equal(tab.warnings.length, 1, tab.warnings.join("\n"));
    assert.match(tab.warnings[0], new RegExp(`storage is ${trouble}`));
    await hear(tab, "3");
  });
}
