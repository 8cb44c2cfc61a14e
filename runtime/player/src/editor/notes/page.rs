//! Makes a [`Tab`] of an editor that works on a [`Bank`] and shares the [`Studio`].

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use kart8_console::{Machine, Overlay};

use super::studio::{Editing, Scene, Studio};
use crate::editor::document::Data;
use crate::editor::kind::TabKind;
use crate::editor::tab::{HelpSection, PointerEvent, Tab, TabContext, View};
use crate::editor::widget::Hint;
use crate::input::KeyPress;
use crate::sound::Bank;
use crate::ui::Handled;

/// A preview plays on for this many ticks after its tab is left, in case the other of the two takes it up.
const HANDOVER_TICKS: u32 = 2;

/// The methods are [`Tab`]'s.
pub trait Page {
    const KIND: TabKind;
    const HELP: &'static [HelpSection];

    fn key(&mut self, press: KeyPress, editing: &mut Editing) -> Handled;
    fn pointer(&mut self, event: PointerEvent, editing: &mut Editing);
    fn tick(&mut self, bank: &Bank, studio: &mut Studio);
    fn draw(&self, canvas: &mut Overlay, scene: Scene);
    fn hint(&self, scene: Scene) -> Option<Hint>;
    fn copy(&mut self, editing: &mut Editing) -> Option<String>;
    /// Clears what [`Self::copy`] takes.
    fn clear(&mut self, editing: &mut Editing);
    fn paste(&mut self, text: &str, editing: &mut Editing) -> Result<()>;
}

pub fn tabs(sfx: impl Page + 'static, music: impl Page + 'static) -> [Box<dyn Tab>; 2] {
    let shared = Rc::<RefCell<Shared>>::default();
    [Box::new(PageTab { page: sfx, shared: Rc::clone(&shared) }), Box::new(PageTab { page: music, shared })]
}

#[derive(Default)]
struct Shared {
    studio: Studio,
    /// Which of the two was left and when, until one of them shows again.
    left: Option<(TabKind, u32)>,
    /// As the two last saw it. Any other change is an undo, a redo or an edit to the file.
    known: Option<Bank>,
}

impl Shared {
    /// A preview goes on only from one of the two straight to the other.
    fn take_up(&mut self, shown: TabKind) {
        if let Some((kind, then)) = self.left.take()
            && (kind == shown || self.studio.ticks.wrapping_sub(then) > HANDOVER_TICKS)
        {
            self.studio.preview.stop();
        }
    }
}

struct PageTab<P> {
    page: P,
    shared: Rc<RefCell<Shared>>,
}

impl<P: Page> PageTab<P> {
    fn edit<T>(&mut self, context: &mut TabContext, act: impl FnOnce(&mut P, &mut Editing) -> T) -> T {
        let mut bank = Bank::read(context.document.data());
        let mut shared = self.shared.borrow_mut();
        shared.take_up(P::KIND);
        let mut editing = Editing {
            bank: &mut bank,
            studio: &mut shared.studio,
            input: context.input,
            game: context.session.machine().map(Machine::sound),
            message: None,
            next_tab: None,
        };
        let outcome = act(&mut self.page, &mut editing);
        let Editing { message, next_tab, .. } = editing;
        bank.write(context.document.data_mut());
        shared.known = Some(bank);
        context.next_tab = next_tab;
        if let Some(message) = message {
            context.say(message);
        }
        outcome
    }

    fn look<T>(&self, view: &View, see: impl FnOnce(Scene) -> T) -> T {
        let studio = &self.shared.borrow().studio;
        let game = view.session.machine().map(Machine::sound);
        see(Scene { bank: &Bank::read(view.data), studio, pointer: view.input.pointer, game })
    }
}

impl<P: Page> Tab for PageTab<P> {
    fn kind(&self) -> TabKind {
        P::KIND
    }

    fn key(&mut self, press: KeyPress, context: &mut TabContext) -> Handled {
        self.edit(context, |page, editing| page.key(press, editing))
    }

    fn pointer(&mut self, event: PointerEvent, context: &mut TabContext) {
        self.edit(context, |page, editing| page.pointer(event, editing));
    }

    fn tick(&mut self, view: &View) {
        let Shared { studio, known, .. } = &mut *self.shared.borrow_mut();
        let bank = Bank::read(view.data);
        if let Some(old) = known.take_if(|old| *old != bank) {
            studio.reveal_change(&old, &bank);
        }
        studio.ticks = view.ticks;
        self.page.tick(known.insert(bank), studio);
    }

    fn leave(&mut self) {
        let shared = &mut *self.shared.borrow_mut();
        shared.left = Some((P::KIND, shared.studio.ticks));
    }

    fn draw(&self, canvas: &mut Overlay, view: &View) {
        self.look(view, |scene| self.page.draw(canvas, scene));
    }

    fn hint(&self, view: &View) -> Option<Hint> {
        self.look(view, |scene| self.page.hint(scene))
    }

    fn help(&self) -> &'static [HelpSection] {
        P::HELP
    }

    fn copy(&mut self, context: &mut TabContext) -> Option<String> {
        self.edit(context, P::copy)
    }

    fn cut(&mut self, context: &mut TabContext) -> Option<String> {
        self.edit(context, |page, editing| {
            let text = page.copy(editing)?;
            page.clear(editing);
            Some(text)
        })
    }

    fn paste(&mut self, text: &str, context: &mut TabContext) -> Result<(), String> {
        self.edit(context, |page, editing| page.paste(text, editing)).map_err(|error| format!("{error:#}"))
    }

    fn mix_sound(&mut self, data: &Data, samples: &mut Vec<i16>) {
        let mut shared = self.shared.borrow_mut();
        shared.take_up(P::KIND);
        shared.studio.preview.mix(&Bank::read(data), samples);
    }
}
