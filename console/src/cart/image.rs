//! PNG files, as true colour or as palette indices.

use std::io::Cursor;

use png::{ColorType, DecodingError, EncodingError, Info, Transformations};

use super::{FormatError, check_size};
use crate::hardware::palette;

/// A picture in the console's colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Indices into [`palette::RGB`], row by row.
    pub pixels: Vec<u8>,
    /// How many pixels of the file had to take the nearest colour.
    pub off_palette: usize,
}

/// The greatest width and height of a picture that is imported.
pub const MAX_IMAGE_SIDE: u32 = 2048;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

impl Image {
    /// Fits a PNG of any colour type to the first `colours` of the palette. Transparent pixels become colour 0.
    pub fn from_png(file: &[u8], colours: usize) -> Result<Self, FormatError> {
        let rgba = Rgba::decode(file, |width, height| {
            if width.max(height) > MAX_IMAGE_SIDE { Err(FormatError::ImageTooLarge { width, height }) } else { Ok(()) }
        })?;
        let mut off_palette = 0;
        let mut pixels = Vec::with_capacity(rgba.pixels.len());
        for &[red, green, blue, alpha] in &rgba.pixels {
            let rgb = if is_transparent(alpha) { palette::RGB[0] } else { [red, green, blue] };
            let colour = palette::nearest(rgb, colours);
            if palette::RGB[usize::from(colour)] != rgb {
                off_palette += 1;
            }
            pixels.push(colour);
        }
        Ok(Self { width: rgba.width, height: rgba.height, pixels, off_palette })
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, FormatError> {
        let pixels = self.pixels.iter().copied().map(opaque).collect();
        Rgba { width: self.width, height: self.height, pixels }.encode()
    }

    /// The colour index at a position, if that is inside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> Option<u8> {
        if x >= self.width || y >= self.height {
            return None;
        }
        self.pixels.get(y * self.width + x).copied()
    }
}

pub(crate) struct Rgba {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Rgba {
    /// `check` sees the width and height before any memory is set aside for pixels.
    pub fn decode(file: &[u8], check: impl FnOnce(u32, u32) -> Result<(), FormatError>) -> Result<Self, FormatError> {
        check_size(file)?;
        if !is_png(file) {
            return Err(match file {
                [] => FormatError::Empty,
                _ if SIGNATURE.starts_with(file) => FormatError::Truncated,
                _ => FormatError::NotPng,
            });
        }
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let size = decoder.read_header_info().map_err(unreadable)?.size();
        check(size.0, size.1)?;

        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or(FormatError::TooLarge)?];
        let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
        if (frame.width, frame.height) != size {
            return Err(FormatError::CorruptPng("its first frame does not fill the picture".to_owned()));
        }
        let widen = |pixel: &[u8]| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[0], pixel[0], u8::MAX],
        };
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(widen).collect();
        Ok(Self { width: size.0 as usize, height: size.1 as usize, pixels })
    }

    pub fn encode(&self) -> Result<Vec<u8>, FormatError> {
        let mut header = Info::with_size(self.width as u32, self.height as u32);
        header.color_type = ColorType::Rgba;
        encode(header, self.pixels.as_flattened())
    }
}

pub(crate) fn encode(header: Info<'_>, samples: &[u8]) -> Result<Vec<u8>, FormatError> {
    let unwritable = |error: EncodingError| FormatError::CorruptPng(error.to_string());
    let mut file = Vec::new();
    let encoder = png::Encoder::with_info(&mut file, header).map_err(unwritable)?;
    let mut writer = encoder.write_header().map_err(unwritable)?;
    writer.write_image_data(samples).map_err(unwritable)?;
    writer.finish().map_err(unwritable)?;
    Ok(file)
}

pub(crate) fn is_transparent(alpha: u8) -> bool {
    alpha < 0x80
}

pub(super) fn is_png(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE)
}

pub(super) fn is_indexed(file: &[u8]) -> bool {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.read_header_info().is_ok_and(|header| header.color_type == ColorType::Indexed)
}

pub(crate) fn opaque(colour: u8) -> [u8; 4] {
    let [red, green, blue] = palette::RGB[usize::from(colour) % palette::RGB.len()];
    [red, green, blue, u8::MAX]
}

pub(crate) fn unreadable(error: DecodingError) -> FormatError {
    match error {
        // Reading from memory can only fail by running out.
        DecodingError::IoError(_) => FormatError::Truncated,
        other => FormatError::CorruptPng(other.to_string()),
    }
}
