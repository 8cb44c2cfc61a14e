//! `kart8 import`.

mod sound;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use kart8_console::assets::Assets;
use kart8_console::cart::{Cart, Image, Label, sheet};
use kart8_console::hardware::address::{MAP, SHEET};
use kart8_console::hardware::palette;

use self::sound::SoundChoice;
use crate::platform::{disk, terminal};
use crate::project::map::grid::Cells;
use crate::project::map::{csv, tiled};
use crate::project::{FileKind, Project, drafts, overwrite};

const EXAMPLES: &str = "\
Examples:
  kart8 import game.p8 sheet.png               the sprite sheet
  kart8 import game.p8 hero.png -x 8 -y 16     a part of it
  kart8 import game.p8 title.png --label       the label
  kart8 import game.p8 level.tmx               the map, from Tiled
  kart8 import game.p8 tune.mid                music, into free patterns and sfx
  kart8 import game.p8 other.p8 --sfx 3,8-11   sound effects of another cart
  kart8 import game.p8 other.p8 --music 16     its tune that starts at pattern 16";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct ImportArgs {
    /// The cart to change
    pub cart: PathBuf,
    /// Sprites or a label (.png), a Tiled map (.tmx, .tmj, .json, .csv), a tune (.mid), or a cart to take sound from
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
    #[command(flatten)]
    pub sound: SoundChoice,
}

/// Puts a picture, a map or sound where the game reads it from, and leaves all else as it was.
pub fn import(args: &ImportArgs) -> Result<()> {
    let project = Project::open(&args.cart)?;
    let context = || format!("cannot import {} into {}", args.file.display(), args.cart.display());
    ensure!(
        project.files.disk().is_some(),
        "{}: it is a bundled cart or in a zip; convert it to a file first",
        context()
    );
    let contents = disk::read_file(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    let kind = if args.label { Some(FileKind::of_label(&args.file)?) } else { FileKind::of(&args.file) };

    let (assets, unknown_pictures) = match project.assets() {
        Ok(assets) => (assets, None),
        Err(cause) => (Assets::read(&project.files, &project.files.cart, &[])?, Some(cause)),
    };
    let mut cart = assets.cart().clone();
    let mut report = String::new();
    match kind {
        _ if args.sound.is_given() || kind == Some(FileKind::Midi) => {
            import_sound(args, kind, &contents, &project, &mut cart).map(|told| report = told)
        }
        Some(FileKind::Sheet) => import_sprites(args, &contents, &mut cart),
        Some(FileKind::Label) => import_label(args, &contents, &mut cart),
        Some(FileKind::MapCsv) => import_map(args, &mut cart, |cells| csv::read(&contents, cells)),
        Some(FileKind::MapJson | FileKind::MapTmx) => {
            let imports = assets.pictures().iter().map(|picture| &picture.import);
            let pictures: Vec<_> = imports.map(|import| (project.folder().join(&import.path), import.corner)).collect();
            import_map(args, &mut cart, |cells| tiled::read(&args.file, &contents, &pictures, cells))
        }
        Some(FileKind::Cart(_)) => {
            Err(anyhow!("it is a cart: choose its --sfx or --music, or export its sprites or map first"))
        }
        Some(FileKind::MapPicture) => {
            Err(anyhow!("a picture of a map cannot be turned back into tiles: use .tmj or .csv"))
        }
        _ => Err(anyhow!("only .png pictures, .tmx, .tmj, .json or .csv maps and .mid tunes can be imported")),
    }
    .with_context(context)?;
    // Code that does not compile matters only if a picture that it imports could hide this change.
    if let Some(cause) = unknown_pictures
        && (kind == Some(FileKind::Sheet) || cart.data[SHEET..MAP] != project.cart.data[SHEET..MAP])
    {
        return Err(cause);
    }
    save(&project, &assets, cart, &args.file).with_context(context)?;
    Ok(terminal::print(report.as_bytes())?)
}

/// Returns a report of what went where.
fn import_sound(
    args: &ImportArgs,
    kind: Option<FileKind>,
    contents: &[u8],
    project: &Project,
    cart: &mut Cart,
) -> Result<String> {
    ensure!(
        !args.label && args.x == 0 && args.y == 0,
        "sound goes into free slots, so --label, -x and -y do not apply"
    );
    // Code that cannot be read whole may still name some sfx.
    let code = project.source().map_or_else(|_| project.cart.code.clone(), |source| source.text().to_vec());
    if kind == Some(FileKind::Midi) {
        ensure!(!args.sound.is_given(), "--sfx and --music choose from a cart, and a MIDI file is imported whole");
        return sound::import_midi(contents, &code, cart);
    }
    ensure!(matches!(kind, Some(FileKind::Cart(_) | FileKind::Sheet)), "--sfx and --music need a cart to copy from");
    let source = Cart::read(&args.file.to_string_lossy(), contents)?;
    sound::import_from_cart(&source, &args.sound, &code, cart)
}

/// Writes what differs in `cart` to the cart's file and to the pictures that the game imports.
fn save(project: &Project, assets: &Assets, cart: Cart, input: &Path) -> Result<()> {
    let mut files = Vec::new();
    let mut report = String::new();
    for changed in assets.edit(|old| *old = cart)? {
        let path = project.folder().join(&changed.path);
        ensure!(!overwrite::is_same_file(&path, input), "that would change {} itself: import a copy", path.display());
        match assets.pictures().iter().filter(|picture| picture.import.path == changed.path).count() {
            0 => {}
            1 => report += &format!("Changed {}, which the game imports\n", path.display()),
            places => report += &format!("Changed {}, which the game imports at {places} places\n", path.display()),
        }
        files.push((path, changed.contents));
    }
    drafts::write_together(&files)?;
    Ok(terminal::print(terminal::escape_controls(&report).as_bytes())?)
}

fn import_sprites(args: &ImportArgs, contents: &[u8], cart: &mut Cart) -> Result<()> {
    let image = sheet::decode_png(contents)?;
    warn_of_colours(&image, &args.file);
    let Image { width, height, .. } = image;
    if usize::from(args.x) + width > sheet::SIDE || usize::from(args.y) + height > sheet::SIDE {
        let name = args.file.display();
        terminal::say(&format!(
            "warning: {name} is {width}x{height}, and what lies beyond the 128x128 sheet is left out"
        ));
    }
    sheet::paste(&image, &mut cart.data[..], args.x.into(), args.y.into());
    Ok(())
}

fn import_label(args: &ImportArgs, contents: &[u8], cart: &mut Cart) -> Result<()> {
    ensure!(args.x == 0 && args.y == 0, "a label is replaced whole, so -x and -y do not apply");
    let image = Image::from_png(contents, palette::RGB.len())?;
    cart.label = Some(shrink_to_label(&image)?);
    warn_of_colours(&image, &args.file);
    Ok(())
}

fn import_map(args: &ImportArgs, cart: &mut Cart, read: impl FnOnce(&mut Cells) -> Result<()>) -> Result<()> {
    let mut cells = Cells::at(args.x, args.y);
    read(&mut cells)?;
    cells.paste(cart)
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
        1 => terminal::say(&format!("warning: 1 pixel of {file} is outside the palette, and takes the nearest colour")),
        count => terminal::say(&format!(
            "warning: {count} pixels of {file} are outside the palette, and take the nearest colour"
        )),
    }
}
