//! The tools, with their keys, icons and buttons.

use super::grid::Grid;
use crate::editor::input_state::InputState;
use crate::editor::widget::{Button, Hint, Icon, Rect};
use crate::input::{Key, MouseButton, Point};

pub const FLIP_HORIZONTALLY: Icon = Icon("....... ..#.#.. .##.##. ###.### .##.##. ..#.#.. .......");
pub const FLIP_VERTICALLY: Icon = Icon("...#... ..###.. .#####. ....... .#####. ..###.. ...#...");
pub const ROTATE: Icon = Icon("..###.# .#...## #...### #...... #.....# .#...#. ..###..");
pub const CLEAR: Icon = Icon("..###.. ####### ....... .#####. .#.#.#. .#.#.#. .#####.");
pub const GRID_LINES: Icon = Icon("####### #..#..# #..#..# ####### #..#..# #..#..# #######");
pub const SOLID: Icon = Icon("#####.. #####.. ####### #####.# #####.# ..#...# ..#####");
pub const WIDEN: Icon = Icon("###.### #.....# #.....# ....... #.....# #.....# ###.###");

/// Of a button with an icon.
pub const BUTTON_SIDE: i32 = 11;
pub const BUTTON_PITCH: i32 = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pen,
    Fill,
    Line,
    Rectangle,
    Oval,
    Pick,
    Replace,
    Select,
    Stamp,
    Pan,
}

const TOOLS: [(Tool, Key, Icon); 10] = [
    (Tool::Pen, Key::P, Icon(".....#. ....### ...#.#. ..###.. .###... #.#.... ##.....")),
    (Tool::Fill, Key::G, Icon("..#.... ...#... ..#.#.. .#...#. ####### .###..# ..#...#")),
    (Tool::Line, Key::L, Icon("......# .....#. ....#.. ...#... ..#.... .#..... #......")),
    (Tool::Rectangle, Key::B, Icon("####### #.....# #.....# #.....# #.....# #.....# #######")),
    (Tool::Oval, Key::O, Icon("..###.. .#...#. #.....# #.....# #.....# .#...#. ..###..")),
    (Tool::Pick, Key::I, Icon(".....## ..#.### ...###. ..#.#.. .#.#.#. #.#.... ##.....")),
    (Tool::Replace, Key::C, Icon("###.##. ###...# ###...# ....... #...### #...#.# .##.###")),
    (Tool::Select, Key::S, Icon("##.#.## #.....# ....... #.....# ....... #.....# ##.#.##")),
    (Tool::Stamp, Key::T, Icon("..###.. ..###.. ...#... ...#... ####### ####### .#####.")),
    (Tool::Pan, Key::M, Icon("...#... ..###.. .#.#.#. ####### .#.#.#. ..###.. ...#...")),
];

impl Tool {
    pub fn with_key(key: Key) -> Option<Self> {
        TOOLS.iter().find(|(_, its_key, _)| *its_key == key).map(|(tool, ..)| *tool)
    }

    /// The tool that `button` works while this one is chosen, given the keys that are held.
    pub fn in_effect(self, button: MouseButton, input: &InputState) -> Self {
        let modifiers = input.modifiers();
        match self {
            _ if button == MouseButton::Middle || input.holds(Key::Space) => Self::Pan,
            _ if button == MouseButton::Right => Self::Pick,
            Self::Line | Self::Rectangle | Self::Oval => self,
            _ if modifiers.shift => Self::Select,
            Self::Pen if modifiers.ctrl => Self::Replace,
            _ => self,
        }
    }

    pub fn hint(self, grid: Grid) -> Hint {
        let text = match (self, grid) {
            (Self::Pen, Grid::Sheet) => "pen: the right button picks a colour, ctrl replaces one",
            (Self::Pen, Grid::Map) => "pen: the right button picks tiles, ctrl replaces one",
            (Self::Fill, _) => "fill, within the selection or what shows",
            (Self::Line, _) => "line: shift keeps the slope even",
            (Self::Rectangle, _) => "rectangle: ctrl fills it, shift makes a square",
            (Self::Oval, _) => "oval: ctrl fills it, shift makes a circle",
            (Self::Pick, Grid::Sheet) => "pick a colour",
            (Self::Pick, Grid::Map) => "pick a tile, or drag to pick several",
            (Self::Replace, Grid::Sheet) => "replace a colour, within the selection or what shows",
            (Self::Replace, Grid::Map) => "replace a tile, within the selection or what shows",
            (Self::Select, _) => "select, or drag the selection to move it",
            (Self::Stamp, _) => "stamp what was copied: ctrl leaves out its blanks",
            (Self::Pan, _) => "pan: holding space does it too",
        };
        Hint::new(text, TOOLS[self as usize].1.name())
    }

    /// A row of them from `corner` on.
    pub fn buttons<Action>(self, grid: Grid, corner: Point, action: fn(Self) -> Action) -> Vec<Button<Action>> {
        let mut buttons = Vec::new();
        for (place, (tool, _, icon)) in (0..).zip(TOOLS) {
            let button = Button::new(button_rect(corner.x + place * BUTTON_PITCH, corner.y), icon, action(tool));
            buttons.push(Button { hint: tool.hint(grid), ..button.chosen_if(tool == self) });
        }
        buttons
    }
}

pub const fn button_rect(x: i32, y: i32) -> Rect {
    Rect::new(x, y, BUTTON_SIDE, BUTTON_SIDE)
}
