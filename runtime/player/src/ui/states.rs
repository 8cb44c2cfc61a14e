//! The slots of save states, and the offer to continue a game. The game waits while either shows.

use kart8_console::hardware::date;
use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{Button, Clock, Overlay, Picture, StatePreview};

use super::hotkeys::Action;
use super::layer::{Context, Handled, Layer, Tick};
use super::menu::gestures::{Gesture, Gestures};
use super::page::{BAR_HEIGHT, begin_page};
use crate::input::{InputEvent, Point};
use crate::session::{Pace, Prompt, Session, Slot};
use crate::text::{MARGIN, SIDE, colour, glyphs, wrap_to};

const LIST_TOP: i32 = BAR_HEIGHT + 4;
const LIST_WIDTH: i32 = 56;
const ROW_HEIGHT: i32 = 10;
const THUMBNAIL: i32 = SIDE / 2;
/// Clear of a notice of one line.
const BUTTONS_TOP: i32 = 102;
const BUTTON_HEIGHT: i32 = 11;

#[derive(Default)]
pub struct StatesPanel {
    /// `None` while it is closed.
    page: Option<Page>,
    /// Of [`Slot::ALL`]. It is remembered from one opening to the next.
    row: usize,
    choice: usize,
    gestures: Gestures,
}

enum Page {
    Slots {
        contents: Vec<Contents>,
        can_undo: bool,
    },
    /// The slots, while the player is asked whether to save over a state.
    Replace {
        contents: Vec<Contents>,
    },
    Continue(StatePreview),
}

enum Contents {
    Empty,
    State(StatePreview),
    /// With the reason.
    Unusable(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Load,
    Save,
    Undo,
    Back,
    Keep,
    Replace,
    Continue,
    StartAfresh,
}

impl Choice {
    fn label(self) -> &'static str {
        match self {
            Self::Load => "load",
            Self::Save => "save",
            Self::Undo => "undo",
            Self::Back => "back",
            Self::Keep => "keep it",
            Self::Replace => "replace it",
            Self::Continue => "continue",
            Self::StartAfresh => "start afresh",
        }
    }
}

impl Page {
    fn choices(&self) -> &'static [Choice] {
        use Choice::*;
        match self {
            Self::Slots { .. } => &[Load, Save, Undo, Back],
            Self::Replace { .. } => &[Keep, Replace],
            Self::Continue(_) => &[Continue, StartAfresh],
        }
    }

    fn allows(&self, choice: Choice, row: usize) -> bool {
        match (self, choice) {
            (Self::Slots { contents, .. }, Choice::Load) => matches!(contents[row], Contents::State(_)),
            (_, Choice::Save) => Slot::ALL[row] != Slot::Auto,
            (Self::Slots { can_undo, .. }, Choice::Undo) => *can_undo,
            _ => true,
        }
    }

    fn button_width(&self) -> i32 {
        SIDE / self.choices().len() as i32
    }

    fn choice_at(&self, point: Point) -> Option<usize> {
        let is_on_buttons =
            (BUTTONS_TOP..BUTTONS_TOP + BUTTON_HEIGHT).contains(&point.y) && (0..SIDE).contains(&point.x);
        is_on_buttons.then(|| (point.x / self.button_width()) as usize)
    }
}

impl Layer for StatesPanel {
    fn handle(&mut self, event: &mut InputEvent, _: &mut Context) -> Handled {
        self.gestures.note(event);
        match Action::pressed(event) {
            // These change what it shows, or the game behind it.
            Some(Action::Restart | Action::QuickSave | Action::QuickLoad | Action::UndoLoad) => self.page = None,
            // The help would open unseen.
            Some(Action::Help) if self.page.is_some() => return Handled::Yes,
            _ => {}
        }
        Handled::No
    }

    fn before_tick(&mut self, tick: &mut Tick, context: &mut Context) {
        match context.session.states().take_prompt() {
            Some(Prompt::Slots) if matches!(self.page, Some(Page::Slots { .. })) => self.page = None,
            Some(Prompt::Slots) => self.show_slots(context),
            Some(Prompt::Continue(preview)) => {
                self.page = Some(Page::Continue(preview));
                self.choice = 0;
                self.gestures.ignore_held();
            }
            None if !context.session.offers_states() => self.page = None,
            None => {}
        }
        if self.page.is_none() {
            self.gestures.stand_by(&mut tick.input);
            return;
        }
        tick.pace = Pace::Still;
        for gesture in self.gestures.take(&mut tick.input, context) {
            self.act(gesture, context);
        }
    }

