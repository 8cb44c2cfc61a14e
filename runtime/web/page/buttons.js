// The console's buttons, as `btn` numbers their bits.

export const BUTTONS = { left: 1, right: 2, up: 4, down: 8, o: 16, x: 32, pause: 64 };
