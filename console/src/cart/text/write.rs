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
        write_section(&mut file, section, &section_lines(cart, section), b"\n")?;
    }
    for section in &cart.meta {
        file.extend(format!("__{}__\n", section.name).as_bytes());
        file.extend(&section.text);
    }
    Ok(file)
}

/// A `.lua` file.
pub fn write_code(code: &str) -> Vec<u8> {
    let mut file = Vec::new();
    write_lines(&mut file, &code_lines(code), b"\n");
    file
}

/// `file`, which holds `before`, with the rows or else the sections replaced in which `after` differs.
pub fn rewrite(file: &[u8], before: &Cart, after: &Cart) -> Result<Vec<u8>, FormatError> {
    let mut file = file.to_vec();
    for section in Section::ALL.into_iter().filter(|&section| differs(section, before, after)) {
        file = match replace_rows(&file, section, before, after) {
            Some(edited) => edited,
            None => replace_section(&file, section, &section_lines(after, section))?,
        };
    }
    Ok(file)
}

/// `file` with `code` as its `__lua__` section.
pub fn rewrite_code(file: &[u8], code: &str) -> Result<Vec<u8>, FormatError> {
    replace_section(file, Section::Code, &code_lines(code))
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

/// Changes only the digits that differ, and adds the rows that are missing. `None` unless `section` is a table that
/// stands exactly once and by itself.
fn replace_rows(file: &[u8], section: Section, before: &Cart, after: &Cart) -> Option<Vec<u8>> {
    let Section::Data(table) = section else { return None };
    if lines::is_utf16(file) || before.version <= LAST_EARLY_VERSION && matches!(table, Table::Sheet | Table::Map) {
        return None;
    }
    let lines: Vec<Line> = lines::split(file).collect();
    let mut headings = (0..lines.len()).filter(|&index| section_of(&lines[index..]) == Some(section));
    let (Some(opening), None) = (headings.next(), headings.next()) else { return None };
    let body = lines[opening + 1..].split(|line| heading(line.text).is_some()).next()?;
    let rows_end = opening + 1 + body.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);

    let old_rows = before.data[table.addresses()].chunks(table.row_size());
    let mut rows = old_rows.zip(after.data[table.addresses()].chunks(table.row_size()));
    let mut output = Vec::with_capacity(file.len());
    copy_lines(&mut output, &lines[..=opening]);
    for line in &lines[opening + 1..rows_end] {
        let row = if line.is_blank() { None } else { rows.next() };
        match row {
            Some((old, new)) if old != new => output.extend(respell(line.text, table.format_row(new))),
            _ => output.extend(line.text),
        }
        output.extend(line.ending);
    }

    let missing: Vec<_> = rows.collect();
    if let Some(last) = missing.iter().rposition(|(old, new)| old != new) {
        let ending = usual_ending(&lines);
        if lines[rows_end - 1].ending.is_empty() {
            output.extend(ending);
        }
        let added: Vec<_> = missing[..=last].iter().map(|(_, new)| table.format_row(new)).collect();
        write_lines(&mut output, &added, ending);
    }
    copy_lines(&mut output, &lines[rows_end..]);
    Some(output)
}

/// `row` with the spaces around `line`, and with its capitals where the two agree.
fn respell(line: &[u8], row: String) -> Vec<u8> {
    let start = line.len() - line.trim_ascii_start().len();
    let old = line.trim_ascii();
    let mut row = row.into_bytes();
    for (digit, old_digit) in row.iter_mut().zip(old) {
        if digit.eq_ignore_ascii_case(old_digit) {
            *digit = *old_digit;
        }
    }
    [&line[..start], &row, &line[start + old.len()..]].concat()
}

fn usual_ending<'a>(lines: &[Line<'a>]) -> &'a [u8] {
    match lines.first() {
        Some(first) if !first.ending.is_empty() => first.ending,
        _ => b"\n",
    }
}

/// Writes `section` where it first stood, or else before the first one that usually follows it.
fn replace_section(file: &[u8], section: Section, body: &[String]) -> Result<Vec<u8>, FormatError> {
    if lines::is_utf16(file) {
        return Err(FormatError::EditingUtf16);
    }
    let lines: Vec<Line> = lines::split(file).collect();
    let ending = usual_ending(&lines);
    let blocks: Vec<&[Line]> = lines.chunk_by(|_, line| heading(line.text).is_none()).collect();
    let (before, after) = blocks.split_at(place_of(section, &blocks));

    let mut output = Vec::with_capacity(file.len());
    for block in before {
        copy_lines(&mut output, block);
    }
    if after.is_empty()
        && let Some(last) = lines.last()
        && last.ending.is_empty()
    {
        output.extend(ending_after(last.text, ending));
    }
    if body.is_empty() {
        write_heading(&mut output, section, ending);
    } else {
        write_section(&mut output, section, body, ending)?;
    }
    for (index, block) in after.iter().enumerate() {
        if section_of(block) != Some(section) {
            copy_lines(&mut output, block);
        } else if index == 0 && section != Section::Code {
            // The blank line that often ends a file stays, unless it would join the code.
            let blank = block.iter().rev().take_while(|line| line.is_blank()).count();
            copy_lines(&mut output, &block[block.len() - blank..]);
        }
    }
    Ok(output)
}

/// The index of the block that `section` replaces or goes before.
fn place_of(section: Section, blocks: &[&[Line]]) -> usize {
    if let Some(place) = blocks.iter().position(|block| section_of(block) == Some(section)) {
        return place;
    }
    let later: Vec<_> = Section::ALL.into_iter().skip_while(|&other| other != section).map(Some).collect();
    blocks.iter().position(|block| later.contains(&section_of(block))).unwrap_or(blocks.len())
}

fn section_of(block: &[Line]) -> Option<Section> {
    Section::named(heading(block[0].text)?)
}

fn copy_lines(output: &mut Vec<u8>, lines: &[Line]) {
    for line in lines {
        output.extend(line.text);
        output.extend(line.ending);
    }
}

/// There are none for data that is as in a blank cart.
fn section_lines(cart: &Cart, section: Section) -> Vec<String> {
    match section {
        Section::Code => code_lines(&p8scii::encode(&cart.code)),
        Section::Label => cart.label.as_ref().map(label_lines).unwrap_or_default(),
        Section::Data(table) => table_lines(cart, table),
    }
}

/// Writes nothing for a section without lines.
fn write_section(file: &mut Vec<u8>, section: Section, lines: &[String], ending: &[u8]) -> Result<(), FormatError> {
    if let Some(index) = lines.iter().position(|line| heading(line.as_bytes()).is_some()) {
        return Err(FormatError::CodeLooksLikeSection { line: index + 1 });
    }
    if !lines.is_empty() {
        write_heading(file, section, ending);
        write_lines(file, lines, ending);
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

fn code_lines(code: &str) -> Vec<String> {
    code.split('\n').map(str::to_owned).collect()
}

fn label_lines(label: &Label) -> Vec<String> {
    let line = |row: &[u8]| row.iter().filter_map(|&colour| char::from_digit(colour.into(), 32)).collect();
    label.pixels().chunks(Label::SIDE).map(line).collect()
}

fn table_lines(cart: &Cart, table: Table) -> Vec<String> {
    let blank = Cart::default();
    let rows = cart.data[table.addresses()].chunks(table.row_size());
    let blank_rows = blank.data[table.addresses()].chunks(table.row_size());
    let used = rows.clone().zip(blank_rows).rposition(|(row, blank)| row != blank).map_or(0, |last| last + 1);
    rows.take(used).map(|row| table.format_row(row)).collect()
}