    fn draw(&self, canvas: &mut Overlay, session: &Session) {
        let Some(page) = &self.page else { return };
        *canvas = Overlay::blank(colour::BLACK);
        match page {
            Page::Slots { contents, .. } => self.draw_slots(canvas, "save states", contents),
            Page::Replace { contents } => {
                self.draw_slots(canvas, &format!("{} is in use", Slot::ALL[self.row]), contents);
            }
            Page::Continue(preview) => {
                begin_page(canvas, &format!("{:.31}", session.title()), colour::NAVY);
                draw_state(canvas, (SIDE - THUMBNAIL) / 2, preview);
            }
        }
        let width = page.button_width();
        for (index, &choice) in page.choices().iter().enumerate() {
            let (left, label) = (index as i32 * width, glyphs(choice.label()));
            let is_selected = index == self.choice;
            let ink = if page.allows(choice, self.row) { colour::WHITE } else { colour::LAVENDER };
            canvas.fill_rect(left + 1, BUTTONS_TOP, width - 2, BUTTON_HEIGHT, colour::NAVY);
            if is_selected {
                canvas.outline(left + 1, BUTTONS_TOP, width - 2, BUTTON_HEIGHT, colour::YELLOW);
            }
            canvas.text(left + (width + 1 - Overlay::text_width(&label)) / 2, BUTTONS_TOP + 3, &label, ink);
        }
    }
}

impl StatesPanel {
    fn show_slots(&mut self, context: &mut Context) {
        let states = context.session.states();
        let read = |slot| match states.preview(slot) {
            Ok(preview) => preview.map_or(Contents::Empty, Contents::State),
            Err(error) => Contents::Unusable(format!("{error:#}")),
        };
        if self.page.is_none() {
            self.gestures.ignore_held();
            // The automatic slot is seldom the one that is wanted in the middle of a game.
            self.row = self.row.max(1);
        }
        self.page = Some(Page::Slots { contents: Slot::ALL.map(read).into(), can_undo: states.can_undo_load() });
        self.choice = 0;
        self.settle_choice();
    }

    /// Moves on from a choice that does not apply to the slot.
    fn settle_choice(&mut self) {
        if self.page.as_ref().is_some_and(|page| !page.allows(page.choices()[self.choice], self.row)) {
            self.choice = 0;
            self.move_choice(0);
        }
    }

    /// To the first allowed choice that is at least `distance` to the right, round the end.
    fn move_choice(&mut self, distance: isize) {
        let Some(page) = &self.page else { return };
        let (choices, step) = (page.choices(), if distance < 0 { -1 } else { 1 });
        let place =
            |steps: isize| (self.choice as isize + distance + steps * step).rem_euclid(choices.len() as isize) as usize;
        let mut places = (0..choices.len() as isize).map(place);
        self.choice = places.find(|&place| page.allows(choices[place], self.row)).unwrap_or(0);
    }

    fn act(&mut self, gesture: Gesture, context: &mut Context) {
        let Some(page) = &self.page else { return };
        let rows = Slot::ALL.len();
        let allowed_at = |point| page.choice_at(point).filter(|&index| page.allows(page.choices()[index], self.row));
        match gesture {
            Gesture::Press(Button::Left) => self.move_choice(-1),
            Gesture::Press(Button::Right) => self.move_choice(1),
            Gesture::Press(Button::Up) | Gesture::Wheel(1..) => self.select((self.row + rows - 1) % rows),
            Gesture::Press(Button::Down) | Gesture::Wheel(_) => self.select((self.row + 1) % rows),
            Gesture::Press(_) => self.choose(page.choices()[self.choice], context),
            Gesture::Point(point) => self.choice = allowed_at(point).unwrap_or(self.choice),
            Gesture::Click(point) => match allowed_at(point) {
                Some(index) => self.choose(page.choices()[index], context),
                None if (0..LIST_WIDTH).contains(&point.x)
                    && (0..rows as i32 * ROW_HEIGHT).contains(&(point.y - LIST_TOP)) =>
                {
                    self.select(((point.y - LIST_TOP) / ROW_HEIGHT) as usize);
                }
                None => {}
            },
            Gesture::Back => match page {
                Page::Slots { .. } => self.choose(Choice::Back, context),
                Page::Replace { .. } => self.choose(Choice::Keep, context),
                // Neither answer is one to give by accident.
                Page::Continue(_) => {}
            },
            Gesture::Pad(_) => {}
        }
    }

