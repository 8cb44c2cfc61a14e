//! The open editors: who gets each key and click, and what the frame's own keys and buttons do.

use kart8_console::Overlay;

use super::action::{Focus, FrameAction};
use super::bars::{self, Bars};
use super::dialog::{Answer, Question};
use super::document::Undone;
use super::help_page;
use super::input_state::InputState;
use super::kind::TabKind;
use super::layout::{CANVAS, GAME};
use super::tab::{PointerEvent, Tab, TabContext, View};
use super::tabs::Tabs;
use super::widget::{Hint, action_at, theme};
use super::work::Work;
use crate::event::{Event, Notice, Severity};
use crate::input::{InputEvent, Key, KeyPress, MouseButton, Point};
use crate::session::{Activity, Command, Pace, Session};
use crate::ui::hotkeys::Action;
use crate::ui::{Context, Handled, HostRequest, Tick};

/// A reload within so many ticks of a save is taken for its echo.
const ECHO_TICKS: u32 = 180;

pub struct Desk {
    pub work: Work,
    tabs: Tabs,
    focus: Focus,
    question: Option<Question>,
    shows_help: bool,
    /// Whether the clipboard's text, which the host has been asked for, is meant for the tab and not for the game.
    awaits_paste: bool,
    wishes_to_close: bool,
    last_save: Option<LastSave>,
    ticks: u32,
}

/// What a save said, and the counts at that time.
struct LastSave {
    notice: Notice,
    ticks: u32,
    file_reads: u32,
}

impl Desk {
    pub fn new(mut work: Work, tab: TabKind, session: &mut Session) -> Self {
        let mut tabs = Tabs::new();
        tabs.show(tab);
        Self {
            question: work.find_unsaved(session.events()).map(Question::Recover),
            focus: Focus::Editor,
            shows_help: false,
            awaits_paste: false,
            wishes_to_close: false,
            last_save: None,
            ticks: 0,
            work,
            tabs,
        }
    }

    pub fn replace_work(&mut self, work: Work, session: &mut Session) {
        self.work.keep_against_a_kill(session.events());
        self.work = work;
        self.question = self.work.find_unsaved(session.events()).map(Question::Recover);
    }

    pub fn reopen(&mut self, session: &mut Session) {
        self.focus = Focus::Editor;
        if let Err(error) = self.work.refresh(session.events()) {
            session.events().warn(format!("{error:#}"));
        }
    }

