//! Reading `.p8` and `.lua` files.

use super::LAST_EARLY_VERSION;
use super::section::{Section, Table, digit, heading};
use crate::cart::compression::strip_legacy_shim;
use crate::cart::lines::{self, Line};
use crate::cart::{Cart, FormatError, Label, MetaSection, check_version, p8scii};
use crate::hardware::address::{MAP, SHARED_MAP};

const SIGNATURE: &[u8] = b"pico-8 cartridge";

pub fn read(file: &[u8]) -> Result<Cart, FormatError> {
    let text = lines::to_utf8(file)?;
    let mut lines = (1..).zip(lines::split(&text)).skip_while(|(_, line)| line.is_blank()).peekable();
    let first = lines.next().ok_or(FormatError::Empty)?.1.text.trim_ascii();
    if !first.starts_with(SIGNATURE) {
        return Err(if SIGNATURE.starts_with(first) { FormatError::Truncated } else { FormatError::NoHeader });
    }

    let mut version = None;
    while let Some((_, line)) = lines.next_if(|(_, line)| heading(line.text).is_none()) {
        version = version.or(parse_version(line.text));
    }
    let mut cart = Cart::default();
    match version {
        Some(version) => cart.version = check_version(version)?,
        None if lines.peek().is_none() => return Err(FormatError::Truncated),
        None => {}
    }

    // A section that is repeated goes on where it left off.
    let mut bodies = Section::ALL.map(|section| (section, Vec::new()));
    while let Some((number, opening)) = lines.next() {
        let name = heading(opening.text).unwrap_or_default();
        let body = std::iter::from_fn(|| Some(lines.next_if(|(_, line)| heading(line.text).is_none())?.1));
        match bodies.iter_mut().find(|(section, _)| section.name() == name) {
            Some((Section::Code, code)) => {
                if code.is_empty() {
                    cart.code_line = number + 1;
                }
                code.extend(body.map(|line| line.text));
            }
            Some((_, rows)) => rows.extend(body.filter(|line| !line.is_blank()).map(|line| line.text.trim_ascii())),
            None => cart.meta.push(meta_section(name, body)),
        }
    }
    for (section, body) in bodies {
        match section {
            Section::Code => cart.code = parse_code(&body),
            Section::Label => cart.label = parse_label(&body),
            Section::Data(table) => parse_table(&mut cart, table, &body),
        }
    }
    strip_legacy_shim(&mut cart.code);
    Ok(cart)
}

/// The P8SCII of a file that is all code.
pub fn read_code(file: &[u8]) -> Result<Vec<u8>, FormatError> {
    let text = lines::to_utf8(file)?;
    // Either alone is possible in code: old carts hold glyphs as raw bytes, and data strings may hold zeros.
    if text.contains(&0) && str::from_utf8(&text).is_err() {
        return Err(FormatError::NotText);
    }
    Ok(parse_code(&lines::split(&text).map(|line| line.text).collect::<Vec<_>>()))
}

/// The code of a `.p8` or of a file that is all code, with line feeds, and otherwise as the file has it.
pub fn typed_code(file: &[u8]) -> Vec<u8> {
    let text = lines::to_utf8(file).unwrap_or_default();
    let has_sections = has_header(&text);
    let mut is_code = !has_sections;
    let mut code = Vec::new();
    for line in lines::split(&text) {
        if has_sections && let Some(name) = heading(line.text) {
            is_code = name == Section::Code.name();
        } else if is_code {
            code.push(line.text);
        }
    }
    code.join(&b'\n')
}

pub fn has_header(file: &[u8]) -> bool {
    lines::to_utf8(file).is_ok_and(|text| text.trim_ascii_start().starts_with(SIGNATURE))
}

fn parse_version(line: &[u8]) -> Option<u32> {
    let digits = line.trim_ascii().strip_prefix(b"version")?.trim_ascii().iter();
    let digits = digits.map_while(|&digit| char::from(digit).to_digit(10));
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}

fn meta_section<'a>(name: &str, body: impl Iterator<Item = Line<'a>>) -> MetaSection {
    let text = body.flat_map(|line| line.text.iter().copied().chain(*b"\n")).collect();
    MetaSection { name: name.to_owned(), text }
}

fn parse_code(lines: &[&[u8]]) -> Vec<u8> {
    p8scii::decode(&lines.join(&b'\n'))
}

fn parse_label(rows: &[&[u8]]) -> Option<Label> {
    let colour = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)).map_or(0, |&pixel| digit(pixel, 32));
    (!rows.is_empty()).then(|| Label::from_fn(colour))
}

fn parse_table(cart: &mut Cart, table: Table, lines: &[&[u8]]) {
    let is_early = cart.version <= LAST_EARLY_VERSION;
    let rows = cart.data[table.addresses()].chunks_exact_mut(table.row_size());
    let excess = lines.get(rows.len()..).unwrap_or_default();
    for (row, line) in rows.zip(lines) {
        if is_early && table == Table::Flags && line.len() <= row.len() {
            for (flags, &character) in row.iter_mut().zip(*line) {
                *flags = digit(character, 16);
            }
        } else {
            table.parse_row(line, row);
        }
    }
    if is_early && table == Table::Map {
        // Merging these rows with the sprites that share their memory is a guess.
        for (shared, line) in cart.data[SHARED_MAP..MAP].chunks_exact_mut(table.row_size()).zip(excess) {
            let mut row = vec![0; shared.len()];
            table.parse_row(line, &mut row);
            for (byte, tile) in shared.iter_mut().zip(row) {
                *byte |= tile;
            }
        }
    }
}
