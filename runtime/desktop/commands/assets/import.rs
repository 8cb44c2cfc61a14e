//! `kart8 import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use kart8_console::cart::{self, Cart, Image, Label, sheet};
use kart8_console::hardware::palette;

use super::{Kind, read, read_cart, tiled_csv, tiled_json, warn, write};

const EXAMPLES: &str = "\
Examples:
  kart8 import game.p8 sheet.png               the sprite sheet
  kart8 import game.p8 hero.png -x 8 -y 16     a part of it
  kart8 import game.p8 title.png --label       the label
  kart8 import game.p8 level.json              the map, from Tiled";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct ImportArgs {
    /// The cart to change
    pub cart: PathBuf,
    /// Sprites or a label (.png), or a Tiled map (.csv, .json, .tmj)
    pub file: PathBuf,
    /// The picture is the label, as it is when its name ends in label.png
    #[arg(long, short)]
    pub label: bool,
    /// Where the left edge goes: in pixels for sprites, in tiles for a map
    #[arg(short, long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(..128))]
    pub x: u8,
    /// Where the top edge goes
    #[arg(short, long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(..128))]
    pub y: u8,
}

/// Puts a picture or a map into a cart, and leaves the rest of its file as it was.
pub fn import(args: &ImportArgs) -> Result<()> {
    let (mut changed, file) = read_cart(&args.cart)?;
    let context = || format!("cannot import {} into {}", args.file.display(), args.cart.display());
    apply(args, &read(&args.file)?, &mut changed).with_context(context)?;
    let edited = cart::edit(&args.cart.to_string_lossy(), &file, |cart| *cart = changed).with_context(context)?;
    if edited == file { Ok(()) } else { write(&args.cart, &edited) }
}

fn apply(args: &ImportArgs, contents: &[u8], cart: &mut Cart) -> Result<()> {
    let (x, y) = (args.x.into(), args.y.into());
    match Kind::of(&args.file, args.label)? {
        Some(Kind::Sheet) => {
            let image = sheet::decode_png(contents)?;
            warn_of_colours(&image, &args.file);
            if x + image.width > sheet::SIDE || y + image.height > sheet::SIDE {
                let (name, Image { width, height, .. }) = (args.file.display(), &image);
                warn(&format!("{name} is {width}x{height}, and what lies beyond the 128x128 sheet is left out"));
            }
            sheet::paste(&image, &mut cart.data[..], args.x.into(), args.y.into());
        }
        Some(Kind::Label) => {
            ensure!((x, y) == (0, 0), "a label is replaced whole, so -x and -y do not apply");
            let image = Image::from_png(contents, palette::RGB.len())?;
            cart.label = Some(shrink_to_label(&image)?);
            warn_of_colours(&image, &args.file);
        }
        Some(Kind::MapCsv) => tiled_csv::parse(contents)?.paste(cart, x, y)?,
        Some(Kind::MapJson) => tiled_json::parse(contents)?.paste(cart, x, y)?,
        Some(Kind::Cart) => bail!("it is a cart: export its sprites or map first"),
        Some(Kind::MapPicture) => bail!("a picture of a map cannot be turned back into tiles: use .csv or .json"),
        Some(Kind::Sound) | None => bail!("only .png pictures and .csv, .json or .tmj maps can be imported"),
    }
    Ok(())
}

/// Screenshots are usually enlarged.
fn shrink_to_label(image: &Image) -> Result<Label> {
    let Image { width, height, .. } = *image;
    ensure!(
        width == height && width.is_multiple_of(Label::SIDE),
        "the picture is {width}x{height}, and a label is 128x128 or a whole multiple of that"
    );
    let scale = width / Label::SIDE;
    Ok(Label::from_fn(|x, y| image.pixel(x * scale + scale / 2, y * scale + scale / 2).unwrap_or(0)))
}

fn warn_of_colours(image: &Image, file: &Path) {
    let file = file.display();
    match image.off_palette {
        0 => {}
        1 => warn(&format!("1 pixel of {file} is outside the palette, and takes the nearest colour")),
        count => warn(&format!("{count} pixels of {file} are outside the palette, and take the nearest colour")),
    }
}
