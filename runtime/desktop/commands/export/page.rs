//! `kart8 export` to a web page.

use std::path::Path;

use anyhow::{Context, Result};
use kart8_console::cart::p8scii;

use super::game::{Game, GameArgs};
use crate::platform::{disk, terminal};
use crate::project::web_page::{PageFormat, WebPage};
use crate::project::{self, Project};

/// Names of carts that tell no game from another.
const COMMON_NAMES: [&str; 5] = ["game", "main", "cart", "index", "untitled"];

pub fn export(project: &Project, output: &Path, format: PageFormat, args: &GameArgs) -> Result<()> {
    let game = Game::gather(project, output, args)?;
    let title = title_of(project);
    let name = args.name.clone().unwrap_or_else(|| name_of(project));
    let page = WebPage {
        title: title.as_ref().unwrap_or(&name),
        label: project.cart.label.as_ref(),
        package: Some(&game.pack(&name, args.rewinding())?),
        rewinding: args.rewinding(),
    };
    let file = page.to_file(format)?;
    disk::write_atomically(output, &file).with_context(|| format!("cannot write {}", output.display()))?;

    game.describe(output)?;
    let saves = format!("its saves are kept under the name \"{name}\", as a later version's must be (see --name)\n");
    Ok(terminal::print(terminal::escape_controls(&saves).as_bytes())?)
}

/// The comment that opens the code, unless that is only a rule.
fn title_of(project: &Project) -> Option<String> {
    let title = p8scii::as_typed(project.cart.title().first()?);
    if title.contains(char::is_alphanumeric) { Some(title) } else { None }
}

/// It must differ between games and last from one version to the next. The page's own name does neither: on itch.io,
/// every game is an `index.html` on the same origin.
fn name_of(project: &Project) -> String {
    let file_name = project::title(&project.files.cart);
    if !COMMON_NAMES.contains(&file_name.to_lowercase().as_str()) {
        return file_name;
    }
    let title = title_of(project).unwrap_or_default();
    let words: Vec<_> = title.split_whitespace().filter(|word| !is_version(word)).collect();
    if !words.is_empty() {
        return words.join(" ");
    }
    let folder = project.files.disk().and_then(|disk| disk.folder().root().file_name());
    folder.map_or(file_name, |folder| folder.to_string_lossy().into_owned())
}

/// Such as `v2`, `1.0` or `(v1.2b)`. A bare `2` is a sequel.
fn is_version(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', '[', ']']);
    let number = word.trim_start_matches(['v', 'V']);
    number.starts_with(|character: char| character.is_ascii_digit()) && (number != word || number.contains('.'))
}
