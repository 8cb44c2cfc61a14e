//! The map editor's buttons and keys.

use super::state::{PAGE_ROWS, State};
use crate::editor::document::Data;
use crate::editor::drawing::grid::Grid;
use crate::editor::drawing::painter::Operation;
use crate::editor::drawing::shapes::Inside;
use crate::editor::drawing::tool::{self, BUTTON_PITCH, Tool, button_rect};
use crate::editor::drawing::{flags, navigator};
use crate::editor::layout::MAIN;
use crate::editor::tab::HelpSection;
use crate::editor::widget::{Button, Icon, Rect, theme};
use crate::input::{Key, KeyPress};

pub const FLAG_ROW: Rect = Rect::new(MAIN.right() - 94, MAIN.bottom() - 10, 96, 11);

const FLAGS: Icon = Icon("##..... #####.. ####### #####.. ##..... #...... #......");
const CAMERA: Icon = Icon("....... .##.... ####### ###..## ###..## ####### .......");
const FOLLOW: Icon = Icon("...#... .#####. .#...#. ##.#.## .#...#. .#####. ...#...");
const ERASER: Icon = Icon("....#.. ...###. ..##### .#.###. #...#.. .#.#... ..#####");

pub const HELP: &[HelpSection] = &[
    HelpSection {
        heading: "tools, on the map or on the game",
        rows: &[
            ("pen", "p"),
            ("fill", "g"),
            ("line, rectangle, oval", "l b o"),
            ("filled shapes", "d or hold ctrl"),
            ("even slope, square, circle", "hold shift"),
            ("pick tiles", "i or right button"),
            ("replace a tile", "c or ctrl-click"),
            ("select, and drag to move", "s or shift-drag"),
            ("stamp what was copied", "t"),
            ("pan", "m, arrows or hold space"),
            ("erase: paint with tile 0", "e"),
        ],
    },
    HelpSection {
        heading: "the selection",
        rows: &[
            ("flip across, flip upright", "f v"),
            ("rotate", "r"),
            ("move", "arrows"),
            ("clear", "delete backspace"),
            ("select rows 0-31, or all", "ctrl-a"),
            ("drop the selection", "enter"),
        ],
    },
    HelpSection {
        heading: "on the sheet",
        rows: &[
            ("previous, next tile", "q w or a z"),
            ("choose a block of tiles", "drag"),
            ("the other half", "page-up page-down"),
            ("turn a flag over", "shift-0 to shift-7"),
            ("move sprites and their cells", "ctrl-x ctrl-v"),
        ],
    },
    HelpSection {
        heading: "view",
        rows: &[
            ("zoom out, in", "< > or wheel"),
            ("the whole map, and back", "tab"),
            ("jump to the game's camera", "j"),
            ("follow the camera", "k"),
            ("flags", "x"),
            ("grid", "ctrl-g"),
            ("numbers in hex", "ctrl-h"),
        ],
    },
];

#[derive(Clone, Copy)]
pub enum Action {
    Choose(Tool),
    Operate(Operation),
    NextTile(i32),
    ToggleEraser,
    /// The first row of sprites to show.
    TurnPage(i32),
    Zoom(i8),
    ToggleOverview,
    JumpToCamera,
    ToggleFollowing,
    ToggleFilling,
    ToggleGrid,
    ToggleFlags,
    ToggleHex,
    ToggleFlag(u8),
}

impl Action {
    pub fn of(press: KeyPress) -> Option<Self> {
        if press.modifiers.ctrl {
            return match press.key {
                Key::G => Some(Self::ToggleGrid),
                Key::H => Some(Self::ToggleHex),
                _ => None,
            };
        }
        if let Some(flag) = flags::with_key(press) {
            return Some(Self::ToggleFlag(flag));
        }
        Some(match press.key {
            Key::E => Self::ToggleEraser,
            Key::PageUp => Self::TurnPage(0),
            Key::PageDown => Self::TurnPage(PAGE_ROWS),
            Key::Comma => Self::Zoom(-1),
            Key::Period => Self::Zoom(1),
            Key::Tab => Self::ToggleOverview,
            Key::J => Self::JumpToCamera,
            Key::K => Self::ToggleFollowing,
            Key::X => Self::ToggleFlags,
            key => Operation::with_key(key).map(Self::Operate).or(navigator::steps_of(press).map(Self::NextTile))?,
        })
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Operate(Operation::Shift(_)) | Self::NextTile(_))
    }
}

pub fn buttons(state: &State, data: &Data) -> Vec<Button<Action>> {
    let mut buttons = state.painter.tool.buttons(Grid::Map, MAIN.corner(), Action::Choose);
    let after_tools = |place| button_rect(MAIN.x + 135 + place * BUTTON_PITCH, MAIN.y);
    let from_right = |place| button_rect(MAIN.right() - tool::BUTTON_SIDE - place * BUTTON_PITCH, MAIN.y);
    buttons.extend([
        Button::new(after_tools(0), ERASER, Action::ToggleEraser)
            .hint("erase: paint with tile 0", "e")
            .chosen_if(state.painter.brush.cells() == [0]),
        Button::new(after_tools(1), tool::SOLID, Action::ToggleFilling)
            .hint("fill rectangles and ovals", "d")
            .chosen_if(state.painter.inside == Inside::Filled),
        Button::new(from_right(6), FLAGS, Action::ToggleFlags).hint("show the flags", "x").chosen_if(state.shows_flags),
        Button::new(from_right(5), tool::GRID_LINES, Action::ToggleGrid)
            .hint("grid", "ctrl-g")
            .chosen_if(state.shows_grid),
        Button::new(from_right(4), CAMERA, Action::JumpToCamera).hint("jump to the game's camera", "j"),
        Button::new(from_right(3), FOLLOW, Action::ToggleFollowing)
            .hint("follow the game's camera", "k")
            .chosen_if(state.follows_camera)
            .accent(theme::LIVE),
        Button::new(from_right(2), tool::WIDEN, Action::ToggleOverview).hint("the whole map, and back", "tab"),
        Button::new(from_right(1), "-", Action::Zoom(-1)).hint("zoom out", "< or wheel"),
        Button::new(from_right(0), "+", Action::Zoom(1)).hint("zoom in", "> or wheel"),
    ]);
    buttons.extend(flags::buttons(data, state.tile(), FLAG_ROW, Action::ToggleFlag));

    let sheet = state.navigator.window;
    for (page, (hint, key)) in (0..).zip([("sprites 0 to 127", "page-up"), ("sprites 128 to 255", "page-down")]) {
        let rect = Rect::new(sheet.x - 1 + page * 66, sheet.bottom() + 2, 64, 4);
        let button = Button::new(rect, "", Action::TurnPage(page * PAGE_ROWS)).hint(hint, key);
        buttons.push(button.chosen_if(state.navigator.first_row == page * PAGE_ROWS));
    }
    buttons
}
