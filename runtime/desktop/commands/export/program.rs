//! `kart8 export --exe`.

use std::env::consts::ARCH;
use std::io::Cursor;
use std::path::Path;
use std::{env, fmt, fs, io};

use anyhow::{Context, Result, ensure};
use kart8_console::cart::Format;
use kart8_player::package::Package;

use super::game::{Game, GameArgs};
use crate::platform::{disk, terminal};
use crate::project::game_mark::Marks;
use crate::project::{FileKind, Project};

/// What other systems' programs, and PICO-8's exports, are named.
const FOREIGN_EXTENSIONS: [&str; 10] = ["exe", "app", "dmg", "apk", "bin", "zip", "html", "htm", "js", "wasm"];
/// Even a debug build of kart8 is smaller.
const MAX_RUNTIME_SIZE: u64 = 1 << 30;

/// Writes a program that plays the cart.
pub fn export(project: &Project, output: &Path, args: &GameArgs) -> Result<()> {
    let mut program = match &args.runtime {
        Some(path) => read_runtime(path).with_context(|| format!("cannot pack a game into {}", path.display()))?,
        None => read_runtime(&env::current_exe()?).context("cannot read kart8's own program")?,
    };
    let system = System::of(&program);
    let lacks_extension = system == System::Windows && extension_of(output) != "exe";
    let output = if lacks_extension { output.with_added_extension("exe") } else { output.to_owned() };
    let cannot_write = || format!("cannot write {}", output.display());
    ensure!(!output.is_dir(), "{}: it is a folder", cannot_write());
    ensure!(Format::of(&output.to_string_lossy()).is_none(), "{}: that is a name for a cart", cannot_write());

    let game = Game::gather(project, &output, args)?;
    let file_name = output.file_name().with_context(cannot_write)?.to_string_lossy();
    let name = args.name.as_deref().unwrap_or(file_name.trim_end_matches(".exe"));
    program.extend(game.pack(name, args.rewinding())?);
    disk::write_atomically(&output, &program).with_context(cannot_write)?;
    make_executable(&output).with_context(cannot_write)?;

    if system != System::Windows && has_misleading_name(&output) {
        let processor = if args.runtime.is_some() { String::new() } else { format!(" for {ARCH}") };
        terminal::say(&format!(
            "warning: {} is a {system} program{processor}, whatever its name says: --runtime makes one for another \
             kind of computer, and a page needs no --exe",
            output.display()
        ));
    }
    game.describe(&output)
}

/// A kart8, marked as carrying a game.
fn read_runtime(path: &Path) -> Result<Vec<u8>> {
    const OTHER: &str = "it is not a kart8 program of this version";
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file() && metadata.len() <= MAX_RUNTIME_SIZE, OTHER);
    let mut program = fs::read(path)?;
    let marks = Marks::find(&program).context(OTHER)?;
    let is_plain = !marks.are_set(&program) && matches!(Package::at_end_of(&mut Cursor::new(&program)), Ok(None));
    ensure!(is_plain, "it carries a game already");
    // macOS kills a program whose signed part has changed.
    if System::of(&program) != System::MacOs {
        marks.set(&mut program);
    }
    Ok(program)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum System {
    Linux,
    MacOs,
    Windows,
}

impl System {
    fn of(program: &[u8]) -> Self {
        match program {
            [b'M', b'Z', ..] => Self::Windows,
            [0x7f, b'E', b'L', b'F', ..] => Self::Linux,
            _ => Self::MacOs,
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Linux => "Linux",
            Self::MacOs => "macOS",
            Self::Windows => "Windows",
        })
    }
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn has_misleading_name(program: &Path) -> bool {
    FOREIGN_EXTENSIONS.contains(&extension_of(program).as_str()) || FileKind::of(program).is_some()
}

/// Whoever may read it may run it.
#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let metadata = fs::metadata(path)?;
    let mode = metadata.permissions().mode();
    if metadata.is_file() {
        fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
    } else {
        Ok(())
    }
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
