//! `.p8.png`: a ROM hidden in the lowest two bits of each channel of a picture.

use std::collections::{BTreeMap, BTreeSet};

use super::cartridge::{self, HEIGHT, LABEL_LEFT, LABEL_TOP, WIDTH};
use super::image::{self, Rgba};
use super::{Cart, FormatError, Label, check_version, compression, rom};
use crate::hardware::address::ROM_END;
use crate::hardware::palette;

/// After the ROM come the cart version, five bytes that name the release which saved it, and the ROM's SHA-1.
const VERSION_AT: usize = rom::SIZE;
const RELEASE_AT: usize = VERSION_AT + 1;
const HASH_AT: usize = RELEASE_AT + RELEASE.len();
const HASH_SIZE: usize = 20;
const RELEASE: [u8; 5] = [0, 2, 7, b'l', 0];
/// Where the two bits of red, green, blue and alpha belong in a byte.
const SHIFTS: [u8; 4] = [4, 2, 0, 6];

pub fn read(file: &[u8]) -> Result<Cart, FormatError> {
    let picture = decode(file)?;
    let hidden = reveal(&picture);
    check_intact(file, &picture, &hidden)?;
    let version = check_version(hidden[VERSION_AT].into())?;
    Ok(Cart { version, label: read_label(&picture), ..rom::read(&hidden[..rom::SIZE])? })
}

pub fn write(cart: &Cart) -> Result<Vec<u8>, FormatError> {
    let mut hidden = vec![0; WIDTH * HEIGHT];
    hidden[RELEASE_AT..HASH_AT].copy_from_slice(&RELEASE);
    store(&mut hidden, &rom::write(cart)?, cart.version);
    hide(cartridge::draw(cart), &hidden).encode()
}

/// `after` in the picture of `file`.
pub fn rewrite(file: &[u8], before: &Cart, after: &Cart) -> Result<Vec<u8>, FormatError> {
    let mut picture = decode(file)?;
    let mut hidden = reveal(&picture);
    let rom = rom::rewrite(&hidden[..rom::SIZE], before, after)?;
    store(&mut hidden, &rom, after.version);
    if after.label != before.label {
        cartridge::draw_label(&mut picture, after.label.as_ref());
    }
    hide(picture, &hidden).encode()
}

fn decode(file: &[u8]) -> Result<Rgba, FormatError> {
    Rgba::decode(file, |width, height| match (width as usize, height as usize) {
        (WIDTH, HEIGHT) => Ok(()),
        _ => Err(FormatError::WrongPngSize { width, height }),
    })
}

/// Refuses a picture whose colours a program has changed.
///
/// A wrong hash alone proves nothing: old carts have none, and a program that edits a cart need not renew it. Nor do
/// few colours or a palette: a small cart has fewer than 256, and a lossless optimiser then gives it a palette.
fn check_intact(file: &[u8], picture: &Rgba, hidden: &[u8]) -> Result<(), FormatError> {
    const PALETTE_SIZE: usize = 256;
    const ADVICE: &str = "which destroys the cart that is hidden in it (use the original file)";

    let is_indexed = image::is_indexed(file);
    // No known version sets the top two bits of its byte, so a picture that is opaque throughout was flattened.
    let is_opaque = picture.pixels.iter().all(|&[.., alpha]| alpha == u8::MAX);
    if is_opaque && !is_indexed {
        return Err(FormatError::NoHiddenData);
    }
    let stored_hash = &hidden[HASH_AT..][..HASH_SIZE];
    let has_hash = stored_hash != [0; HASH_SIZE];
    let is_garbled = !compression::is_well_formed(&hidden[ROM_END..rom::SIZE]);
    if !(is_indexed || is_garbled) || stored_hash == hash(&hidden[..rom::SIZE]) {
        return Ok(());
    }
    let colours = picture.pixels.iter().collect::<BTreeSet<_>>().len();
    if colours <= PALETTE_SIZE && (is_garbled || has_hash || colours == PALETTE_SIZE) {
        return Err(FormatError::CorruptPng(format!("an optimiser has reduced it to 256 colours or fewer, {ADVICE}")));
    }
    if has_hash {
        return Err(FormatError::CorruptPng(format!("a program has changed its colours, {ADVICE}")));
    }
    Ok(())
}

fn hash(rom: &[u8]) -> [u8; HASH_SIZE] {
    sha1_smol::Sha1::from(rom).digest().bytes()
}

fn store(hidden: &mut [u8], rom: &[u8], version: u8) {
    hidden[..rom::SIZE].copy_from_slice(rom);
    hidden[VERSION_AT] = version;
    hidden[HASH_AT..][..HASH_SIZE].copy_from_slice(&hash(rom));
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
