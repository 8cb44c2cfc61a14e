//! `.p8.png`: a ROM hidden in the lowest two bits of each channel of a picture.

use std::collections::BTreeMap;

use super::artwork::{self, HEIGHT, LABEL_LEFT, LABEL_TOP, WIDTH};
use super::image::Rgba;
use super::{Cart, FormatError, Label, check_version, rom};
use crate::hardware::palette;

/// After the ROM come the cart version, five bytes that name the release which saved it, and the ROM's SHA-1.
const VERSION_AT: usize = rom::SIZE;
const RELEASE_AT: usize = VERSION_AT + 1;
const HASH_AT: usize = RELEASE_AT + RELEASE.len();
const RELEASE: [u8; 5] = [0, 2, 7, b'l', 0];
/// Where the two bits of red, green, blue and alpha belong in a byte.
const SHIFTS: [u8; 4] = [4, 2, 0, 6];

/// The hash is not checked: old carts have none, and a program that edits a cart need not renew it.
pub fn read(file: &[u8]) -> Result<Cart, FormatError> {
    let picture = decode(file)?;
    let hidden = reveal(&picture);
    let version = check_version(hidden[VERSION_AT].into())?;
    Ok(Cart { version, label: read_label(&picture), ..rom::read(&hidden[..rom::SIZE])? })
}

pub fn write(cart: &Cart) -> Result<Vec<u8>, FormatError> {
    let mut hidden = vec![0; WIDTH * HEIGHT];
    hidden[RELEASE_AT..HASH_AT].copy_from_slice(&RELEASE);
    store(&mut hidden, &rom::write(cart)?, cart.version);
    hide(artwork::draw(cart), &hidden).encode()
}

/// `after` in the picture of `file`.
pub fn rewrite(file: &[u8], before: &Cart, after: &Cart) -> Result<Vec<u8>, FormatError> {
    let mut picture = decode(file)?;
    let mut hidden = reveal(&picture);
    let rom = rom::rewrite(&hidden[..rom::SIZE], before, after)?;
    store(&mut hidden, &rom, after.version);
    if after.label != before.label {
        artwork::draw_label(&mut picture, after.label.as_ref());
    }
    hide(picture, &hidden).encode()
}

fn decode(file: &[u8]) -> Result<Rgba, FormatError> {
    let picture = Rgba::decode(file, |width, height| match (width as usize, height as usize) {
        (WIDTH, HEIGHT) => Ok(()),
        _ => Err(FormatError::WrongPngSize { width, height }),
    })?;
    // No known version sets the top two bits of its byte, so a picture that is opaque throughout was flattened.
    if picture.pixels.iter().all(|&[.., alpha]| alpha == u8::MAX) {
        return Err(FormatError::NoHiddenData);
    }
    Ok(picture)
}

fn store(hidden: &mut [u8], rom: &[u8], version: u8) {
    let hash = sha1_smol::Sha1::from(rom).digest().bytes();
    hidden[..rom::SIZE].copy_from_slice(rom);
    hidden[VERSION_AT] = version;
    hidden[HASH_AT..][..hash.len()].copy_from_slice(&hash);
}

fn reveal(picture: &Rgba) -> Vec<u8> {
    let byte = |pixel: &[u8; 4]| pixel.iter().zip(SHIFTS).map(|(channel, shift)| (channel & 3) << shift).sum::<u8>();
    picture.pixels.iter().map(byte).collect()
}

fn hide(mut picture: Rgba, hidden: &[u8]) -> Rgba {
    for (pixel, byte) in picture.pixels.iter_mut().zip(hidden) {
        for (channel, shift) in pixel.iter_mut().zip(SHIFTS) {
            *channel = *channel & !3 | byte >> shift & 3;
        }
    }
    picture
}

/// A black label is how a cart without one is drawn.
fn read_label(picture: &Rgba) -> Option<Label> {
    // Every cart is read at start-up, and most labels have few colours, so each is matched once.
    let mut matched = BTreeMap::new();
    let label = Label::from_fn(|x, y| {
        let [red, green, blue, _] = picture.pixels[(LABEL_TOP + y) * WIDTH + LABEL_LEFT + x];
        let rgb = [red & !3, green & !3, blue & !3];
        *matched
            .entry(u32::from_le_bytes([rgb[0], rgb[1], rgb[2], 0]))
            .or_insert_with(|| palette::nearest(rgb, palette::RGB.len()))
    });
    label.pixels().iter().any(|&colour| colour != 0).then_some(label)
}
