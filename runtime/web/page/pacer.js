// Sixty frames a second, on a display of any rate.

/** In milliseconds. */
const FRAME = 1000 / 60;
/** A refresh that comes this close to a frame after the last one run is taken to be on the beat. */
const TOLERANCE = 2;
/** After a longer stall, the game loses time rather than leap ahead. */
const MOST_FRAMES_AT_ONCE = 6;

export class Pacer {
  #owed = 1;
  /** @type {number | null} */
  #lastRefresh = null;
  #lastRun = -Infinity;

  /**
   * @param {number} now The time of this refresh, in milliseconds.
   * @param {number} speed Close to 1.
   * @returns {number} How many frames to run.
   */
  takeDue(now, speed) {
    const elapsed = now - (this.#lastRefresh ?? now);
    this.#lastRefresh = now;
    this.#owed = Math.min(this.#owed + (elapsed * speed) / FRAME, MOST_FRAMES_AT_ONCE);
    // Without this slack, a jitter in the times would give no frame to one refresh and two to the next.
    const isOnTheBeat = Math.abs(now - this.#lastRun - FRAME) < TOLERANCE;
    const due = Math.max(Math.floor(this.#owed), isOnTheBeat && this.#owed > 0.5 ? 1 : 0);
    this.#owed -= due;
    if (due > 0) this.#lastRun = now;
    return due;
  }
}
