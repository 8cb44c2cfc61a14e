//! `kart8 export`.

mod game;
mod page;
mod pico8;
mod program;
mod sound_args;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint, value_parser};
use kart8_console::assets::Assets;
use kart8_console::cart::{Cart, sheet};

use crate::platform::{disk, terminal};
use crate::project::map::{csv, grid, tiled};
use crate::project::overwrite::{self, OutputKind};
use crate::project::web_page::PageFormat;
use crate::project::{FileKind, Project, conversion, cstore, drafts, sound};
use game::GameArgs;
pub use pico8::Pico8Form;
use sound_args::SoundArgs;

const EXAMPLES: &str = "\
Examples:
  kart8 export game.p8 sheet.png               the sprite sheet
  kart8 export game.p8 label.png               the label
  kart8 export game.p8 level.json --rows 64    the whole map, for Tiled
  kart8 export game.p8 theme.wav --music 8     the music from pattern 8
  kart8 export game.p8 sfx%d.wav               every sfx that has notes
  kart8 export game.p8 game.html               one web page that plays the game
  kart8 export game.p8 game.zip                that page, ready for itch.io
  kart8 export game.p8 mygame --exe            one program that plays the game";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// A .p8, .p8.png or .p8.rom file
    pub cart: PathBuf,
    /// Sprites or the label (.png), the map (.csv, .json, .tmj, .map.png), sound (.wav), a cart, a web page (.html,
    /// .zip) or the program
    pub file: PathBuf,
    /// The picture is the label, as it is when its name ends in label.png
    #[arg(long, short)]
    pub label: bool,
    /// How many rows of the map; those after the first 32 are also sprites 128 to 255 [default: 32]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=grid::HEIGHT as i64))]
    pub rows: Option<u8>,
    /// Where to look for cstore data that the cart's file lacks [default: the platform's data folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,
    #[command(flatten)]
    pub sound: SoundArgs,
    #[command(flatten)]
    pub game: GameArgs,
}

/// What PICO-8's `-export` asks for.
#[derive(Debug)]
pub struct Pico8Export {
    pub args: ExportArgs,
    pub form: Pico8Form,
}

impl Pico8Export {
    pub fn write(self) -> Result<()> {
        let Self { args, form } = self;
        ensure!(args.game.runtime.is_none(), "--runtime needs `kart8 export`, and cannot be given with -export");
        form.write(&args.file.clone(), |file| export(&ExportArgs { file: file.to_owned(), ..args }))
    }
}

/// A file to be written.
struct Output {
    path: PathBuf,
    kind: OutputKind,
    contents: Vec<u8>,
}

