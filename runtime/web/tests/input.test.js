import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { drop, hear, newTab, open, play, refreshes, serve, start, until, useBrowser } from "./support/browser.js";
import { cart, exportPage, folderWith, kart8 } from "./support/kart8.js";

useBrowser();

const PHONE = { hasTouch: true, isMobile: true, deviceScaleFactor: 3 };

/** A cart that prints an expression whenever it changes. */
function watching(expression, setUp = "") {
  return `${setUp} function _update60() local now=${expression}\nif (now!=last) printh(now) last=now\nend`;
}

/** A long page with the game in an iframe from another origin, as on itch.io. */
async function playInIframe(t, tab, code) {
  const origin = await serve(t, { "/": exportPage({ "test.p8": cart(code) }) });
  const html = `<body style="height: 5000px"><iframe src="${origin}" width="400" height="300"></iframe>`;
  await tab.goto(await serve(t, { "/": join(folderWith({ "outer.html": html }), "outer.html") }));
  await start(tab.frames()[1]);
  return tab.frames()[1];
}

test("keys press buttons by their position", async (t) => {
  const tab = await newTab(t);
  await play(tab, watching("btn()"));
  for (const [key, bits] of Object.entries({ ArrowLeft: 1, ArrowDown: 8, z: 16, x: 32, s: 256, Tab: 4096 })) {
    await tab.keyboard.press(key);
    await hear(tab, String(bits));
    await hear(tab, "0");
  }
  // A French keyboard has W where an American one has Z.
  const devTools = await tab.context().newCDPSession(tab);
  await devTools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "w", text: "w" });
  await hear(tab, "16");
  await tab.evaluate(() => dispatchEvent(new Event("blur")));
  await hear(tab, "0");
});

test("the pause menu opens, and runs the cart's item", async (t) => {
  const tab = await newTab(t);
  await play(tab, "menuitem(1,'item',function() printh('chosen') end) function _update60() end");
  for (const key of ["Enter", "ArrowDown", "x"]) {
    await refreshes(tab, 5);
    await tab.keyboard.press(key);
  }
  await hear(tab, "chosen");
});

test("in an iframe, keys reach the game and do not scroll the outer page", async (t) => {
  const tab = await newTab(t);
  const frame = await playInIframe(t, tab, watching("btn()"));
  for (const key of ["Space", "PageDown", "End", "ArrowDown"]) await tab.keyboard.press(key);
  await hear(tab, "8");
  await refreshes(tab, 15);
  assert.equal(await tab.evaluate(() => scrollY), 0);
  assert.equal((await frame.locator("#picture").boundingBox()).width, 256);
});

test("in an iframe, the clipboard goes both ways", async (t) => {
  const tab = await newTab(t);
  await playInIframe(t, tab, `printh('from the cart','@clip') ${watching("'<'..stat(4)", "printh('ready')")}`);
  await hear(tab, "ready");
  await tab.keyboard.press("Control+c");
  await tab.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await until(async () => (await tab.evaluate(() => navigator.clipboard.readText())) === "from the cart");
  await tab.evaluate(() => navigator.clipboard.writeText("to the cart"));
  await tab.keyboard.press("Control+v");
  await hear(tab, "<to the cart");
});

test("a devkit cart gets the mouse, the wheel and typing", async (t) => {
  const tab = await newTab(t);
  await play(tab, watching("stat(32)..' '..stat(33)..' '..stat(34)..' '..stat(36)..stat(31)", "poke(0x5f2d,1)"));
  const { x, y } = await tab.locator("#picture").boundingBox();
  await tab.mouse.move(x + 4 * 10 + 1, y + 4 * 100 + 3);
  await hear(tab, "10 100 0 0");
  await tab.mouse.click(x + 4 * 10, y + 4 * 100, { button: "right" });
  await hear(tab, "10 100 2 0");
  await tab.mouse.wheel(0, 100);
  await hear(tab, "10 100 0 -1");
  await tab.keyboard.type("p?");
  await hear(tab, "10 100 0 0p");
  await hear(tab, "10 100 0 0?");
});

