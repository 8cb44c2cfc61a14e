// The pacer and the sound's schedule, on simulated clocks.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Pacer } from "#page/pacer.js";
import { SAMPLE_RATE, Schedule } from "#page/schedule.js";

/** The times of a display's refreshes, rounded to milliseconds as some browsers give them. */
function refreshTimes(rate, seconds) {
  return Array.from({ length: rate * seconds }, (_, refresh) => Math.round((refresh * 1000) / rate + 0.3));
}

test("any display gets sixty frames a second", () => {
  for (const rate of [30, 50, 59.94, 60, 75, 90, 120, 144, 165, 240]) {
    const pacer = new Pacer();
    const frames = refreshTimes(rate, 100).reduce((sum, now) => sum + pacer.takeDue(now, 1), 0);
    assert.ok(Math.abs(frames - 6000) <= 2, `${frames} frames at ${rate} Hz`);
  }
});

test("at 60 and 120 Hz, frames are evenly spaced", () => {
  for (const rate of [60, 120]) {
    const pacer = new Pacer();
    const due = refreshTimes(rate, 10).map((now) => pacer.takeDue(now, 1));
    assert.match(due.join(""), rate === 60 ? /^1+$/ : /^(10)+$/);
  }
});

test("a long stall is not made up for", () => {
  const pacer = new Pacer();
  assert.deepEqual([0, 5000, 5017].map((now) => pacer.takeDue(now, 1)), [1, 6, 1]);
});

test("sound has no gap in an hour, though the device's clock drifts and moves in steps", () => {
  for (const [rate, drift] of [[60, 0.997], [60, 1.003], [120, 1], [144, 1.001]]) {
    const pacer = new Pacer();
    const schedule = new Schedule();
    let frame = 0;
    let end = null;
    for (const now of refreshTimes(rate, 3600)) {
      const deviceTime = 512 * Math.floor((now * drift * SAMPLE_RATE) / 1000 / 512);
      for (let due = pacer.takeDue(now, schedule.speed); due > 0; due--) {
        const length = 367 + (frame++ % 2);
        const start = schedule.place(length, deviceTime);
        if (start !== (end ?? start) || start - deviceTime > SAMPLE_RATE / 8) assert.fail(`${rate} Hz, at ${now} ms`);
        end = start + length;
      }
    }
  }
});

test("a system that stutters is given a longer reserve, and a pause is not", () => {
  const reserveAfter = (gap) => {
    const schedule = new Schedule();
    const now = schedule.place(367, 0) + 367 + gap;
    return schedule.place(367, now) - now;
  };
  assert.deepEqual([reserveAfter(100), reserveAfter(SAMPLE_RATE)], [0.08 * SAMPLE_RATE, 0.06 * SAMPLE_RATE]);
});
