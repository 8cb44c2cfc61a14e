// When each frame's sound is to start. The game's clock and the sound device's never quite agree, so the game's speed
// is nudged to keep a steady reserve, and the samples themselves stay as they are. All amounts are in samples.

export const SAMPLE_RATE = 22050;

const MILLISECOND = SAMPLE_RATE / 1000;
/** Sound that is due sooner than this may already be too late. */
const MARGIN = 6 * MILLISECOND;
const LEAST_RESERVE = 60 * MILLISECOND;
/** A system that keeps running dry is given more, a step at a time, up to this. */
const MOST_RESERVE = 160 * MILLISECOND;
const RESERVE_STEP = 20 * MILLISECOND;
/** A longer gap is a pause, which no reserve should try to cover. */
const LONGEST_STUTTER = 100 * MILLISECOND;
/** More than this beyond the reserve is dropped rather than played late. */
const MOST_EXCESS = 150 * MILLISECOND;
/** A smaller excess is left alone, so that the game keeps step with a 60 Hz display. */
const SLACK = 10 * MILLISECOND;
const SPEED_CHANGE = 0.005;
const AVERAGED_FRAMES = 30;

export class Schedule {
  /** Where the sound so far ends. */
  #end = -Infinity;
  #reserve = LEAST_RESERVE;
  #averageExcess = 0;

  /**
   * @param {number} length
   * @param {number} now The device's time.
   * @returns {number | null} When to start, or null if the sound is to be dropped.
   */
  place(length, now) {
    if (this.#end < now + MARGIN) {
      if (now - this.#end < LONGEST_STUTTER) this.#reserve = Math.min(this.#reserve + RESERVE_STEP, MOST_RESERVE);
      this.#end = Math.ceil(now + this.#reserve);
      this.#averageExcess = 0;
    }
    const start = this.#end;
    const excess = start - now - this.#reserve;
    if (excess > MOST_EXCESS) return null;
    this.#averageExcess += (excess - this.#averageExcess) / AVERAGED_FRAMES;
    this.#end += length;
    return start;
  }

  /** @returns {number} How fast the game should run. */
  get speed() {
    return Math.abs(this.#averageExcess) < SLACK ? 1 : 1 - Math.sign(this.#averageExcess) * SPEED_CHANGE;
  }
}
