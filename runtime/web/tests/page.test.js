import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { drop, hear, newTab, open, pixel, play, refreshes, start, until, useBrowser } from "./support/browser.js";
import { cart, exportPage, folderWith, kart8 } from "./support/kart8.js";

useBrowser();

const RED = "ff004d";
const GREEN = "00e436";
const COUNTER = "n=0 function _update60() n+=1 poke2(0x5f80,n) end";

const count = (tab) => tab.evaluate(() => window.pico8_gpio[0] + 256 * window.pico8_gpio[1]);
const message = async (tab) => (await tab.waitForSelector("#message.failure:not(:empty)")).textContent();

test("the label shows first, and the game plays from disk with no network", async (t) => {
  const tab = await newTab(t, { offline: true });
  const fetched = [];
  tab.on("request", (request) => /^(data|blob):/.test(request.url()) || fetched.push(request.url()));
  const label = `__label__\n${`${"b".repeat(128)}\n`.repeat(128)}`;
  await open(tab, exportPage({ "test.p8": cart("printh('ran') cls(8)", label) }));
  await refreshes(tab, 5);
  assert.deepEqual(tab.printed, []);
  await tab.evaluate(() => {
    document.querySelector("#picture").getContext("2d").drawImage(document.querySelector("#label"), 0, 0);
  });
  assert.equal(await pixel(tab, 64, 64), GREEN);
  await tab.keyboard.press("Enter");
  await until(async () => (await pixel(tab, 64, 64)) === RED);
  assert.deepEqual(fetched, [tab.url()]);
});

test("the picture takes whole pixels of any display", async (t) => {
  const page = exportPage({ "test.p8": cart("") });
  const cases = [[512, 512, 1, 512], [1000, 639, 1, 512], [700, 500, 1.5, 640], [400, 800, 2.625, 1024], [100, 90, 1, 90]];
  for (const [width, height, deviceScaleFactor, side] of cases) {
    const tab = await newTab(t, { deviceScaleFactor });
    await open(tab, page);
    await tab.setViewportSize({ width, height });
    await refreshes(tab, 2);
    const box = await tab.locator("#picture").boundingBox();
    assert.deepEqual([box.width, box.height].map((size) => Math.round(size * deviceScaleFactor)), [side, side]);
  }
});

test("a button and a key switch full screen", async (t) => {
  const tab = await newTab(t);
  await play(tab, COUNTER);
  await tab.mouse.move(300, 100);
  await tab.click("#full-screen");
  await tab.waitForFunction(() => document.fullscreenElement);
  await tab.keyboard.press("Alt+Enter");
  await tab.waitForFunction(() => !document.fullscreenElement);
});

test("a title stays text", async (t) => {
  const title = "</script></title><b>{{module}}&amp;\"'<!-- café";
  const tab = await newTab(t);
  await play(tab, `-- ${title}\nprinth('ran')`);
  await hear(tab, "ran");
  assert.deepEqual([await tab.title(), await tab.textContent("h1"), await tab.locator("b").count()], [title, title, 0]);
});

test("a multicart loads the carts that it names and those given with --with", async (t) => {
  const files = {
    "first.p8": cart("load('levels/second',nil,'hello')"),
    "levels/second.p8": cart("#include shared.lua\nload('thi'..'rd')"),
    "levels/shared.lua": "printh(stat(6))",
    "levels/third.p8": cart("printh('third')"),
  };
  const tab = await newTab(t);
  await open(tab, exportPage(files, "--with", "levels/third.p8"));
  await start(tab);
  await hear(tab, "hello");
  await hear(tab, "third");
});

test("a cart's error gets the error screen, and ctrl-r restarts it", async (t) => {
  const tab = await newTab(t);
  await play(tab, "printh('ran') cls(8) local t t.x=1");
  await hear(tab, "ran");
  await until(async () => (await pixel(tab, 0, 0)) === "7e2553");
  assert.match(tab.warnings.join(), /attempt to index local 't'/);
  await tab.keyboard.press("Control+r");
  await hear(tab, "ran");
});

