//! Changing some pixels of an author's PNG, and keeping the others, its palette and its notes.

use std::collections::BTreeMap;
use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Info};

use crate::cart::image::{self, Rgba, is_transparent, opaque, unreadable};
use crate::cart::{FormatError, check_size};

/// Colours by x and y.
pub type Pixels = BTreeMap<(usize, usize), u8>;

const PALETTE_SIZE: usize = 256;

pub fn is_animated(file: &[u8]) -> bool {
    Decoder::new(Cursor::new(file)).read_info().is_ok_and(|reader| reader.info().animation_control.is_some())
}

/// `file` is a picture that has been imported, and `pixels` lie within it. An indexed picture stays indexed if its
/// palette has room, and any other becomes 8-bit RGBA. Colour 0 is transparent if some pixel is so already.
pub fn repaint(file: &[u8], pixels: &Pixels) -> Result<Vec<u8>, FormatError> {
    let mut picture = Rgba::decode(file, |_, _| Ok(()))?;
    let transparent = picture.pixels.iter().copied().find(|&[.., alpha]| is_transparent(alpha));
    let mut changes = Vec::new();
    for (&(x, y), &colour) in pixels {
        let rgba = match transparent {
            Some(transparent) if colour == 0 => transparent,
            _ => opaque(colour),
        };
        changes.push((y * picture.width + x, rgba));
    }

    let (original, samples) = decode_as_stored(file)?;
    let mut header = copy_notes(&original);
    let repainted = if let Some(Indexed { palette, indices }) = Indexed::repainted(&original, &samples, &changes) {
        header.color_type = ColorType::Indexed;
        header.palette = Some(palette.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect());
        if original.trns.is_some() {
            header.trns = Some(palette.iter().map(|&[.., alpha]| alpha).collect());
        }
        image::encode(header, &indices)?
    } else {
        for (position, rgba) in changes {
            picture.pixels[position] = rgba;
        }
        header.color_type = ColorType::Rgba;
        image::encode(header, picture.pixels.as_flattened())?
    };
    check_size(&repainted)?;
    Ok(repainted)
}

fn decode_as_stored(file: &[u8]) -> Result<(Info<'static>, Vec<u8>), FormatError> {
    let mut reader = Decoder::new(Cursor::new(file)).read_info().map_err(unreadable)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(FormatError::TooLarge)?];
    reader.next_frame(&mut samples).map_err(unreadable)?;
    // Notes may follow the pixels. Damage there does not keep a game from importing the picture, nor this from going on.
    let _ = reader.finish();
    Ok((reader.info().clone(), samples))
}

/// A header with all of `original` that does not depend on how the pixels are stored.
fn copy_notes(original: &Info<'static>) -> Info<'static> {
    let mut header = Info::with_size(original.width, original.height);
    header.bit_depth = BitDepth::Eight;
    header.pixel_dims = original.pixel_dims;
    header.srgb = original.srgb;
    header.source_gamma = original.gama_chunk;
    header.source_chromaticities = original.chrm_chunk;
    if !matches!(original.color_type, ColorType::Grayscale | ColorType::GrayscaleAlpha) {
        header.icc_profile = original.icc_profile.clone();
    }
    header.exif_metadata = original.exif_metadata.clone();
    header.uncompressed_latin1_text = original.uncompressed_latin1_text.clone();
    header.compressed_latin1_text = original.compressed_latin1_text.clone();
    header.utf8_text = original.utf8_text.clone();
    header
}

struct Indexed {
    palette: Vec<[u8; 4]>,
    /// A byte for each pixel.
    indices: Vec<u8>,
}

impl Indexed {
    /// `None` if the picture is not indexed, or its palette cannot take the new colours.
    fn repainted(header: &Info, samples: &[u8], changes: &[(usize, [u8; 4])]) -> Option<Self> {
        let mut picture = Self::unpack(header, samples)?;
        for &(position, rgba) in changes {
            if !picture.palette.contains(&rgba) {
                picture.palette.push(rgba);
            }
            picture.indices[position] = picture.palette.iter().position(|&entry| entry == rgba)? as u8;
        }
        (picture.palette.len() <= PALETTE_SIZE).then_some(picture)
    }

    fn unpack(header: &Info, samples: &[u8]) -> Option<Self> {
        if header.color_type != ColorType::Indexed {
            return None;
        }
        let alphas = header.trns.as_deref().unwrap_or_default();
        let mut palette = Vec::new();
        for (index, &[red, green, blue]) in header.palette.as_deref()?.as_chunks().0.iter().enumerate() {
            palette.push([red, green, blue, alphas.get(index).copied().unwrap_or(u8::MAX)]);
        }
        let depth = header.bit_depth as usize;
        let row_bits = header.width as usize * depth;
        let mut indices = Vec::new();
        for row in samples.chunks(row_bits.div_ceil(8)) {
            for bit in (0..row_bits).step_by(depth) {
                indices.push(row[bit / 8] << (bit % 8) >> (8 - depth));
            }
        }
        Some(Self { palette, indices })
    }
}