/// Writes the part of a cart that the file's name asks for, as the running game sees it.
pub fn export(args: &ExportArgs) -> Result<()> {
    let file = &args.file;
    let open = || {
        let project = Project::open(&args.cart)?;
        cstore::warn_if_left_out(args.data_dir.as_deref(), &project.files);
        anyhow::Ok(project)
    };
    let page_format = PageFormat::of(file);
    if args.game.exe || page_format.is_some() {
        let names_part = args.label || args.rows.is_some() || args.sound.is_given();
        ensure!(!names_part, "--label, --rows, --sfx and --music cannot be used with a whole game");
        let project = open()?;
        return match page_format {
            Some(format) if !args.game.exe => page::export(&project, file, format, &args.game),
            _ => program::export(&project, file, &args.game),
        };
    }
    if let Some(option) = args.game.first_given() {
        bail!("{option} needs a whole game: a .html or .zip file, or --exe");
    }
    let kind = kind_asked_for(args)?;
    let project = open()?;
    let rows = args.rows.map_or(grid::OWN_ROWS, usize::from);

    let outputs = match kind {
        FileKind::Cart(format) => return conversion::convert(&project, file, format),
        FileKind::Sheet => Vec::from_iter(sheet_output(&project, &project.assets()?, file)?),
        FileKind::Label => {
            let label = project.cart.label.as_ref().with_context(|| format!("{} has no label", args.cart.display()))?;
            vec![Output::other(file, label.to_image().to_png()?)]
        }
        FileKind::MapPicture => vec![Output::other(file, grid::draw(project.assets()?.cart(), rows).to_png()?)],
        FileKind::MapCsv if rows <= grid::OWN_ROWS => vec![csv_output(&project.cart, rows, file)],
        FileKind::MapCsv => vec![csv_output(project.assets()?.cart(), rows, file)],
        FileKind::MapJson => tiled_outputs(&project, rows, file)?,
        FileKind::MapTmx => bail!("cannot write {}: name it .tmj, which Tiled opens too", file.display()),
        FileKind::Midi => bail!("cannot write {}: sound is exported as .wav", file.display()),
        FileKind::Sound => {
            let sounds = sound::render(&project.cart, file, args.sound.choice())?;
            sounds.into_iter().map(|(path, wav)| Output::other(&path, wav)).collect()
        }
    };
    let mut files = Vec::new();
    for Output { path, kind, contents } in outputs {
        overwrite::check(&path, kind, &project.files, &[])?;
        files.push((path, contents));
    }
    drafts::write_together(&files)?;

    if kind == FileKind::Sheet && file.to_string_lossy().to_ascii_lowercase().ends_with(".lua.png") {
        let file = file.display();
        terminal::say(&format!("warning: {file} is the sprite sheet, not a picture of the code as PICO-8 would make"));
    }
    Ok(())
}

fn kind_asked_for(args: &ExportArgs) -> Result<FileKind> {
    let kind = if args.label { Some(FileKind::of_label(&args.file)?) } else { FileKind::of(&args.file) };
    let file = args.file.display();
    let Some(kind) = kind else {
        bail!(
            "cannot write {file}: its name must end in .png, .csv, .json, .tmj, .wav, .html, .zip or as a cart's, or add --exe"
        );
    };
    let is_map = matches!(kind, FileKind::MapCsv | FileKind::MapJson | FileKind::MapTmx | FileKind::MapPicture);
    ensure!(is_map || args.rows.is_none(), "--rows needs a map file, which {file} is not");
    ensure!(kind == FileKind::Sound || !args.sound.is_given(), "--sfx and --music need a .wav file");
    Ok(kind)
}

/// `None` if `file` is a picture that the game imports and already is the whole sheet, so that it stays as it was saved.
fn sheet_output(project: &Project, assets: &Assets, file: &Path) -> Result<Option<Output>> {
    let image = sheet::to_image(&assets.cart().data[..]);
    let mut imported = assets.pictures().iter().map(|picture| project.folder().join(&picture.import.path));
    if imported.any(|picture| overwrite::is_same_file(&picture, file)) {
        let old = sheet::decode_png(&disk::read_file(file)?)?;
        if old.width == image.width && old.pixels == image.pixels {
            return Ok(None);
        }
    }
    Ok(Some(Output { path: file.to_owned(), kind: OutputKind::Sheet, contents: image.to_png()? }))
}

fn csv_output(cart: &Cart, rows: usize, file: &Path) -> Output {
    Output::other(file, csv::format(&grid::rows(cart, rows)).into_bytes())
}

/// The map, and the picture of its tiles without which Tiled shows nothing.
fn tiled_outputs(project: &Project, rows: usize, file: &Path) -> Result<Vec<Output>> {
    let assets = project.assets()?;
    let tileset = file.with_extension("tiles.png");
    let tileset_name = tileset.file_name().unwrap_or_default().to_string_lossy();
    let map = tiled::json::format(&grid::rows(assets.cart(), rows), &tileset_name);
    let mut outputs = vec![Output::other(file, map.into_bytes())];
    outputs.extend(sheet_output(project, &assets, &tileset)?);
    Ok(outputs)
}

impl Output {
    fn other(path: &Path, contents: Vec<u8>) -> Self {
        Self { path: path.to_owned(), kind: OutputKind::Other, contents }
    }
}
