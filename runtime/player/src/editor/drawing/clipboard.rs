//! A block as text: `[gfx]`, its width and height in two hex digits each, a digit for each pixel, and `[/gfx]`. That is
//! PICO-8's form. Map cells go between `[map]` and `[/map]`, with two digits each.

use super::block::Block;
use super::grid::Grid;

fn tag(grid: Grid) -> &'static str {
    match grid {
        Grid::Sheet => "gfx",
        Grid::Map => "map",
    }
}

fn digits_per_cell(grid: Grid) -> usize {
    match grid {
        Grid::Sheet => 1,
        Grid::Map => 2,
    }
}

pub fn write(grid: Grid, block: &Block) -> String {
    let digits = digits_per_cell(grid);
    let cells: String = block.cells().iter().map(|cell| format!("{cell:0digits$x}")).collect();
    format!("[{0}]{1:02x}{2:02x}{cells}[/{0}]", tag(grid), block.width(), block.height())
}

/// Reads the first block in `text`, which may be a whole forum post with its lines broken anywhere.
pub fn read(grid: Grid, text: &str) -> Result<Block, String> {
    let tag = tag(grid);
    let text: String = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let (_, rest) = text.split_once(&format!("[{tag}]")).ok_or(format!("the clipboard holds no [{tag}] text"))?;
    let (body, _) = rest.split_once(&format!("[/{tag}]")).ok_or(format!("the text ends before its [/{tag}]"))?;
    let mut digits = Vec::new();
    for character in body.chars() {
        digits.push(character.to_digit(16).ok_or_else(|| format!("'{character}' is not a hex digit"))? as u8);
    }

    let number = |digits: &[u8]| digits.iter().fold(0, |number, digit| number << 4 | digit);
    let (size, cells) = digits.split_at_checked(4).ok_or(format!("the [{tag}] text has no width and height"))?;
    let width = i32::from(number(&size[..2]));
    let height = i32::from(number(&size[2..]));
    let bounds = grid.bounds();
    if !(1..=bounds.width).contains(&width) || !(1..=bounds.height).contains(&height) {
        return Err(format!(
            "its size is {width}x{height}, and must be from 1x1 to {}x{}",
            bounds.width, bounds.height
        ));
    }
    let needed = (width * height) as usize * digits_per_cell(grid);
    if cells.len() != needed {
        return Err(format!("a size of {width}x{height} needs {needed} digits, and it has {}", cells.len()));
    }
    let mut cells = cells.chunks(digits_per_cell(grid)).map(number);
    Ok(Block::from_fn(width, height, |_| cells.next().unwrap_or(0)))
}