    pub fn close(&mut self, input: &mut InputState, session: &mut Session) {
        self.end_drag(input, session);
        self.tabs.shown_mut().leave();
        self.shows_help = false;
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn is_offering_unsaved(&self) -> bool {
        matches!(self.question, Some(Question::Recover(_)))
    }

    /// Whether a change from outside must wait.
    pub fn is_busy(&self) -> bool {
        self.is_asking() || self.work.document.data() != self.work.document.committed()
    }

    pub fn take_wish_to_close(&mut self) -> bool {
        std::mem::take(&mut self.wishes_to_close)
    }

    pub fn ask_before_quitting(&mut self, input: &mut InputState, session: &mut Session) {
        self.end_drag(input, session);
        self.question = Some(Question::Quit);
    }

    /// The game waits while it is covered.
    pub fn hold_game(&self, tick: &mut Tick) {
        if self.is_asking() || self.shows_help {
            tick.pace = Pace::Still;
        }
    }

    pub fn tick(&mut self, input: &InputState, session: &Session) {
        self.ticks = self.ticks.wrapping_add(1);
        let view = View { data: self.work.document.data(), input, session, ticks: self.ticks };
        for tab in self.tabs.all_mut() {
            tab.tick(&view);
        }
    }

    /// A watched save comes back as a reload, whose notice would hide what became of the save.
    pub fn observe(&mut self, notice: &Notice, session: &mut Session) {
        if notice.severity == Severity::Information
            && notice.brief.is_some()
            && let Some(save) = self.last_save.take_if(|save| save.file_reads != session.file_reads())
            && self.ticks.wrapping_sub(save.ticks) < ECHO_TICKS
        {
            session.events().push(Event::Notice(Notice { full: None, ..save.notice }));
        }
    }

    pub fn mix_sound(&mut self, samples: &mut Vec<i16>) {
        self.tabs.shown_mut().mix_sound(self.work.document.data(), samples);
    }

    pub fn handle(&mut self, event: &mut InputEvent, input: &mut InputState, context: &mut Context) -> Handled {
        if let Some(question) = &self.question {
            if let Some(answer) = question.answer(event, input.pointer) {
                self.take_answer(answer, &mut context.session);
            }
            let quits = Action::pressed(event) == Some(Action::Quit);
            return if quits { Handled::No } else { Handled::Yes };
        }
        match event {
            InputEvent::KeyDown(press) => return self.key(*press, input, context),
            InputEvent::Character(_) if self.focus == Focus::Editor => return Handled::Yes,
            InputEvent::PointerDown(button) => return self.click(*button, input, context),
            InputEvent::PointerMoved(point) => {
                *point = Point { x: point.x - GAME.x, y: point.y - GAME.y };
                if let Some(button) = input.button {
                    self.point(PointerEvent::Drag(button), input, &mut context.session);
                }
            }
            InputEvent::PointerUp(button) if input.button == Some(*button) => {
                self.end_drag(input, &mut context.session)
            }
            InputEvent::FocusLost => self.end_drag(input, &mut context.session),
            InputEvent::Wheel(turn) if !GAME.contains(input.pointer) => {
                self.point(PointerEvent::Wheel(*turn), input, &mut context.session);
                return Handled::Yes;
            }
            InputEvent::Paste(text) if self.awaits_paste => {
                self.paste(text, input, &mut context.session);
                return Handled::Yes;
            }
            _ => {}
        }
        Handled::No
    }

    fn key(&mut self, press: KeyPress, input: &mut InputState, context: &mut Context) -> Handled {
        let hotkey = Action::of(&press);
        if self.shows_help && matches!(press.key, Key::F1 | Key::Escape) {
            self.shows_help = press.is_repeat;
            return Handled::Yes;
        }
        if let Some(action) = FrameAction::of(press, self.focus, &self.tabs, &context.session) {
            if !press.is_repeat || matches!(action, FrameAction::Undo | FrameAction::Redo) {
                self.perform(action, input, context);
            }
            return Handled::Yes;
        }
        // A tab may take Alt-Enter for Enter.
        if self.focus == Focus::Editor
            && hotkey != Some(Action::FillScreen)
            && !self.shows_help
            && self.with_tab(input, &mut context.session, |tab, context| tab.key(press, context)) == Handled::Yes
        {
            return Handled::Yes;
        }
        if self.focus == Focus::Game {
            self.awaits_paste = false;
            return Handled::No;
        }
        match hotkey {
            Some(Action::Help) | None => Handled::Yes,
            Some(_) => Handled::No,
        }
    }

    fn click(&mut self, button: MouseButton, input: &mut InputState, context: &mut Context) -> Handled {
        if input.button.is_some() || std::mem::take(&mut self.shows_help) {
            return Handled::Yes;
        }
        if let Some(action) = action_at(&self.bars(&context.session).buttons(), input.pointer) {
            if button == MouseButton::Left {
                self.perform(action, input, context);
            }
            return Handled::Yes;
        }
        if !GAME.contains(input.pointer) {
            self.focus = Focus::Editor;
        } else if self.focus == Focus::Game && (context.session.wants_keyboard() || context.session.is_in_menu()) {
            return Handled::No;
        } else if !self.tabs.shown().paints_on_game() {
            self.focus = Focus::Game;
            return Handled::Yes;
        }
        input.button = Some(button);
        self.point(PointerEvent::Down(button), input, &mut context.session);
        Handled::Yes
    }

    fn perform(
        &mut self,
        action: FrameAction,
        input: &mut InputState,
        Context { session, requests, .. }: &mut Context,
    ) {
        self.end_drag(input, session);
        if self.is_asking() {
            return;
        }
        self.shows_help = action == FrameAction::Help;
        match action {
            FrameAction::Show(kind) => {
                self.tabs.show(kind);
                self.focus = Focus::Editor;
            }
            FrameAction::Undo => {
                let undone = self.work.document.undo();
                self.show_undone(undone, "undo", session);
            }
            FrameAction::Redo => {
                let redone = self.work.document.redo();
                self.show_undone(redone, "redo", session);
            }
            FrameAction::Save => {
                self.save(session);
            }
            FrameAction::Copy => {
                requests.extend(self.with_tab(input, session, |tab, context| tab.copy(context)).map(HostRequest::Copy));
            }
            FrameAction::Cut => {
                requests.extend(self.with_tab(input, session, |tab, context| tab.cut(context)).map(HostRequest::Copy));
            }
            FrameAction::Paste => {
                self.awaits_paste = true;
                requests.push(HostRequest::Paste);
            }
            FrameAction::Help => {}
            FrameAction::Close => self.wishes_to_close = true,
            FrameAction::PassKeys if self.focus == Focus::Game => self.focus = Focus::Editor,
            FrameAction::PassKeys => self.focus = Focus::Game,
            FrameAction::Step => session.send(Command::Step(1)),
            // Whoever sets the game going is about to play it, and the arrows would otherwise shift a sprite.
            FrameAction::TogglePause => {
                if session.activity() == Activity::Paused {
                    self.focus = Focus::Game;
                }
                session.send(Command::TogglePause);
            }
            FrameAction::Restart => {
                self.focus = Focus::Game;
                session.send(Command::Restart);
            }
        }
    }

    fn show_undone(&mut self, undone: Undone, verb: &str, session: &mut Session) {
        match undone {
            Undone::Nothing => session.events().flash(format!("there is nothing to {verb}")),
            Undone::StepIn(kind) => self.tabs.show(kind),
            Undone::OutsideChange => session.events().flash(format!("{verb}: a change that came from the files")),
        }
    }

    fn save(&mut self, session: &mut Session) {
        match self.work.save(session.events()) {
            Ok(notice) => {
                session.events().push(Event::Notice(notice.clone()));
                self.last_save = Some(LastSave { notice, ticks: self.ticks, file_reads: session.file_reads() });
            }
            Err(error) => session.events().warn(format!("not saved: {error:#}. Your edits are still here")),
        }
    }

    fn paste(&mut self, text: &str, input: &InputState, session: &mut Session) {
        self.awaits_paste = false;
        self.with_tab(input, session, |tab, context| {
            if let Err(cause) = tab.paste(text, context) {
                context.document.revert();
                context.session.events().warn(format!("cannot paste: {cause}"));
            }
        });
    }

    fn take_answer(&mut self, answer: Answer, session: &mut Session) {
        match (self.question.take(), answer) {
            (Some(Question::Quit), Answer::Yes | Answer::Discard) => {
                if answer == Answer::Yes {
                    self.save(session);
                } else {
                    self.work.discard(session.events());
                }
                if !self.work.is_unsaved() {
                    session.send(Command::Quit);
                }
            }
            (Some(Question::Overwrite { tab, changed, .. }), Answer::Yes) => {
                *self.work.document.data_mut() = *changed;
                self.work.commit(tab);
            }
            (Some(Question::Recover(recovered)), Answer::Yes) => self.work.recover(&recovered, session.events()),
            _ => {}
        }
    }

    fn end_drag(&mut self, input: &mut InputState, session: &mut Session) {
        if let Some(button) = input.button.take() {
            self.point(PointerEvent::Up(button), input, session);
        }
    }

    fn point(&mut self, event: PointerEvent, input: &InputState, session: &mut Session) {
        self.with_tab(input, session, |tab, context| tab.pointer(event, context));
    }

    /// Lets the tab act. Unless a drag is under way, what it has changed by then is one step.
    fn with_tab<T>(
        &mut self,
        input: &InputState,
        session: &mut Session,
        act: impl FnOnce(&mut dyn Tab, &mut TabContext) -> T,
    ) -> T {
        let mut context = TabContext { document: &mut self.work.document, input, session, next_tab: None };
        let outcome = act(self.tabs.shown_mut(), &mut context);
        let next_tab = context.next_tab;
        if input.button.is_none() || next_tab.is_some() {
            self.end_step();
        }
        if let Some(kind) = next_tab {
            self.tabs.show(kind);
        }
        outcome
    }

    fn end_step(&mut self) {
        let tab = self.tabs.shown().kind();
        let Work { document, shared_memory, .. } = &mut self.work;
        match shared_memory.endangered(tab, document.committed(), document.data()) {
            Some(bands) => {
                self.question = Some(Question::Overwrite { tab, bands, changed: Box::new(*document.data()) });
                document.revert();
            }
            None => self.work.commit(tab),
        }
    }

    fn bars<'a>(&'a self, session: &'a Session) -> Bars<'a> {
        Bars { tabs: self.tabs.kinds(), shown: self.tabs.shown().kind(), focus: self.focus, work: &self.work, session }
    }

    pub fn draw(&self, canvas: &mut Overlay, input: &InputState, session: &Session) {
        let blank = Overlay::with_size(CANVAS.width as u16, CANVAS.height as u16, theme::BACKGROUND);
        let game = std::mem::replace(canvas, blank);
        let view = View { data: self.work.document.data(), input, session, ticks: self.ticks };
        let bars = self.bars(session);
        let tab = self.tabs.shown();
        bars.draw(canvas, &game, input.pointer);
        tab.draw(canvas, &view);
        bars.draw_status(canvas, tab.hint(&view), input.pointer);
        if let Some(question) = &self.question {
            question.draw(canvas, self.work.name(), input.pointer);
        } else if self.shows_help {
            help_page::draw(canvas, tab.help());
            bars::draw_status(canvas, &Hint::new("back to the editor", "f1"));
        }
    }
}
