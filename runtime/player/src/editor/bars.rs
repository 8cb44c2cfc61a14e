//! What surrounds every tab: the top bar, the game with its buttons, and the status line.

use kart8_console::Overlay;

use super::action::{Focus, FrameAction};
use super::kind::TabKind;
use super::layout::{CANVAS, GAME, STATUS_BAR, TOP_BAR, TRANSPORT};
use super::widget::{Button, Hint, Icon, Paint, Rect, draw_buttons, hint_at, icon, text_width, theme};
use super::work::Work;
use crate::input::Point;
use crate::session::{Activity, Session};

const CLOSE: Icon = Icon("#...# .#.#. ..#.. .#.#. #...#");
const LONGEST_NAME: usize = 32;

pub struct Bars<'a> {
    pub tabs: Vec<TabKind>,
    pub shown: TabKind,
    pub focus: Focus,
    pub work: &'a Work,
    pub session: &'a Session,
}

impl Bars<'_> {
    pub fn buttons(&self) -> Vec<Button<FrameAction>> {
        let mut buttons = Vec::new();
        let mut x = 3;
        for &kind in &self.tabs {
            let rect = Rect::new(x, 1, text_width(kind.name()) + 10, 9);
            let button = Button::new(rect, kind.name(), FrameAction::Show(kind)).chosen_if(kind == self.shown);
            buttons.push(button.hint(format!("edit the {}", kind.name()), "alt-left alt-right"));
            x = rect.right() + 2;
        }

        let top = |x, width| Rect::new(GAME.x - 1 + x, 1, width, 9);
        let document = &self.work.document;
        buttons.extend([
            Button::new(top(0, 15), icon::UNDO, FrameAction::Undo)
                .hint("undo", "ctrl-z")
                .enabled_if(document.can_undo()),
            Button::new(top(17, 15), icon::REDO, FrameAction::Redo)
                .hint("redo", "ctrl-y")
                .enabled_if(document.can_redo()),
            Button::new(top(34, 25), "save", FrameAction::Save)
                .hint("save", "ctrl-s")
                .chosen_if(self.work.is_unsaved()),
            Button::new(top(90, 25), "help", FrameAction::Help).hint("list the keys", "f1"),
            Button::new(top(117, 13), CLOSE, FrameAction::Close).hint("close the editors", "f12"),
        ]);
        buttons.extend(self.transport_buttons());
        buttons
    }

    fn transport_buttons(&self) -> [Button<FrameAction>; 4] {
        let place = |x, width| Rect::new(TRANSPORT.x - 1 + x, TRANSPORT.y, width, TRANSPORT.height);
        let (face, meaning) = match self.session.activity() {
            Activity::Paused => (icon::PLAY, "play on"),
            _ => (icon::PAUSE, "pause the game"),
        };
        let (owner, offer) = match self.focus {
            Focus::Editor => ("esc: play the game", "give the keys to the game"),
            Focus::Game => ("esc: back to edit", "give the keys to the editor"),
        };
        [
            Button::new(place(0, 15), icon::RESTART, FrameAction::Restart).hint("restart the game", "ctrl-r"),
            Button::new(place(17, 15), face, FrameAction::TogglePause).hint(meaning, "f3"),
            Button::new(place(34, 15), icon::STEP, FrameAction::Step).hint("step a frame", "f4"),
            Button::new(place(51, 79), owner, FrameAction::PassKeys)
                .hint(offer, "esc")
                .chosen_if(self.focus == Focus::Game)
                .accent(theme::LIVE),
        ]
    }

    /// `game` is the canvas of the layers below.
    pub fn draw(&self, canvas: &mut Overlay, game: &Overlay, pointer: Point) {
        canvas.fill(TOP_BAR, theme::WELL);
        draw_buttons(canvas, &self.buttons(), pointer);
        let name = self.work.name();
        let name: String = name.chars().skip(name.chars().count().saturating_sub(LONGEST_NAME)).collect();
        let right = GAME.x - 6;
        if self.work.is_unsaved() {
            canvas.label_right(right, 3, &format!("{name}*"), theme::ACCENT);
        } else {
            canvas.label_right(right, 3, &name, theme::FAINT_TEXT);
        }

        canvas.border(GAME.grown(1), if self.focus == Focus::Game { theme::LIVE } else { theme::PANEL });
        let rows = canvas.pixels_mut().chunks_exact_mut(CANVAS.width as usize).skip(GAME.y as usize);
        for (row, drawn) in rows.zip(game.pixels().chunks_exact(GAME.width as usize)) {
            row[GAME.x as usize..GAME.right() as usize].copy_from_slice(drawn);
        }
    }

    /// `hint` is the tab's.
    pub fn draw_status(&self, canvas: &mut Overlay, hint: Option<Hint>, pointer: Point) {
        let hint = hint_at(&self.buttons(), pointer).or(hint).unwrap_or_else(|| match self.focus {
            Focus::Editor if GAME.contains(pointer) => Hint::new("click to play", "esc"),
            Focus::Editor => Hint::new("list the keys", "f1"),
            Focus::Game => Hint::new("the game has the keys; take them back", "esc"),
        });
        draw_status(canvas, &hint);
    }
}

pub fn draw_status(canvas: &mut Overlay, hint: &Hint) {
    canvas.fill(STATUS_BAR, theme::PANEL);
    let y = STATUS_BAR.y + 2;
    let end = canvas.label(4, y, &hint.text, theme::TEXT);
    canvas.label(end + 6, y, hint.key, theme::KEY);
}