test("a cart that asks for it gets a locked pointer, which moves without end", async (t) => {
  const tab = await newTab(t);
  await play(tab, watching("stat(38)..' '..stat(39) if (btn(4)) poke(0x5f2d,1)", "poke(0x5f2d,5)"));
  await hear(tab, "0 0");
  await tab.mouse.click(300, 300);
  await tab.waitForFunction(() => document.pointerLockElement);
  for (let times = 0; times < 3; times++) {
    await refreshes(tab, 3);
    await tab.evaluate(() => {
      const move = new PointerEvent("pointermove", { movementX: 900, movementY: -7, bubbles: true });
      document.pointerLockElement.dispatchEvent(move);
    });
    await hear(tab, "900 -7");
  }
  await tab.keyboard.press("z");
  await tab.waitForFunction(() => !document.pointerLockElement);
});

test("a dropped file and a dropped picture reach serial", async (t) => {
  const folder = folderWith({ "art.p8": cart("", "__gfx__\n9\n") });
  kart8(folder, "export", "art.p8", "art.png");
  const tab = await newTab(t);
  await play(tab, `function _update()
    if (stat(120)) printh(chr(peek(0x4300,serial(0x800,0x4300,99))))
    if (stat(121)) serial(0x802,0x4300,5) printh(peek2(0x4300)..' '..peek(0x4304)) _update=flip
  end`);
  await drop(tab, { "level.txt": "hello" });
  await hear(tab, "hello");
  await drop(tab, { "art.PNG": readFileSync(join(folder, "art.png")) });
  await hear(tab, "128 9");
});

test("gamepads keep their players, and a stick steers", async (t) => {
  const tab = await newTab(t);
  await play(tab, watching("btn()"));
  const plugIn = (pads) => {
    const buttons = (held) => Array.from({ length: 16 }, (_, index) => ({ pressed: held.includes(index) }));
    navigator.getGamepads = () => pads.map((pad, index) => pad && { index, axes: pad.axes, buttons: buttons(pad.held) });
  };
  await tab.evaluate(plugIn, [null, { held: [0], axes: [-0.5, 0.2] }, { held: [1, 12], axes: [] }]);
  await hear(tab, String(16 + 1 + 256 * (32 + 4)));
  await tab.evaluate(plugIn, [null, null, { held: [1], axes: [] }]);
  await hear(tab, String(256 * 32));
});

for (const viewport of [{ width: 390, height: 844 }, { width: 844, height: 390 }]) {
  test(`a phone of ${viewport.width} by ${viewport.height} takes several fingers at once`, async (t) => {
    const tab = await newTab(t, { ...PHONE, viewport });
    await open(tab, exportPage({ "test.p8": cart(watching("btn() if (btn(6)) poke(0x5f30,1)")) }));
    await tab.tap("#start");
    await hear(tab, "0");

    const picture = await tab.locator("#picture").boundingBox();
    const at = async (id, selector, across = 0.5, down = 0.5) => {
      const { x, y, width, height } = await tab.locator(selector).boundingBox();
      const isBeside = x + width <= picture.x || x >= picture.x + picture.width || y >= picture.y + picture.height;
      assert.ok(isBeside && x >= 0 && x + width <= viewport.width && y + height <= viewport.height, selector);
      return { id, x: x + across * width, y: y + down * height };
    };
    const devTools = await tab.context().newCDPSession(tab);
    const touch = (type, ...touchPoints) => devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    const [o, x] = [await at(1, ".o"), await at(2, ".x")];
    await touch("touchStart", await at(0, "#pad", 0.9, 0.5));
    await hear(tab, "2");
    await touch("touchStart", await at(0, "#pad", 0.9, 0.5), o, x);
    await hear(tab, String(2 + 16 + 32));
    await touch("touchMove", await at(0, "#pad", 0.15, 0.15), o, x);
    await hear(tab, String(1 + 4 + 16 + 32));
    await touch("touchEnd");
    await hear(tab, "0");
    await tab.tap("#pause");
    await hear(tab, "64");

    await touch("touchStart", { id: 0, x: picture.x + 100, y: picture.y + 100 }, await at(1, "#pad"));
    await touch("touchMove", { id: 0, x: picture.x + 300, y: picture.y + 10 }, await at(1, "#pad", 0, 1));
    await touch("touchEnd");
    assert.equal(await tab.evaluate(() => visualViewport.scale), 1);
    const showsMenu = (pad) => pad.dispatchEvent(new Event("contextmenu", { bubbles: true, cancelable: true }));
    assert.equal(await tab.locator("#pad").evaluate(showsMenu), false);
  });
}
