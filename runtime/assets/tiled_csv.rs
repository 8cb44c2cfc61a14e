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
    if matches!(cell, "" | "-1") {
        return Some(0);
    }
    // A tile that is flipped from left to right has its top bit set, and is written as a negative number.
    let number = cell.parse().or_else(|_| cell.parse().map(i32::cast_unsigned)).ok()?;
    tiles.sprite(number, 0)
}
