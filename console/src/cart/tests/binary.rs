use png::{BitDepth, ColorType};

use super::{noise, with_code};
use crate::cart::image::{self, Rgba};
use crate::cart::{Cart, Format, FormatError, Image, sheet};
use crate::hardware::address::ROM_END;

fn png_file(size: (u32, u32), colour: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.0, size.1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0xff, 0xff, 0xff, 0xff, 0x00, 0x4d][..]);
        encoder.set_trns(&[0][..]);
    }
    let mut writer = encoder.write_header().unwrap();
    if samples.is_empty() {
        writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
    } else {
        writer.write_image_data(samples).unwrap();
    }
    drop(writer);
    file
}

#[test]
fn each_pixel_hides_a_byte_and_a_trailer_follows() {
    let mut cart = with_code("cls()");
    cart.data[0] = 0b11_10_01_00;
    let picture = Rgba::decode(&cart.write(Format::Png).unwrap(), |_, _| Ok(())).unwrap();
    assert_eq!(picture.pixels[0].map(|channel| channel & 3), [2, 1, 0, 3]);
    let byte = |&[r, g, b, a]: &[u8; 4]| (a & 3) << 6 | (r & 3) << 4 | (g & 3) << 2 | b & 3;
    let trailer: Vec<_> = picture.pixels[0x8000..].iter().map(byte).collect();
    assert_eq!(trailer[..4], [43, 0, 2, 7]);
    assert_eq!(trailer[6..26], sha1_smol::Sha1::from(cart.write(Format::Rom).unwrap()).digest().bytes());
}

#[test]
fn a_renamed_picture_is_still_a_cart() {
    let cart = with_code("-- a title that is much too long for the cartridge\ncls()");
    assert_eq!(Cart::read("game.p8 (1).png", &cart.write(Format::Png).unwrap()), Ok(cart));
}

#[test]
fn a_short_rom_is_padded_and_a_tiny_one_is_code() {
    let tiny = Cart::read("a.p8.rom", b"cls()").unwrap();
    assert_eq!((&tiny.code[..], tiny.data[0]), (&b"cls()"[..], 0));
    let short = Cart::read("a.p8.rom", &[7; 0x3d01]).unwrap();
    assert_eq!((short.code.len(), short.data[0x3d00], short.data[ROM_END - 1]), (0, 7, 0));
    assert_eq!(Cart::read("a.p8.rom", &[0; 0x8001]), Err(FormatError::WrongRomSize(0x8001)));
}

#[test]
fn each_bad_picture_has_its_own_error() {
    let read = |file: &[u8]| Cart::read("a.p8.png", file).unwrap_err();
    let good = Cart::default().write(Format::Png).unwrap();
    for length in [4, 8, 20, good.len() / 2] {
        assert_eq!(read(&good[..length]), FormatError::Truncated);
    }
    let mut damaged = good.clone();
    damaged[17] ^= 1;
    assert!(matches!(read(&damaged), FormatError::CorruptPng(_)));
    assert_eq!(read(b"GIF89a"), FormatError::NotPng);

    let huge = png_file((1 << 30, 1 << 30), ColorType::Rgba, BitDepth::Eight, &[]);
    assert_eq!(read(&huge), FormatError::WrongPngSize { width: 1 << 30, height: 1 << 30 });
    assert!(matches!(sheet::decode_png(&huge), Err(FormatError::ImageTooLarge { .. })));
    let flattened = png_file((160, 205), ColorType::Grayscale, BitDepth::Eight, &[0; 160 * 205]);
    assert_eq!(read(&flattened), FormatError::NoHiddenData);
    let future = Cart { version: 44, ..Cart::default() }.write(Format::Png).unwrap();
    assert_eq!(read(&future), FormatError::FutureVersion(44));
}

