//! The sprite editor's buttons and keys.

use super::state::{EASEL, Following, NAVIGATOR, PALETTE, State};
use crate::editor::document::Data;
use crate::editor::drawing::flags;
use crate::editor::drawing::grid::{Grid, TILE};
use crate::editor::drawing::navigator;
use crate::editor::drawing::painter::{LARGEST_PEN, Operation};
use crate::editor::drawing::shapes::Inside;
use crate::editor::drawing::tool::{self, BUTTON_PITCH, Tool, button_rect};
use crate::editor::layout::{MAIN, SIDE_PANEL};
use crate::editor::tab::HelpSection;
use crate::editor::widget::{Button, Icon, Rect, icon};
use crate::input::{Key, KeyPress};

/// Where the labels of these rows go, too.
pub const PEN_ROW: Rect = Rect::new(EASEL.x, PALETTE.bottom() + 5, 128, 11);
pub const FLAG_ROW: Rect = Rect::new(NAVIGATOR.window.x + 25, PALETTE.y - 1, 104, 11);
pub const FOLLOWING_ROW: Rect = Rect::new(NAVIGATOR.window.x, PEN_ROW.y, 128, 11);
pub const LENGTH_ROW: Rect = Rect::new(SIDE_PANEL.x + 68, SIDE_PANEL.y + 16, 61, 9);
pub const SPEED_ROW: Rect = LENGTH_ROW.moved(0, 11);

const PEN_TIPS: [Icon; LARGEST_PEN as usize] = [
    Icon("#"),
    Icon("## ##"),
    Icon("### ### ###"),
    Icon("#### #### #### ####"),
    Icon("##### ##### ##### ##### #####"),
    Icon("###### ###### ###### ###### ###### ######"),
];

pub const HELP: &[HelpSection] = &[
    HelpSection {
        heading: "tools",
        rows: &[
            ("pen; smaller, larger", "p [ ]"),
            ("fill", "g"),
            ("line, rectangle, oval", "l b o"),
            ("filled shapes", "d or hold ctrl"),
            ("even slope, square, circle", "hold shift"),
            ("pick a colour", "i or right button"),
            ("replace a colour", "c or ctrl-click"),
            ("select, and drag to move", "s or shift-drag"),
            ("stamp what was copied", "t"),
            ("pan", "m or hold space"),
            ("previous, next colour", "1 2"),
        ],
    },
    HelpSection {
        heading: "the selection, or else the sprites",
        rows: &[
            ("flip across, flip upright", "f v"),
            ("rotate", "r"),
            ("shift", "arrows"),
            ("clear", "delete backspace"),
            ("select the sheet, or its top half", "ctrl-a"),
            ("drop the selection", "enter"),
        ],
    },
    HelpSection {
        heading: "on the sheet",
        rows: &[
            ("previous, next sprite", "q w or a z"),
            ("choose a block of sprites", "shift-drag"),
            ("move sprites, flags and map cells", "ctrl-drag"),
            ("turn a flag over", "shift-0 to shift-7"),
        ],
    },
    HelpSection {
        heading: "view",
        rows: &[
            ("zoom out, in", "< > or wheel"),
            ("grid", "ctrl-g"),
            ("large easel", "tab"),
            ("numbers in hex", "ctrl-h"),
        ],
    },
    HelpSection {
        heading: "animation",
        rows: &[("start at this sprite", "j"), ("fewer, more frames", "9 0"), ("play, stop", "k"), ("onion skin", "n")],
    },
];

#[derive(Clone, Copy)]
pub enum Action {
    Choose(Tool),
    Operate(Operation),
    PenSize(i32),
    NextColour(i8),
    NextSprite(i32),
    /// The side of the area in pixels.
    Zoom(i32),
    ToggleFilling,
    ToggleGrid,
    ToggleWidth,
    ToggleHex,
    ToggleFlag(u8),
    CycleFollowing,
    StartAnimationHere,
    ChangeLength(isize),
    ChangeSpeed(isize),
    TogglePlaying,
    ToggleOnionSkin,
}

impl Action {
    pub fn of(press: KeyPress, state: &State) -> Option<Self> {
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
            Key::Digit1 => Self::NextColour(-1),
            Key::Digit2 => Self::NextColour(1),
            Key::LeftBracket => Self::PenSize(state.painter.pen_size - 1),
            Key::RightBracket => Self::PenSize(state.painter.pen_size + 1),
            Key::Comma => Self::zoom(state, -1),
            Key::Period => Self::zoom(state, 1),
            Key::Tab => Self::ToggleWidth,
            Key::J => Self::StartAnimationHere,
            Key::Digit9 => Self::ChangeLength(-1),
            Key::Digit0 => Self::ChangeLength(1),
            Key::K => Self::TogglePlaying,
            Key::N => Self::ToggleOnionSkin,
            key => Operation::with_key(key).map(Self::Operate).or(navigator::steps_of(press).map(Self::NextSprite))?,
        })
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Operate(Operation::Shift(_)) | Self::NextColour(_) | Self::NextSprite(_))
    }

    /// One step closer if `direction` is positive, and otherwise further away.
    pub fn zoom(state: &State, direction: i8) -> Self {
        let side = (state.area.width.max(state.area.height) as u32).next_power_of_two() as i32;
        Self::Zoom(if direction > 0 { side / 2 } else { side * 2 })
    }
}

