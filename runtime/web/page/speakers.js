// Plays each frame's sound end to end with the last. Unlike a worklet, that also works on a plain http:// page.

import { SAMPLE_RATE, Schedule } from "#page/schedule.js";

export class Speakers {
  /** @type {AudioContext | null} */
  #context = null;
  #schedule = new Schedule();

  /** A browser allows sound only after a key, a click or a tap, so call this at each. */
  unlock() {
    // At the console's own rate, the browser resamples the whole stream, and the joins cannot be heard.
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.#context.state !== "running") void this.#context.resume();
  }

  /**
   * @param {Int16Array} samples
   * @param {number} gain
   */
  play(samples, gain) {
    const context = this.#context;
    if (context?.state !== "running") return;
    const start = this.#schedule.place(samples.length, context.currentTime * SAMPLE_RATE);
    if (start === null) return;
    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    const channel = buffer.getChannelData(0);
    for (let index = 0; index < samples.length; index++) channel[index] = (samples[index] * gain) / 0x8000;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(start / SAMPLE_RATE);
  }

  /** @returns {number} How fast the game should run to keep up with them. */
  get speed() {
    return this.#context?.state === "running" ? this.#schedule.speed : 1;
  }
}