test("a trap shows a message, and the game can be started again", async (t) => {
  const tab = await newTab(t);
  await tab.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...values) => {
      const { exports } = await instantiate(...values);
      const tick = (...values) => (window.traps ? exports.call_protected(0, 0, 0) : exports.tick(...values));
      return { exports: { ...exports, tick } };
    };
  });
  await play(tab, "printh('ran') function _update() end");
  await hear(tab, "ran");
  await tab.evaluate(() => (window.traps = true));
  assert.match(await message(tab), /kart8 has stopped.*RuntimeError/);
  await tab.evaluate(() => (window.traps = false));
  await start(tab);
  await hear(tab, "ran");
});

test("a damaged page says so", async (t) => {
  const page = exportPage({ "test.p8": cart("") });
  const whole = readFileSync(page, "utf8");
  for (const part of ["game", "module"]) {
    writeFileSync(page, whole.replace(new RegExp(`(id="${part}"[^>]*>.{20}).{8}`), "$1"));
    const tab = await newTab(t);
    await open(tab, page);
    await tab.click("#start");
    assert.match(await message(tab), /damaged/);
  }
});

test("a game that shuts down goes back to its label", async (t) => {
  const tab = await newTab(t);
  await play(tab, "function _update() if (btn(4)) extcmd('shutdown') end");
  await tab.keyboard.press("z");
  await tab.waitForSelector("#start");
  assert.equal(await tab.textContent("#message"), "");
});

test("pico8_gpio goes both ways, and an author may replace it", async (t) => {
  const tab = await newTab(t);
  await open(tab, exportPage({ "test.p8": cart("printh(@0x5f80) function _update() poke(0x5fff,@0x5f81+1) end") }));
  await tab.evaluate(() => {
    window.pico8_gpio = Array(128);
    window.pico8_gpio[0] = 200;
  });
  await start(tab);
  await hear(tab, "200");
  await tab.evaluate(() => (window.pico8_gpio[1] = 41));
  await tab.waitForFunction(() => window.pico8_gpio[127] === 42);
});

test("a hidden tab pauses", async (t) => {
  const tab = await newTab(t);
  await play(tab, COUNTER);
  // A tab that a test drives is never really hidden.
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await tab.evaluate(setHidden, true);
  const before = await count(tab);
  await refreshes(tab, 10);
  assert.equal(await count(tab), before);
  await tab.evaluate(setHidden, false);
  await until(async () => (await count(tab)) > before);
});

test("time can be stopped and rewound only if the author asks", async (t) => {
  for (const options of [[], ["--rewind"]]) {
    const tab = await newTab(t);
    await play(tab, COUNTER, ...options);
    await until(async () => (await count(tab)) > 20);
    await tab.keyboard.press("F3");
    const before = await count(tab);
    await tab.keyboard.down("F2");
    await refreshes(tab, 5);
    assert.equal(Math.sign((await count(tab)) - before), options.length > 0 ? -1 : 1);
  }
});

test("without a game, the page plays the carts that are chosen or dropped", async (t) => {
  const folder = folderWith({ "a.p8": cart("printh('a') cls(8)"), "b.p8": cart("printh('b') cls(11)") });
  kart8(folder, "web-player", "player.html");
  kart8(folder, "convert", "b.p8", "b.p8.png");
  const tab = await newTab(t);
  await open(tab, join(folder, "player.html"));
  await drop(tab, { "notes.txt": "not a cart" });
  assert.match(await message(tab), /notes\.txt/);
  await drop(tab, { "huge.p8": Buffer.alloc((4 << 20) + 1) });
  await until(async () => /huge\.p8 is over the limit of 4 MiB/.test(await message(tab)));

  const [chooser] = await Promise.all([tab.waitForEvent("filechooser"), tab.click("#start")]);
  await chooser.setFiles(join(folder, "a.p8"));
  await hear(tab, "a");
  await drop(tab, { "B.P8.PNG": readFileSync(join(folder, "b.p8.png")) });
  await until(async () => (await pixel(tab, 64, 64)) === GREEN);
  await drop(tab, { "main.lua": "printh('included')", "c.p8": cart("#include main.lua") });
  await hear(tab, "included");
});