pub fn buttons(state: &State, data: &Data) -> Vec<Button<Action>> {
    let mut buttons = state.painter.tool.buttons(Grid::Sheet, MAIN.corner(), Action::Choose);
    buttons.extend(zoom_buttons(state));
    buttons.extend(animation_buttons(state));
    let widen = Button::new(button_rect(EASEL.right() + 3, MAIN.y), tool::WIDEN, Action::ToggleWidth);
    buttons.push(widen.hint("a larger easel", "tab").chosen_if(state.is_wide));
    if !state.is_wide {
        buttons.extend(operation_buttons(state));
        buttons.extend(pen_buttons(state));
        buttons.extend(flags::buttons(data, state.sprite(), FLAG_ROW, Action::ToggleFlag));
        buttons.push(following_button(state.following));
    }
    buttons
}

fn zoom_buttons(state: &State) -> Vec<Button<Action>> {
    let mut buttons = Vec::new();
    for (place, sprites) in (0..).zip([1, 2, 4, 8, 16]) {
        let side = sprites * TILE;
        let rect = Rect::new(MAIN.right() - 78 + place * 16, MAIN.y, 15, tool::BUTTON_SIDE);
        buttons.push(
            Button::new(rect, side.to_string(), Action::Zoom(side))
                .hint(format!("work on {side}x{side} pixels"), "< > or wheel")
                .chosen_if(state.area.width == side && state.area.height == side),
        );
    }
    buttons
}

fn operation_buttons(state: &State) -> [Button<Action>; 5] {
    let place = |row| button_rect(EASEL.right() + 3, EASEL.y - 1 + row * BUTTON_PITCH);
    let operation = |row, icon, operation| Button::new(place(row), icon, Action::Operate(operation));
    [
        Button::new(place(0), tool::GRID_LINES, Action::ToggleGrid).hint("grid", "ctrl-g").chosen_if(state.shows_grid),
        operation(2, tool::FLIP_HORIZONTALLY, Operation::FlipHorizontally).hint("flip across", "f"),
        operation(3, tool::FLIP_VERTICALLY, Operation::FlipVertically).hint("flip upright", "v"),
        operation(4, tool::ROTATE, Operation::Rotate).hint("rotate", "r"),
        operation(6, tool::CLEAR, Operation::Clear).hint("clear", "delete"),
    ]
}

fn pen_buttons(state: &State) -> Vec<Button<Action>> {
    let mut buttons = Vec::new();
    for (size, tip) in (1..).zip(PEN_TIPS) {
        let rect = button_rect(PEN_ROW.x + 2 + size * BUTTON_PITCH, PEN_ROW.y);
        let button = Button::new(rect, tip, Action::PenSize(size)).hint(format!("a pen of size {size}"), "[ ]");
        buttons.push(button.chosen_if(state.painter.pen_size == size));
    }
    buttons.push(
        Button::new(Rect { x: PEN_ROW.right() - 30, width: 31, ..PEN_ROW }, "filled", Action::ToggleFilling)
            .hint("fill rectangles and ovals", "d")
            .chosen_if(state.painter.inside == Inside::Filled),
    );
    buttons
}

fn following_button(following: Following) -> Button<Action> {
    let label = match following {
        Following::UpperRows => "rows 0-31",
        Following::AllRows => "rows 0-63",
        Following::None => "no",
    };
    let rect = Rect { x: FOLLOWING_ROW.right() - 46, width: 47, ..FOLLOWING_ROW };
    Button::new(rect, label, Action::CycleFollowing).hint("which map cells follow sprites that you move", "ctrl-drag")
}

fn animation_buttons(state: &State) -> [Button<Action>; 7] {
    let animation = &state.animation;
    let less = |row: Rect, action| Button::new(Rect { width: 9, ..row }, "-", action);
    let more = |row: Rect, action| Button::new(Rect { x: row.right() - 9, width: 9, ..row }, "+", action);
    let face = if animation.is_playing { icon::PAUSE } else { icon::PLAY };
    [
        less(LENGTH_ROW, Action::ChangeLength(-1)).hint("fewer frames", "9"),
        more(LENGTH_ROW, Action::ChangeLength(1)).hint("more frames: the sprites that follow on the sheet", "0"),
        less(SPEED_ROW, Action::ChangeSpeed(-1)).hint("slower", ""),
        more(SPEED_ROW, Action::ChangeSpeed(1)).hint("faster", ""),
        Button::new(Rect { width: 15, ..LENGTH_ROW.moved(0, 34) }, face, Action::TogglePlaying)
            .hint("play or stop the animation", "k"),
        Button::new(Rect { width: 44, ..LENGTH_ROW.moved(17, 34) }, "from here", Action::StartAnimationHere)
            .hint("start the animation at this sprite", "j"),
        Button::new(LENGTH_ROW.moved(0, 45), "onion skin", Action::ToggleOnionSkin)
            .hint("let the frame before show through", "n")
            .chosen_if(animation.shows_onion_skin),
    ]
}
