//! `kart8 new`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use kart8_console::cart::{self, Image, Label};
use kart8_console::hardware::palette;

use crate::platform::terminal;
use crate::project::{drafts, reference};

const TITLE_SCREEN: &[u8] = include_bytes!("template/tests/screens/title.png");
/// `cartdata` takes 64 characters at most, and a cartridge's picture has room for fewer.
const LONGEST_NAME: usize = 32;
/// A folder may well have its own already, and then keeps them.
const EDITOR_FILES: [(&str, &str); 3] = [
    (".vscode/settings.json", include_str!("template/vscode.json")),
    (".helix/languages.toml", include_str!("template/helix.toml")),
    (".nvim.lua", include_str!("template/nvim.lua")),
];

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  kart8 new mygame\n  kart8 run mygame --watch")]
pub struct NewArgs {
    /// The folder for the game, which is made if need be
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
}

/// Writes a small working game, whole or not at all, unless any of its files is there already.
pub fn new(args: &NewArgs) -> Result<()> {
    let folder = &args.folder;
    let files = project_files(&name_of(folder))?.into_iter().map(|(file, contents)| (folder.join(file), contents));
    let mut files: Vec<_> = files.collect();
    for (path, _) in &files {
        ensure!(path.symlink_metadata().is_err(), "{} exists already, so nothing was written", path.display());
    }
    for (file, contents) in EDITOR_FILES {
        let path = folder.join(file);
        if path.symlink_metadata().is_ok() {
            terminal::say(&format!("warning: {} exists already, and is left as it is", path.display()));
        } else {
            files.push((path, contents.into()));
        }
    }
    let mut made_folders = Vec::new();
    if let Err(error) = write_files(&files, &mut made_folders) {
        // None of these was there before.
        for (path, _) in &files {
            let _ = fs::remove_file(path);
        }
        for folder in made_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
        return Err(error.context("nothing was written"));
    }
    let shown = folder.display().to_string();
    let argument = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
    let advice = format!("Made a game in {shown}. Play it while you edit main.lua:\n  kart8 run {argument} --watch\n");
    Ok(terminal::print(terminal::escape_controls(&advice).as_bytes())?)
}

fn project_files(name: &str) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let id = format!("kart8_{}", name.replace(' ', "_"));
    let fill = |template: &str| template.replace("{{name}}", name).replace("{{id}}", &id).into_bytes();
    let title = Image::from_png(TITLE_SCREEN, palette::RGB.len())?;
    let label = Label::from_image(&title);
    let cart = cart::edit("game.p8", &fill(include_str!("template/game.p8")), |cart| cart.label = Some(label))?;
    Ok(vec![
        ("game.p8", cart),
        ("main.lua", fill(include_str!("template/main.lua"))),
        ("sprites.png", include_bytes!("template/sprites.png").into()),
        ("README.md", fill(include_str!("template/README.md"))),
        (".luarc.json", include_bytes!("template/luarc.json").into()),
        (".kart8/console.lua", reference::definitions().into()),
        (".kart8/test.lua", include_bytes!("template/test_definitions.lua").into()),
        ("tests/game.lua", include_bytes!("template/tests/game.lua").into()),
        ("tests/screens/title.png", TITLE_SCREEN.into()),
        ("tests/screens/.gitignore", include_bytes!("template/gitignore").into()),
    ])
}

/// The folder's name, in words of small letters and digits.
fn name_of(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words = name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words).join(" ").chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "game".to_owned() } else { name }
}

fn write_files(files: &[(PathBuf, Vec<u8>)], made_folders: &mut Vec<PathBuf>) -> Result<()> {
    for (path, _) in files {
        let folders: Vec<_> = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()).collect();
        for folder in folders.into_iter().rev() {
            if !folder.is_dir() {
                fs::create_dir(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
                made_folders.push(folder.to_owned());
            }
        }
    }
    drafts::write_together(files)
}
