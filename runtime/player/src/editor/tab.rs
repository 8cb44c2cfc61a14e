//! What each of the editors is.

use kart8_console::Overlay;

use super::document::{Data, Document};
use super::input_state::InputState;
use super::kind::TabKind;
use super::widget::Hint;
use crate::input::{KeyPress, MouseButton};
use crate::session::Session;
use crate::ui::Handled;

/// A tab changes [`TabContext::document`] and nothing more. The frame around it makes one step to undo of each key,
/// paste or drag, hands the change to the game, and saves it.
pub trait Tab {
    fn kind(&self) -> TabKind;

    /// The frame keeps Escape, F1, Alt with Left or Right, and Ctrl with C, E, Q, S, V, X, Y or Z. A key that is not
    /// handled may be one of the player's hotkeys.
    fn key(&mut self, press: KeyPress, context: &mut TabContext) -> Handled;

    /// Its place is [`InputState::pointer`].
    fn pointer(&mut self, event: PointerEvent, context: &mut TabContext);

    /// Comes to every tab, shown or not, after each tick of the session while the editors are open.
    fn tick(&mut self, _view: &View) {}

    /// Another tab has been chosen, or the editors have closed.
    fn leave(&mut self) {}

    /// Draws within [`MAIN`](super::layout::MAIN) and [`SIDE_PANEL`](super::layout::SIDE_PANEL), over the background.
    fn draw(&self, canvas: &mut Overlay, view: &View);

    /// What the status line says of the thing under the pointer.
    fn hint(&self, view: &View) -> Option<Hint>;

    /// What F1 lists, in two columns of 30 lines that the headings and the frame's own ten share.
    fn help(&self) -> &'static [HelpSection];

    /// Text for the system's clipboard.
    fn copy(&mut self, context: &mut TabContext) -> Option<String>;

    /// Like [`copy`](Self::copy), and clears what was copied.
    fn cut(&mut self, context: &mut TabContext) -> Option<String>;

    /// The error is shown after "cannot paste: ", and whatever was changed is put back.
    fn paste(&mut self, text: &str, context: &mut TabContext) -> Result<(), String>;

    /// Comes once a tick to the tab that shows. `samples` are the game's, on their way to the speakers alone, and there
    /// are none while it is paused. The tab may add to them or replace them.
    fn mix_sound(&mut self, _data: &Data, _samples: &mut Vec<i16>) {}

    /// Whether the pointer's buttons are the tab's over the game's picture too.
    fn paints_on_game(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerEvent {
    Down(MouseButton),
    /// It has moved with this button held.
    Drag(MouseButton),
    Up(MouseButton),
    /// One notch: 1 is away from the player, and -1 towards.
    Wheel(i8),
}

pub struct HelpSection {
    pub heading: &'static str,
    /// A meaning and its keys, in 44 characters together.
    pub rows: &'static [(&'static str, &'static str)],
}

/// What a tab can act on.
pub struct TabContext<'a> {
    pub document: &'a mut Document,
    pub input: &'a InputState,
    /// For a look at the game, and for notices.
    pub session: &'a mut Session,
    /// Set this to show another tab.
    pub next_tab: Option<TabKind>,
}

impl TabContext<'_> {
    pub fn view(&self) -> View<'_> {
        View { data: self.document.data(), input: self.input, session: self.session, ticks: 0 }
    }

    /// Shows `text` in the status line for a few seconds.
    pub fn say(&mut self, text: impl Into<String>) {
        self.session.events().flash(text);
    }
}

/// What a tab can look at.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub data: &'a Data,
    pub input: &'a InputState,
    pub session: &'a Session,
    /// For what blinks or marches.
    pub ticks: u32,
}
