//! Writing `.p8` and `.lua` files, whole or a section at a time.

use super::LAST_EARLY_VERSION;
use super::section::{Section, Table, heading};
use crate::cart::lines::{self, Line};
use crate::cart::{Cart, FormatError, Label, p8scii};

/// PICO-8 and its tools look for exactly this line.
const HEADER: &str = "pico-8 cartridge // http://www.pico-8.com";

pub fn write(cart: &Cart) -> Result<Vec<u8>, FormatError> {
    let mut file = format!("{HEADER}\nversion {}\n", cart.version).into_bytes();
    for section in Section::ALL {
        write_section(&mut file, cart, section, b"\n")?;
    }
    for section in &cart.meta {
        file.extend(format!("__{}__\n", section.name).as_bytes());
        file.extend(&section.text);
    }
    Ok(file)
}

pub fn write_code(code: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    write_lines(&mut file, &code_lines(code), b"\n");
    file
}

/// `file`, which holds `before`, with the sections replaced in which `after` differs.
pub fn rewrite(file: &[u8], before: &Cart, after: &Cart) -> Result<Vec<u8>, FormatError> {
    if lines::is_utf16(file) {
        return Err(FormatError::EditingUtf16);
    }
    let mut file = file.to_vec();
    for section in Section::ALL.into_iter().filter(|&section| differs(section, before, after)) {
        file = replace_section(&file, after, section)?;
    }
    Ok(file)
}

fn differs(section: Section, before: &Cart, after: &Cart) -> bool {
    let changed = |table: Table| before.data[table.addresses()] != after.data[table.addresses()];
    match section {
        Section::Code => before.code != after.code,
        Section::Label => before.label != after.label,
        // In an early cart these two overlap, so neither can be replaced alone.
        Section::Data(Table::Sheet | Table::Map) if before.version <= LAST_EARLY_VERSION => {
            changed(Table::Sheet) || changed(Table::Map)
        }
        Section::Data(table) => changed(table),
    }
}

/// Writes `section` where it first stood, or else before the first one that usually follows it.
fn replace_section(file: &[u8], cart: &Cart, section: Section) -> Result<Vec<u8>, FormatError> {
    let lines: Vec<Line> = lines::split(file).collect();
    let ending = lines.first().map(|line| line.ending).filter(|ending| !ending.is_empty()).unwrap_or(b"\n");
    let blocks: Vec<&[Line]> = lines.chunk_by(|_, line| heading(line.text).is_none()).collect();
    let kind = |block: &[Line]| heading(block[0].text).and_then(Section::named);
    let follows = |other| Section::ALL.iter().skip_while(|&&earlier| earlier != section).any(|&later| later == other);
    let place = (blocks.iter().position(|block| kind(block) == Some(section)))
        .or_else(|| blocks.iter().position(|block| kind(block).is_some_and(follows)))
        .unwrap_or(blocks.len());

    let keep = |output: &mut Vec<u8>, blocks: &[&[Line]]| {
        for block in blocks {
            let mut kept = *block;
            if kind(block) == Some(section) {
                // The blank line that often ends a file stays, unless it would join the code.
                let blank = block.iter().rev().take_while(|line| line.is_blank()).count();
                let is_safe = section != Section::Code && std::ptr::eq(*block, blocks[0]);
                kept = &block[block.len() - if is_safe { blank } else { 0 }..];
            }
            output.extend(kept.iter().flat_map(|line| line.text.iter().chain(line.ending)));
        }
    };
    let mut output = Vec::with_capacity(file.len());
    keep(&mut output, &blocks[..place]);
    if let Some(last) = lines.last().filter(|last| place == blocks.len() && last.ending.is_empty()) {
        output.extend(ending_after(last.text, ending));
    }
    let start = output.len();
    write_section(&mut output, cart, section, ending)?;
    if output.len() == start {
        write_heading(&mut output, section, ending);
    }
    keep(&mut output, &blocks[place..]);
    Ok(output)
}

/// Writes nothing for data that is as in a blank cart.
fn write_section(file: &mut Vec<u8>, cart: &Cart, section: Section, ending: &[u8]) -> Result<(), FormatError> {
    let lines = match section {
        Section::Code => code_lines(&cart.code),
        Section::Label => cart.label.as_ref().map(label_lines).unwrap_or_default(),
        Section::Data(table) => table_lines(cart, table),
    };
    if let Some(index) = lines.iter().position(|line| heading(line.as_bytes()).is_some()) {
        return Err(FormatError::CodeLooksLikeSection { line: index + 1 });
    }
    if !lines.is_empty() {
        write_heading(file, section, ending);
        write_lines(file, &lines, ending);
    }
    Ok(())
}

fn write_heading(file: &mut Vec<u8>, section: Section, ending: &[u8]) {
    write_lines(file, &[format!("__{}__", section.name())], ending);
}

fn write_lines(file: &mut Vec<u8>, lines: &[String], ending: &[u8]) {
    for line in lines {
        file.extend(line.as_bytes());
        file.extend(ending_after(line.as_bytes(), ending));
    }
}

/// A carriage return of the code's own must not be taken for half of a line ending.
fn ending_after<'a>(line: &[u8], usual: &'a [u8]) -> &'a [u8] {
    if line.ends_with(b"\r") { b"\r\n" } else { usual }
}

fn code_lines(code: &[u8]) -> Vec<String> {
    code.split(|&byte| byte == b'\n').map(p8scii::encode).collect()
}

fn label_lines(label: &Label) -> Vec<String> {
    let line = |row: &[u8]| row.iter().filter_map(|&colour| char::from_digit(colour.into(), 32)).collect();
    label.pixels().chunks(Label::SIDE).map(line).collect()
}

fn table_lines(cart: &Cart, table: Table) -> Vec<String> {
    let blank = Cart::default();
    let [rows, blank_rows] = [cart, &blank].map(|cart| cart.data[table.addresses()].chunks(table.row_size()));
    let used = rows.clone().zip(blank_rows).rposition(|(row, blank)| row != blank).map_or(0, |last| last + 1);
    rows.take(used).map(|row| table.format_row(row)).collect()
}
