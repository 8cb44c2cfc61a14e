// Chromium, which CHROMIUM may name, with a fresh profile for each test.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { cart, exportPage } from "./kart8.js";

const PATIENCE = 30_000;

let browser;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--autoplay-policy=user-gesture-required"] });
}

/** Call it once in each file of tests. */
export function useBrowser() {
  before(async () => (browser = await launch()));
  after(() => browser.close());
}

/** A tab that keeps what carts print and what the player warns of. An uncaught error fails the test. */
export async function newTab(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 540 }, ...options });
  const tab = Object.assign(await context.newPage(), { printed: [], warnings: [] });
  const errors = [];
  tab.on("pageerror", (error) => errors.push(error));
  tab.on("console", (message) => {
    if (message.type() === "log") tab.printed.push(message.text());
    if (message.type() === "warning") tab.warnings.push(message.text());
  });
  test.after(async () => {
    await context.close();
    if (errors.length > 0) throw errors[0];
  });
  return tab;
}

export function open(tab, file) {
  return tab.goto(pathToFileURL(file).href);
}

export async function start(frame) {
  await frame.click("#start");
  await frame.waitForSelector("#cover", { state: "hidden" });
}

/** Exports this code, and starts it from disk. */
export async function play(tab, code, ...options) {
  await open(tab, exportPage({ "test.p8": cart(code) }, ...options));
  await start(tab);
}

export async function until(condition, describe = () => String(condition)) {
  for (const giveUp = Date.now() + PATIENCE; !(await condition()); await sleep(10)) {
    if (Date.now() > giveUp) throw new Error(`gave up waiting: ${describe()}`);
  }
}

/** Waits for a line, and forgets it and all before it. */
export async function hear(tab, line) {
  await until(() => tab.printed.includes(line), () => `no "${line}" among ${JSON.stringify(tab.printed.slice(-20))}`);
  tab.printed.splice(0, tab.printed.indexOf(line) + 1);
}

export function refreshes(frame, count) {
  return frame.evaluate(async (count) => {
    for (let done = 0; done < count; done++) await new Promise(requestAnimationFrame);
  }, count);
}

/** The colour of one of the console's pixels, in hexadecimal. */
export function pixel(frame, x, y) {
  return frame.evaluate(([x, y]) => {
    const { data } = document.querySelector("#picture").getContext("2d").getImageData(x, y, 1, 1);
    return [...data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }, [x, y]);
}

/** Drops files, given by name as text or bytes. */
export function drop(frame, files) {
  const named = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("latin1")]);
  return frame.evaluate((named) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of named) {
      dataTransfer.items.add(new File([Uint8Array.from(text, (byte) => byte.charCodeAt(0))], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, named);
}

/** Serves the files that `routes` names by their paths, and gives the origin. */
export async function serve(test, routes) {
  const server = createServer((request, response) => {
    const file = routes[request.url];
    response.writeHead(file ? 200 : 404, { "content-type": "text/html" }).end(file && readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}