    fn select(&mut self, row: usize) {
        if let Some(Page::Slots { .. }) = self.page {
            self.row = row;
            self.settle_choice();
        }
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) {
        let (slot, mut states) = (Slot::ALL[self.row], context.session.states());
        match (choice, self.page.take()) {
            (Choice::Save, Some(Page::Slots { contents, .. })) if !matches!(contents[self.row], Contents::Empty) => {
                self.page = Some(Page::Replace { contents });
                self.choice = 0;
            }
            (Choice::Save | Choice::Replace, page) => {
                states.save_slot(slot);
                self.page = page;
                self.show_slots(context);
                // A second press must not load or save again.
                self.move_choice(-1);
            }
            (Choice::Keep, page) => {
                self.page = page;
                self.show_slots(context);
            }
            (Choice::Load, page) => {
                if !states.load_slot(slot) {
                    self.page = page;
                }
            }
            (Choice::Continue, _) => _ = states.load_slot(Slot::Auto),
            (Choice::Undo, _) => _ = states.undo_load(),
            (Choice::Back | Choice::StartAfresh, _) => {}
        }
    }

    fn draw_slots(&self, canvas: &mut Overlay, heading: &str, contents: &[Contents]) {
        begin_page(canvas, heading, colour::NAVY);
        for (row, (slot, contents)) in Slot::ALL.iter().zip(contents).enumerate() {
            let top = LIST_TOP + row as i32 * ROW_HEIGHT;
            if row == self.row {
                canvas.fill_rect(1, top, LIST_WIDTH, ROW_HEIGHT - 1, colour::NAVY);
            }
            let ink = match contents {
                _ if row == self.row => colour::YELLOW,
                Contents::Empty => colour::LAVENDER,
                _ => colour::WHITE,
            };
            canvas.text(2 * MARGIN, top + 2, &glyphs(&slot.to_string()), ink);
            let summary = match contents {
                Contents::Empty => "-".to_owned(),
                Contents::State(preview) => preview.note.date.map_or("used".to_owned(), day_of),
                Contents::Unusable(_) => "!".to_owned(),
            };
            let summary = glyphs(&summary);
            canvas.text(LIST_WIDTH - Overlay::text_width(&summary), top + 2, &summary, ink);
        }
        let left = SIDE - THUMBNAIL - MARGIN;
        let (text, ink) = match &contents[self.row] {
            Contents::State(preview) => return draw_state(canvas, left, preview),
            Contents::Empty if Slot::ALL[self.row] == Slot::Auto => ("saved when you leave the game", colour::LAVENDER),
            Contents::Empty => ("empty", colour::LAVENDER),
            Contents::Unusable(reason) => (reason.as_str(), colour::PINK),
        };
        canvas.outline(left - 1, LIST_TOP, THUMBNAIL + 2, THUMBNAIL + 2, colour::NAVY);
        for (line, text) in (0..).zip(wrap_to(text, THUMBNAIL - 2 * MARGIN, 9)) {
            canvas.text(left + MARGIN, LIST_TOP + 4 + line * LINE_HEIGHT, &text, ink);
        }
    }
}

fn draw_state(canvas: &mut Overlay, left: i32, preview: &StatePreview) {
    canvas.outline(left - 1, LIST_TOP, THUMBNAIL + 2, THUMBNAIL + 2, colour::LAVENDER);
    for y in 0..THUMBNAIL {
        for x in 0..THUMBNAIL {
            canvas.set_pixel(left + x, LIST_TOP + 1 + y, halved(&preview.picture, x as usize, y as usize));
        }
    }
    let below = LIST_TOP + THUMBNAIL + 5;
    if let Some(date) = preview.note.date {
        let [year, month, day, hour, minute, _] = local_fields(date);
        canvas.text(left, below, &glyphs(&format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")), colour::GREY);
    }
    if preview.is_of_other_edition {
        canvas.text(left, below + LINE_HEIGHT + 1, b"cart has changed", colour::PINK);
    }
}

/// The commonest colour of four pixels, so that dithering does not pick one at random.
fn halved(picture: &Picture, x: usize, y: usize) -> u8 {
    let square = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| picture.pixel(2 * x + right, 2 * y + down));
    let count = |colour: &u8| square.iter().filter(|&other| other == colour).count();
    square.into_iter().max_by_key(|colour| (count(colour), *colour)).unwrap_or(0)
}

fn local_fields(date: Clock) -> [i32; 6] {
    date::fields(date.unix_seconds.saturating_add(date.utc_offset.into()))
}

fn day_of(date: Clock) -> String {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let [_, month, day, ..] = local_fields(date);
    format!("{day} {}", MONTHS[month as usize - 1])
}
