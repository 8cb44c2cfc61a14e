//! Tiled's CSV export: a line for each row, with tiles counted from 0 and -1 for none.

use anyhow::{Context, Result};
use kart8_console::cart::lines;

use super::grid::Cells;

/// Tiled keeps a tile's flips in the top four bits of its number.
const FLIP_BITS: u32 = 0xf000_0000;

/// Also takes what a spreadsheet makes of such a file: semicolons or tabs, quotes and empty cells.
pub fn read(file: &[u8], cells: &mut Cells) -> Result<()> {
    let text = lines::to_utf8(file)?;
    let mut y = 0;
    for (line_number, line) in (1..).zip(lines::split(&text)) {
        let line = String::from_utf8_lossy(line.text);
        if line.trim().is_empty() || (line_number == 1 && line.starts_with("sep=")) {
            continue;
        }
        let separator = [';', ',', '\t'].into_iter().find(|&separator| line.contains(separator)).unwrap_or(',');
        let line = line.trim_end_matches(' ');
        for (x, cell) in (0..).zip(line.strip_suffix(separator).unwrap_or(line).split(separator)) {
            let cell = cell.trim().trim_matches('"').trim();
            let number = parse_cell(cell).with_context(|| {
                format!("line {line_number}, cell {}: `{cell:.20}` is not a sprite number from 0 to 255, or -1", x + 1)
            })?;
            if number & FLIP_BITS != 0 {
                cells.flipped += 1;
            }
            cells.set(x, y, number as u8)?;
        }
        y += 1;
    }
    Ok(())
}

pub fn format(rows: &[&[u8]]) -> String {
    let mut text = String::new();
    for row in rows {
        text += &Vec::from_iter(row.iter().map(u8::to_string)).join(",");
        text.push('\n');
    }
    text
}

/// A sprite's number, with its flips.
fn parse_cell(cell: &str) -> Option<u32> {
    if cell.is_empty() {
        return Some(0);
    }
    // Scripts that generate maps often write whole numbers as `1.0` or `1e+00`.
    let whole = cell.parse::<f64>().ok().filter(|number| number.fract() == 0.0)? as i64;
    let number = match whole {
        -1 => 0,
        // A tile that is flipped from left to right has its top bit set, and may be written as a negative number.
        ..0 => i32::try_from(whole).ok()?.cast_unsigned(),
        _ => u32::try_from(whole).ok()?,
    };
    (number & !FLIP_BITS <= u32::from(u8::MAX)).then_some(number)
}
