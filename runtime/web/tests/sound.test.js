import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { newTab, play, until, useBrowser } from "./support/browser.js";
import { cart, folderWith, kart8 } from "./support/kart8.js";

useBrowser();

/** A sound that never repeats: noise, in a loop. */
const NOISE = "for i=0,31 do poke2(0x3200+2*i,0x0fa0) end poke(0x3241,8,0,32) sfx(0) function _update60() end";
/** Ten frames. A busy machine may well stall once in a second, and no test here is timed. */
const STRETCH = 3675;

/** Keeps in `heard` all that goes to the speakers. */
function eavesdrop() {
  window.heard = [];
  const worklet = `registerProcessor("tap", class extends AudioWorkletProcessor {
    process([[samples]]) { this.port.postMessage(samples ?? new Float32Array(128)); return true; } })`;
  window.AudioContext = class extends AudioContext {
    #tapped = this.createGain();
    constructor(options) {
      super(options);
      this.#tapped.connect(super.destination);
      this.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(worklet)}`).then(() => {
        const tap = new AudioWorkletNode(this, "tap");
        tap.port.onmessage = ({ data }) => window.heard.push(...data);
        this.#tapped.connect(tap).connect(super.destination);
      });
    }
    get destination() {
      return this.#tapped;
    }
  };
}

async function takeStretch(tab) {
  await tab.evaluate(() => (window.heard = []));
  await tab.waitForFunction((length) => window.heard.length >= length, STRETCH);
  const heard = await tab.evaluate((length) => window.heard.slice(0, length), STRETCH);
  return Int16Array.from(heard, (sample) => Math.round(sample * 0x8000));
}

test("the speakers get the native samples with no gap between frames, until they are muted", async (t) => {
  const folder = folderWith({ "test.p8": cart(NOISE) });
  kart8(folder, "test.p8", "--headless", "--frames", "2400", "--wav", "native.wav", "--data-dir", "data");
  const native = readFileSync(join(folder, "native.wav"));

  const tab = await newTab(t);
  await tab.addInitScript(eavesdrop);
  await play(tab, NOISE);
  await until(async () => {
    const heard = await takeStretch(tab);
    return Math.max(...heard) > 2000 && native.includes(Buffer.from(heard.buffer));
  });
  await tab.keyboard.press("Control+m");
  await until(async () => (await takeStretch(tab)).every((sample) => sample === 0));
  assert.deepEqual(tab.warnings, []);
});
