//! The layer that opens and closes the editors, and keeps them on the cart that is running.

use std::rc::Rc;

use kart8_console::Overlay;

use super::desk::Desk;
use super::input_state::InputState;
use super::kind::TabKind;
use super::work::Work;
use super::workspace::Workspace;
use crate::event::Event;
use crate::input::{InputEvent, Key, KeyPress};
use crate::session::Session;
use crate::ui::hotkeys::Action;
use crate::ui::{Context, Handled, Layer, Quit, Tick};

/// Unsaved work is written down this often, while it changes.
const KEEPING_TICKS: u32 = 30;

pub struct Editors {
    workspace: Rc<dyn Workspace>,
    /// Made when the editors first show, and kept while they are closed.
    desk: Option<Desk>,
    /// They show only once there is a cart.
    is_open: bool,
    first_tab: TabKind,
    input: InputState,
    /// The session's count when the work was last compared with its files.
    file_reads: u32,
    has_looked_for_unsaved: bool,
    ticks: u32,
}

impl Editors {
    /// They start closed.
    pub fn new(workspace: Rc<dyn Workspace>) -> Self {
        Self {
            workspace,
            desk: None,
            is_open: false,
            first_tab: TabKind::default(),
            input: InputState::default(),
            file_reads: 0,
            has_looked_for_unsaved: false,
            ticks: 0,
        }
    }

    pub fn opened_at(self, tab: TabKind) -> Self {
        Self { is_open: true, first_tab: tab, ..self }
    }

    fn toggle(&mut self, session: &mut Session) {
        self.is_open = !self.is_open;
        if !self.is_open {
            if let Some(desk) = &mut self.desk {
                desk.close(&mut self.input, session);
            }
        } else if let Some(desk) = &mut self.desk {
            desk.reopen(session);
        } else if session.machine().is_none() {
            session.events().flash("choose a cart to edit");
        }
        self.follow_game(session);
    }

    /// Work that is unsaved stays, whatever the game goes on to.
    fn follow_game(&mut self, session: &mut Session) {
        let Some(machine) = session.machine() else { return };
        let is_current =
            |desk: &Desk| desk.is_busy() || desk.work.is_unsaved() || !desk.work.is_left_behind_by(machine);
        if !self.is_open || self.desk.as_ref().is_some_and(is_current) {
            return;
        }
        match (Work::open(Rc::clone(&self.workspace), machine), &mut self.desk) {
            (Ok(work), Some(desk)) => desk.replace_work(work, session),
            (Ok(work), None) => self.desk = Some(Desk::new(work, self.first_tab, session)),
            (Err(error), _) => {
                session.events().warn(format!("cannot edit: {error:#}"));
                self.is_open = false;
            }
        }
    }

    /// Tells someone who only plays that there is work to come back to.
    fn mention_unsaved(&mut self, session: &mut Session) {
        let Some(machine) = session.machine() else { return };
        if !std::mem::replace(&mut self.has_looked_for_unsaved, true)
            && !self.is_open
            && self.workspace.unsaved(machine.cart_path()).is_ok_and(|record| record.is_some())
        {
            session.events().warn("this cart has unsaved edits from an earlier run: F12 offers them back");
        }
    }
}

impl Layer for Editors {
    fn handle(&mut self, event: &mut InputEvent, context: &mut Context) -> Handled {
        self.input.follow(event);
        if Action::pressed(event) == Some(Action::Quit) && self.before_quitting(context) == Quit::Wait {
            return Handled::Yes;
        }
        let is_asking = self.is_open && self.desk.as_ref().is_some_and(Desk::is_asking);
        if !is_asking && toggles(event, &context.session, self.is_open) {
            self.toggle(&mut context.session);
            return Handled::Yes;
        }
        let Some(desk) = &mut self.desk else { return Handled::No };
        if !self.is_open {
            return Handled::No;
        }
        let handled = desk.handle(event, &mut self.input, context);
        if desk.take_wish_to_close() {
            self.toggle(&mut context.session);
        }
        handled
    }

    fn before_tick(&mut self, tick: &mut Tick, Context { session, .. }: &mut Context) {
        self.mention_unsaved(session);
        // They would hide the library.
        if self.is_open && session.is_in_library() && self.desk.as_ref().is_some_and(|desk| !desk.is_asking()) {
            self.toggle(session);
        }
        self.follow_game(session);
        let Some(desk) = &mut self.desk else { return };
        // A file that the game refuses may be half written.
        if self.file_reads != session.file_reads() && !desk.is_busy() && session.complaint().is_none() {
            self.file_reads = session.file_reads();
            // The reload or the restart reports files that cannot be read.
            let _ = desk.work.refresh(session.events());
        }
        desk.work.send_to(session);
        if self.is_open {
            desk.hold_game(tick);
        }
    }

    fn after_tick(&mut self, Context { session, .. }: &mut Context) {
        self.ticks = self.ticks.wrapping_add(1);
        let Some(desk) = &mut self.desk else { return };
        if self.is_open {
            desk.tick(&self.input, session);
        }
        if self.ticks.is_multiple_of(KEEPING_TICKS) && !desk.is_offering_unsaved() {
            desk.work.keep_against_a_kill(session.events());
        }
    }

    fn observe(&mut self, event: &Event, context: &mut Context) {
        if let (Event::Notice(notice), Some(desk)) = (event, &mut self.desk)
            && self.is_open
        {
            desk.observe(notice, &mut context.session);
        }
    }

    fn mix_sound(&mut self, samples: &mut Vec<i16>) {
        if let Some(desk) = &mut self.desk
            && self.is_open
        {
            desk.mix_sound(samples);
        }
    }

    fn before_quitting(&mut self, context: &mut Context) -> Quit {
        match &mut self.desk {
            Some(desk) if desk.work.is_unsaved() => {
                desk.ask_before_quitting(&mut self.input, &mut context.session);
                self.is_open = true;
                Quit::Wait
            }
            _ => Quit::Now,
        }
    }

    fn finish(&mut self, context: &mut Context) {
        if let Some(desk) = &mut self.desk
            && !desk.is_offering_unsaved()
        {
            desk.work.finish(context.session.events());
        }
    }

    fn draw(&self, canvas: &mut Overlay, session: &Session) {
        if let Some(desk) = &self.desk
            && self.is_open
        {
            desk.draw(canvas, &self.input, session);
        }
    }
}

/// A cart that reads the keyboard may have a use of its own for Ctrl-E.
fn toggles(event: &InputEvent, session: &Session, is_open: bool) -> bool {
    match event {
        InputEvent::KeyDown(KeyPress { key, modifiers, is_repeat: false, .. }) => {
            *key == Key::F12 || *key == Key::E && modifiers.ctrl && (is_open || !session.wants_keyboard())
        }
        _ => false,
    }
}
