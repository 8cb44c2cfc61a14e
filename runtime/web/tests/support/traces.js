// A cart's run, natively and in a module, as a checksum of each frame's picture and of all its sound.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, gunzipSync } from "node:zlib";

import { BUTTONS } from "#page/buttons.js";
import { Module } from "#page/module.js";
import { unpack } from "#page/payload.js";
import { KART8, folderWith, kart8 } from "./kart8.js";

const SEED = 1;
/** The date of a run with a fixed seed. */
export const CLOCK = 1735732800;
const WAV_HEADER_SIZE = 44;

export function compile(path) {
  return WebAssembly.compile(gunzipSync(readFileSync(path)));
}

/** What a page carries for a cart. */
export function packageOf(cart, ...options) {
  const folder = folderWith();
  kart8(folder, "export", cart, "page.html", ...options);
  const [, text] = readFileSync(join(folder, "page.html"), "utf8").match(/<script id="game"[^>]*>([^<]*)/);
  return unpack(text);
}

/** The first player's buttons on each frame of an input file that holds nothing else. */
export function readInput(path, frames) {
  const pads = Array(frames).fill(0n);
  for (const line of readFileSync(path, "utf8").split("\n")) {
    const [frame, ...names] = line.trim().split(/\s+/);
    if (/^\d+$/.test(frame)) pads.fill(BigInt(names.reduce((all, name) => all | BUTTONS[name], 0)), Number(frame));
  }
  return pads;
}

export function runNatively(cart, input, frames, ...more) {
  const folder = folderWith();
  const options = ["--headless", "--seed", SEED, "--frames", frames, "--input", input, "--data-dir", "data"];
  const run = spawnSync(KART8, ["run", cart, ...options, ...more, "--trace", "trace", "--wav", "wav"], {
    cwd: folder,
    maxBuffer: Infinity,
  });
  const lines = readFileSync(join(folder, "trace"), "utf8").trimEnd().split("\n");
  return {
    pictures: lines.map((line) => line.split(" ")[1]),
    sound: crc32(readFileSync(join(folder, "wav")).subarray(WAV_HEADER_SIZE)),
    printed: run.stdout.toString(),
    hasFailed: run.status === 1,
  };
}

/** A module with a package or a cart's text in it. Its saves start empty, and it keeps any failure in `failure`. */
export async function startModule(compiled, game, host = {}) {
  const saves = new Map();
  const ignore = () => {};
  const module = await Module.instantiate(compiled, {
    ...{ show: ignore, play: ignore, print: ignore, warn: ignore, setTitle: ignore, copy: ignore },
    fail: (text) => (module.failure = text),
    store: {
      read: (key) => saves.get(key) ?? null,
      write: (key, value) => saves.set(key, value.slice()),
      remove: (key) => saves.delete(key),
    },
    ...host,
  });
  if (typeof game === "string") module.call("start_files", SEED, CLOCK, 0, false, "test.p8", game);
  else module.call("start_package", SEED, CLOCK, 0, game);
  return module;
}

/** `prepare` is given the module before its first frame. */
export async function runInModule(compiled, game, pads, prepare = () => {}) {
  const run = { pictures: [], sound: 0, printed: "", hasFailed: false };
  const rgb = new Uint8Array(128 * 128 * 3);
  const module = await startModule(compiled, game, {
    show(rgba) {
      for (let byte = 0; byte < rgb.length; byte++) rgb[byte] = rgba[byte + Math.trunc(byte / 3)];
      run.pictures.push(crc32(rgb).toString(16).padStart(8, "0"));
    },
    play: (samples) => (run.sound = crc32(samples, run.sound)),
    print: (text) => (run.printed += text),
    warn: (text) => (run.hasFailed ||= / error|out of memory/.test(text)),
  });
  prepare(module);
  for (const [frame, pad] of pads.entries()) {
    module.call("tick", pad, CLOCK + frame / 60, 0);
    module.call("show_game");
  }
  if (module.failure) throw new Error(module.failure);
  return { ...run, memory: module.memory.byteLength };
}

/** How the two runs differ, if they do. */
export function difference(native, web) {
  const frame = native.pictures.findIndex((picture, frame) => picture !== web.pictures[frame]);
  if (frame >= 0) return `the picture differs from frame ${frame} on`;
  if (native.sound !== web.sound) return "the sound differs";
  if (native.hasFailed !== web.hasFailed) return "only one of them stops with an error";
  return null;
}
