//! In these tests `¦` marks the cursor.

mod answers;
mod broken;
mod renaming;
mod warnings;

use super::*;
use crate::{Machine, MemoryFiles, Options};

const HEADER: &str = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n";

/// The first file is the cart, and those in `tests` are its scripts.
fn analyse_files(files: &[(&str, &str)]) -> (Analysis, Cursor) {
    let mut memory = MemoryFiles::default();
    for (path, text) in files {
        memory = memory.with(path, text.replace('¦', ""));
    }
    let scripts: Vec<_> =
        files.iter().map(|(path, _)| path.to_string()).filter(|path| path.starts_with("tests/")).collect();
    let analysis = Analysis::with_scripts(&memory, files[0].0, &scripts, &["step"]);
    let marked = files.iter().find_map(|(path, text)| Some((*path, text.find('¦')?)));
    let (path, offset) = marked.unwrap_or((files[0].0, 0));
    let file = analysis.files().iter().position(|file| file.path == path).unwrap();
    (analysis, Cursor { file, offset })
}

fn analyse(code: &str) -> (Analysis, Cursor) {
    analyse_files(&[("game.lua", code)])
}

fn text_of(analysis: &Analysis, span: Span) -> &str {
    &analysis.files()[span.file].text[span.start..span.end]
}

fn apply(analysis: &Analysis, file: usize, edits: &[Edit]) -> String {
    let mut text = analysis.files()[file].text.clone();
    for edit in edits.iter().rev().filter(|edit| edit.span.file == file) {
        text.replace_range(edit.span.start..edit.span.end, &edit.text);
    }
    text
}

#[test]
fn the_built_ins_are_the_consoles_globals() {
    let mut machine = Machine::new(MemoryFiles::default().with("a.lua", "\n"), "a.lua", Options::default()).unwrap();
    let glyphs = library::GLYPHS.map(|glyph| crate::cart::p8scii::encode(&[glyph]));
    let mut known: Vec<_> =
        library::built_in_names().map(str::to_owned).chain(glyphs).chain(["_ENV".to_owned()]).collect();
    known.sort();
    assert_eq!(known, machine.names_in(&[]));
}
