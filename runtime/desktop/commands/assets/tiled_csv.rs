//! Tiled's CSV export: a line for each row, with tiles counted from 0 and -1 for none.

use anyhow::{Context, Result};
use kart8_console::cart::lines;

use super::map::Tiles;

/// Also takes what a spreadsheet makes of such a file: semicolons or tabs, quotes and empty cells.
pub fn parse(file: &[u8]) -> Result<Tiles> {
    let text = lines::to_utf8(file)?;
    let mut tiles = Tiles::default();
    for (number, line) in (1..).zip(lines::split(&text)) {
        let line = String::from_utf8_lossy(line.text);
        if line.trim().is_empty() || (number == 1 && line.starts_with("sep=")) {
            continue;
        }
        let separator = [';', ',', '\t'].into_iter().find(|&separator| line.contains(separator)).unwrap_or(',');
        let cells = line.trim_end_matches(' ');
        let cells = cells.strip_suffix(separator).unwrap_or(cells).split(separator);
        let row = (1..).zip(cells).map(|(column, cell)| {
            let cell = cell.trim().trim_matches('"').trim();
            parse_cell(cell, &mut tiles).with_context(|| {
                format!("line {number}, cell {column}: `{cell:.20}` is not a sprite number from 0 to 255, or -1")
            })
        });
        let row = row.collect::<Result<_>>()?;
        tiles.rows.push(row);
    }
    Ok(tiles)
}

pub fn format(tiles: &Tiles) -> String {
    tiles.rows.iter().map(|row| row.iter().map(u8::to_string).collect::<Vec<_>>().join(",") + "\n").collect()
}

fn parse_cell(cell: &str, tiles: &mut Tiles) -> Option<u8> {
    // Scripts that generate maps often write whole numbers as `1.0` or `1e+00`.
    let whole = || cell.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    match if cell.is_empty() { -1 } else { whole()? } {
        -1 => Some(0),
        // A tile that is flipped from left to right has its top bit set, and may be written as a negative number.
        number => tiles.sprite(u32::try_from(number).or(i32::try_from(number).map(i32::cast_unsigned)).ok()?, 0),
    }
}
