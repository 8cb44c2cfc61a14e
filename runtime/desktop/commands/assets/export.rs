//! `kart8 export`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use kart8_console::cart::{Cart, Format, sheet};

use super::map::{self, Tiles};
use super::program;
use super::sound::{self, SoundArgs};
use super::{Kind, convert, read_cart, tiled_csv, tiled_json, write};
use crate::project::CartFiles;
use crate::project::overwrite::{self, OutputKind};

const EXAMPLES: &str = "\
Examples:
  kart8 export game.p8 sheet.png               the sprite sheet
  kart8 export game.p8 label.png               the label
  kart8 export game.p8 level.json --rows 64    the whole map, for Tiled
  kart8 export game.p8 theme.wav --music 8     the music from pattern 8
  kart8 export game.p8 sfx%d.wav               every sfx that has notes
  kart8 export game.p8 mygame --exe            one program that plays the game";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// A .p8, .p8.png or .p8.rom file
    pub cart: PathBuf,
    /// Sprites or the label (.png), the map (.csv, .json, .tmj, .map.png), sound (.wav), a cart, or the program
    pub file: PathBuf,
    /// The picture is the label, as it is when its name ends in label.png
    #[arg(long, short)]
    pub label: bool,
    /// How many rows of the map; those after the first 32 are also sprites 128 to 255 [default: 32]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=map::HEIGHT as i64))]
    pub rows: Option<u8>,
    /// Write a program that plays the cart, with the files and other carts that it names inside
    #[arg(long, conflicts_with_all = ["label", "rows", "sfx", "music"])]
    pub exe: bool,
    /// Pack this file too, for a cart that works out its name as it runs
    #[arg(long, value_name = "FILE", requires = "exe", num_args = 1..)]
    pub with: Vec<PathBuf>,
    #[command(flatten)]
    pub sound: SoundArgs,
}

/// Writes the part of a cart that the file's name asks for.
pub fn export(args: &ExportArgs) -> Result<()> {
    let file = &args.file;
    if args.exe {
        return program::export(&args.cart, file, &args.with);
    }
    let Some(kind) = Kind::of(file, args.label)? else {
        bail!(
            "cannot write {}: its name must end in .png, .csv, .json, .tmj, .wav or as a cart's, or add --exe",
            file.display()
        );
    };
    let is_map = matches!(kind, Kind::MapCsv | Kind::MapJson | Kind::MapPicture);
    ensure!(is_map || args.rows.is_none(), "--rows needs a map file, which {} is not", file.display());
    ensure!(kind == Kind::Sound || !args.sound.is_given(), "--sfx and --music need a .wav file");
    let output = match Format::of(&file.to_string_lossy()) {
        Some(format) => OutputKind::Cart(format),
        None if kind == Kind::Sheet => OutputKind::Sheet,
        None => OutputKind::Other,
    };
    overwrite::check(file, output, &CartFiles::on_disk(&args.cart)?, &[])?;

    let (cart, _) = read_cart(&args.cart)?;
    let tiles = || Tiles::of(&cart, args.rows.map_or(map::OWN_ROWS, usize::from));
    match kind {
        Kind::Cart => convert(&args.cart, file),
        Kind::Sheet => write_sheet(&cart, file),
        Kind::Label => {
            let label = cart.label.as_ref().with_context(|| format!("{} has no label", args.cart.display()))?;
            write(file, &label.to_image().to_png()?)
        }
        Kind::MapPicture => write(file, &tiles().draw(&sheet::to_image(&cart.data[..])).to_png()?),
        Kind::MapCsv => write(file, tiled_csv::format(&tiles()).as_bytes()),
        Kind::MapJson => {
            // Tiled shows nothing without a picture of the tiles.
            let tileset = file.with_extension("tiles.png");
            let tileset_name = tileset.file_name().unwrap_or_default().to_string_lossy();
            write(file, tiled_json::format(&tiles(), &tileset_name).as_bytes())?;
            write_sheet(&cart, &tileset)
        }
        Kind::Sound => sound::export(&cart, file, &args.sound),
    }
}

fn write_sheet(cart: &Cart, file: &Path) -> Result<()> {
    write(file, &sheet::to_image(&cart.data[..]).to_png()?)
}
