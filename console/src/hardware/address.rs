//! The memory map: every address and register bit, named once.

pub const SHEET: usize = 0x0000;
/// The lower half of the sprite sheet, which is also map rows 32 to 63.
pub const SHARED_MAP: usize = 0x1000;
pub const MAP: usize = 0x2000;
pub const SPRITE_FLAGS: usize = 0x3000;
pub const MUSIC: usize = 0x3100;
pub const SFX: usize = 0x3200;
/// The end of the data that a cart's ROM supplies.
pub const ROM_END: usize = 0x4300;
pub const CUSTOM_FONT: usize = 0x5600;
pub const CART_DATA: usize = 0x5e00;
pub const REGISTERS: usize = 0x5f00;
pub const GPIO: usize = 0x5f80;
pub const SCREEN: usize = 0x6000;
pub const UPPER_MEMORY: usize = 0x8000;
/// The bytes of RAM.
pub const RAM_SIZE: usize = 0x1_0000;

/// The size of the screen, and of the sprite sheet.
pub const PAGE_SIZE: usize = 0x2000;
pub const SFX_SIZE: usize = 68;
pub const PATTERN_SIZE: usize = 4;
pub const CART_DATA_SIZE: usize = 256;

pub const DRAW_PALETTE: usize = 0x5f00;
pub const DISPLAY_PALETTE: usize = 0x5f10;
/// Left, top, right and bottom; the last two are exclusive.
pub const CLIP: usize = 0x5f20;
pub const MARGIN: usize = 0x5f24;
pub const PEN: usize = 0x5f25;
pub const CURSOR_X: usize = 0x5f26;
pub const CURSOR_Y: usize = 0x5f27;
pub const CAMERA_X: usize = 0x5f28;
pub const CAMERA_Y: usize = 0x5f2a;
pub const SCREEN_MODE: usize = 0x5f2c;
pub const DEVKIT: usize = 0x5f2d;
pub const KEEP_ON_STOP: usize = 0x5f2e;
pub const AUDIO_PAUSE: usize = 0x5f2f;
pub const SWALLOW_PAUSE: usize = 0x5f30;
pub const FILL_PATTERN: usize = 0x5f31;
pub const FILL_MODE: usize = 0x5f33;
pub const COLOUR_MODE: usize = 0x5f34;
pub const NO_LINE_END: usize = 0x5f35;
pub const FEATURES: usize = 0x5f36;
/// Wrap width and height, then offset x and y, all in tiles.
pub const TLINE_WRAP: usize = 0x5f38;
pub const TLINE_OFFSET: usize = 0x5f3a;
pub const LINE_END_X: usize = 0x5f3c;
pub const LINE_END_Y: usize = 0x5f3e;
pub const AUDIO_CLOCK: usize = 0x5f40;
pub const AUDIO_REVERB: usize = 0x5f41;
pub const AUDIO_DISTORT: usize = 0x5f42;
pub const AUDIO_DAMPEN: usize = 0x5f43;
pub const RANDOM_STATE: usize = 0x5f44;
pub const BUTTONS: usize = 0x5f4c;
pub const SHEET_PAGE: usize = 0x5f54;
pub const SCREEN_PAGE: usize = 0x5f55;
pub const MAP_PAGE: usize = 0x5f56;
pub const MAP_WIDTH: usize = 0x5f57;
pub const PRINT_ATTRIBUTES: usize = 0x5f58;
/// Three bytes of print metrics, or with [`feature::CUSTOM_OUT_OF_RANGE`] the three registers below.
pub const PRINT_METRICS: usize = 0x5f59;
pub const SGET_OUT_OF_RANGE: usize = 0x5f59;
pub const MGET_OUT_OF_RANGE: usize = 0x5f5a;
pub const PGET_OUT_OF_RANGE: usize = 0x5f5b;
pub const REPEAT_DELAY: usize = 0x5f5c;
pub const REPEAT_INTERVAL: usize = 0x5f5d;
pub const BITPLANES: usize = 0x5f5e;
pub const LINE_PALETTE_MODE: usize = 0x5f5f;
pub const SECONDARY_PALETTE: usize = 0x5f60;
pub const LINE_PALETTE_ROWS: usize = 0x5f70;

/// The bits of [`FEATURES`].
pub mod feature {
    pub const EVEN_CIRCLES: u8 = 0x02;
    pub const NO_FINAL_NEWLINE: u8 = 0x04;
    pub const DRAW_TILE_ZERO: u8 = 0x08;
    pub const CUSTOM_OUT_OF_RANGE: u8 = 0x10;
    pub const UNFILTERED_PCM: u8 = 0x20;
    pub const NO_SCROLL: u8 = 0x40;
    pub const WRAP_TEXT: u8 = 0x80;
}

/// The bits of [`FILL_MODE`].
pub mod fill {
    pub const TRANSPARENT: u8 = 0x01;
    pub const ON_SPRITES: u8 = 0x02;
    pub const SECONDARY_ON_SHAPES: u8 = 0x04;
}

/// The bits of [`COLOUR_MODE`]: what a colour argument may carry.
pub mod colour_mode {
    pub const PATTERN: u8 = 0x01;
    pub const INVERSION: u8 = 0x02;
}

/// The bits of [`PRINT_ATTRIBUTES`].
pub mod attribute {
    pub const OBSERVED: u8 = 0x01;
    pub const PADDING: u8 = 0x02;
    pub const WIDE: u8 = 0x04;
    pub const TALL: u8 = 0x08;
    pub const BACKGROUND: u8 = 0x10;
    pub const INVERT: u8 = 0x20;
    pub const STRIPEY: u8 = 0x40;
    pub const CUSTOM_FONT: u8 = 0x80;
}

/// The bits of [`DEVKIT`].
pub mod devkit {
    pub const ENABLED: u8 = 0x01;
    pub const MOUSE_AS_BUTTONS: u8 = 0x02;
    pub const POINTER_LOCK: u8 = 0x04;
}

/// The bits of [`KEEP_ON_STOP`].
pub mod keep {
    pub const PALETTES: u8 = 0x01;
    pub const FILL_PATTERN: u8 = 0x20;
}

const _: () = {
    assert!(SHEET + PAGE_SIZE == MAP);
    assert!(MUSIC + 64 * PATTERN_SIZE == SFX);
    assert!(SFX + 64 * SFX_SIZE == ROM_END);
    assert!(CUSTOM_FONT + 256 * 8 == CART_DATA);
    assert!(CART_DATA + CART_DATA_SIZE == REGISTERS);
    assert!(LINE_PALETTE_ROWS + 16 == GPIO);
    assert!(SCREEN + PAGE_SIZE == UPPER_MEMORY);
};