#[test]
fn pictures_of_every_colour_type_are_fitted_to_the_palette() {
    let cases: [(_, _, &[u8], _, _); 5] = [
        (ColorType::Rgb, BitDepth::Eight, &[0xff, 0, 0x4d, 0, 0xe0, 0x30], [8, 11], 1),
        (ColorType::Rgba, BitDepth::Eight, &[0xff, 0, 0x4d, 0xff, 0xff, 0xff, 0xff, 0], [8, 0], 0),
        (ColorType::Indexed, BitDepth::One, &[0b0100_0000], [0, 8], 0),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 0xff, 0xff], [0, 7], 1),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0xc3, 0xff, 0xc3, 0], [6, 0], 1),
    ];
    for (colour, depth, samples, pixels, off_palette) in cases {
        let image = sheet::decode_png(&png_file((2, 1), colour, depth, samples)).unwrap();
        assert_eq!(image, Image { width: 2, height: 1, pixels: pixels.to_vec(), off_palette }, "{colour:?}");
    }
}

#[test]
fn pasting_is_clipped_to_the_sheet() {
    let image = Image { width: 2, height: 2, pixels: vec![1, 2, 3, 4], off_palette: 0 };
    let mut data = [0xff; ROM_END];
    for (x, y) in [(-1, -1), (127, 127), (i32::MIN, i32::MAX)] {
        sheet::paste(&image, &mut data, x, y);
    }
    let changed: Vec<_> = data.into_iter().enumerate().filter(|&(_, byte)| byte != 0xff).collect();
    assert_eq!(changed, [(0, 0xf4), (0x1fff, 0x1f)]);
}

/// `picture` in a palette: its own colours if there are few enough, and otherwise the first 256 and their nearest.
fn indexed(picture: &Rgba) -> Vec<u8> {
    let mut palette: Vec<[u8; 4]> = Vec::new();
    let mut indices = Vec::new();
    for pixel in &picture.pixels {
        if palette.len() < 256 && !palette.contains(pixel) {
            palette.push(*pixel);
        }
        let distance = |entry: &[u8; 4]| entry.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>();
        indices.push((0..palette.len()).min_by_key(|&index| distance(&palette[index])).unwrap() as u8);
    }
    let mut header = png::Info::with_size(160, 205);
    header.color_type = ColorType::Indexed;
    header.palette = Some(palette.iter().flat_map(|entry| entry[..3].to_vec()).collect());
    header.trns = Some(palette.iter().map(|entry| entry[3]).collect());
    image::encode(header, &indices).unwrap()
}

#[test]
fn a_picture_that_lost_colours_is_refused_and_one_that_kept_them_is_not() {
    let picture_of = |cart: &Cart| Rgba::decode(&cart.write(Format::Png).unwrap(), |_, _| Ok(())).unwrap();
    let without_hash = |mut picture: Rgba| {
        picture.pixels[0x8006..].fill([0; 4]);
        picture
    };
    let refusal = |file: &[u8]| Cart::read("a.p8.png", file).unwrap_err().to_string();

    let small = with_code("cls()");
    for picture in [picture_of(&small), without_hash(picture_of(&small))] {
        assert_eq!(Cart::read("a.p8.png", &indexed(&picture)), Ok(small.clone()));
    }
    let mut edited_without_new_hash = picture_of(&small);
    edited_without_new_hash.pixels[0][2] |= 1;
    assert_eq!(Cart::read("a.p8.png", &edited_without_new_hash.encode().unwrap()).unwrap().data[0], 1);

    let mut large = with_code(noise(4000));
    large.data.copy_from_slice(&noise(ROM_END));
    for picture in [picture_of(&large), without_hash(picture_of(&large))] {
        let reduced = indexed(&picture);
        assert!(refusal(&reduced).contains("256 colours"));
        let saved_again = Rgba::decode(&reduced, |_, _| Ok(())).unwrap().encode().unwrap();
        assert!(refusal(&saved_again).contains("256 colours"));
    }
    let mut brightened = picture_of(&large);
    for pixel in &mut brightened.pixels {
        pixel[0] = pixel[0].saturating_add(1);
    }
    assert!(refusal(&brightened.encode().unwrap()).contains("changed its colours"));
}
