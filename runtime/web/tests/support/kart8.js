// The native program, which KART8 names, and folders to run it in.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../../..");
export const KART8 = resolve(process.env.KART8 ?? join(ROOT, "target/debug/kart8"));

const scratch = mkdtempSync(join(tmpdir(), "kart8-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** A new folder that holds these files. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export function kart8(folder, ...words) {
  return execFileSync(KART8, words, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
}

export function cart(code, sections = "") {
  return `pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n${code}\n${sections}`;
}

/** The page for the first of these files. */
export function exportPage(files, ...options) {
  const folder = folderWith(files);
  kart8(folder, "export", Object.keys(files)[0], "index.html", ...options);
  return join(folder, "index.html");
}
