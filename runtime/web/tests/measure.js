// Measures the racer's page in Chromium, against the kart8 that KART8 names, which should be a release build.
// Usage: KART8=../../target/release/kart8 node tests/measure.js

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";

import { launch, open } from "./support/browser.js";
import { KART8, ROOT, folderWith, kart8 } from "./support/kart8.js";
import { CLOCK, readInput } from "./support/traces.js";

const LAPS = join(ROOT, "tests/racer/three-laps.input");
const RACER = join(ROOT, "carts/racer.p8");
const FRAMES = 4800;
const RUNS = 5;

const folder = folderWith();
kart8(folder, "export", RACER, "racer.html");
const page = join(folder, "racer.html");
const browser = await launch();

/** In milliseconds, until the canvas first holds a colour. */
async function timeToFirstFrame() {
  const tab = await browser.newPage();
  await open(tab, page);
  await tab.evaluate(() => {
    window.firstFrame = new Promise((resolve) => {
      let clicked = 0;
      addEventListener("pointerup", (event) => (clicked = event.timeStamp), true);
      const context = document.querySelector("#picture").getContext("2d");
      const put = context.putImageData.bind(context);
      context.putImageData = (image, ...place) => {
        put(image, ...place);
        if (image.data.some((byte) => byte > 0 && byte < 255)) resolve(performance.now() - clicked);
      };
    });
  });
  await tab.click("#start");
  const time = await tab.evaluate(() => window.firstFrame);
  await tab.close();
  return time;
}

/** The CPU time of the page's thread in milliseconds, for the frames with their pictures in RGBA and their sound. */
async function raceInPage() {
  const tab = await browser.newPage();
  await open(tab, page);
  const devTools = await tab.context().newCDPSession(tab);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const threadTime = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  const before = await threadTime();
  const memory = await tab.evaluate(async ([pads, clock]) => {
    const [{ Module }, { unpack }] = await Promise.all([import("#page/module.js"), import("#page/payload.js")]);
    const part = (id) => unpack(document.getElementById(id).text);
    const host = { show() {}, play() {}, warn() {}, setTitle() {}, store: { read: () => null, write() {} } };
    const module = await Module.instantiate(await WebAssembly.compile(await part("module")), host);
    module.call("start_package", 1, clock, 0, await part("game"));
    for (const [frame, pad] of [...pads].entries()) {
      module.call("tick", BigInt(pad.charCodeAt(0)), clock + frame / 60, 0);
      module.call("show_screen");
    }
    return module.memory.byteLength;
  }, [String.fromCharCode(...readInput(LAPS, FRAMES).map(Number)), CLOCK]);
  const time = (await threadTime()) - before;
  await tab.close();
  return { time, memory };
}

/** The same natively, where `--trace` stands for the pictures. */
function raceNatively() {
  const options = ["--headless", "--seed", 1, "--frames", FRAMES, "--input", LAPS, "--data-dir", folderWith()];
  const timed = ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "-", KART8, RACER, ...options, "--trace", join(folder, "trace")];
  const [user, system] = spawnSync("bash", timed, { encoding: "utf8" }).stderr.split(" ").map(Number);
  return 1000 * (user + system);
}

const runs = [];
for (let run = 0; run < RUNS; run++) {
  runs.push({ firstFrame: await timeToFirstFrame(), native: raceNatively(), ...(await raceInPage()) });
}
await browser.close();
const median = (name) => runs.map((run) => run[name]).sort((one, other) => one - other)[RUNS >> 1];
console.log(`page: ${statSync(page).size} bytes
first frame: ${median("firstFrame").toFixed()} ms after the click
CPU for ${FRAMES} frames: ${median("time").toFixed()} ms, and ${median("native").toFixed()} ms natively
memory: ${(median("memory") / 2 ** 20).toFixed(1)} MiB`);
