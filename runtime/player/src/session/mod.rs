//! One run, from its first frame to its last: commands go in, and events come out.

mod calendar;
mod command;
mod config;
mod debugger;
mod editing;
mod feed;
mod game;
mod picker;
mod reloader;
mod run;
mod slots;
mod stage;
mod states;
mod transport;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use kart8_console::{CartError, Input, LoadError, Machine, MapDraw, Picture, Status};

pub use command::Command;
pub use config::Config;
use debugger::Control;
pub use debugger::{Debugger, Motion};
use editing::{Editing, Time};
use reloader::{Outcome, Reloader};
use run::{Hold, Run};
pub use slots::{Continuing, Slot};
pub(crate) use slots::{HAS_SLOTS, Prompt};
pub use states::States;
use transport::Transport;
pub use transport::{Activity, Pace};

use crate::carts::Carts;
use crate::deadline::Deadline;
use crate::event::{Event, Events};
use crate::profile::Profile;
use crate::reload::{Editions, ReloadMethod};
use crate::saves::SaveStore;

/// Commands wait this many frames at most for the cart's first picture, so that they find its variables set.
const LONGEST_START: u64 = 120;
/// Nothing edits a cart in a page. Saying so lets the compiler leave that code out of the module that each one carries.
const TAKES_EDITS: bool = !cfg!(target_family = "wasm");

pub struct Session {
    run: Run,
    transport: Transport,
    reloader: Reloader,
    editing: Editing,
    is_in_page: bool,
    /// The run has it too, as its guard.
    debugger: Option<Rc<RefCell<Control>>>,
}

impl Session {
    /// Reads the cart, and writes nothing.
    pub fn new(config: Config, carts: Rc<dyn Carts>, saves: Box<dyn SaveStore>) -> Result<Self, LoadError> {
        let carts = Rc::new(Editions::new(carts));
        let reloader = Reloader::new(config.watch, carts.clone());
        Ok(Self {
            is_in_page: config.is_in_page,
            run: Run::new(config, carts, saves)?,
            transport: Transport::default(),
            editing: Editing::default(),
            debugger: None,
            reloader,
        })
    }

    /// Does the work of 1/60 s. `input` is what the player is doing, which counts once the playback has run out.
    /// Its clock is the real time, of which carts are told only when their own has strayed.
    pub fn tick(&mut self, input: Option<Input>, pace: Pace, deadline: &dyn Deadline) {
        if let Some(slots) = self.run.slots_mut() {
            slots.now = input.as_ref().and_then(|input| input.clock);
        }
        if !TAKES_EDITS {
            return self.transport.pass_time(&mut self.run, input, pace, deadline);
        }
        // An edit goes in once rewinding has stopped, rather than at every frame on the way.
        let is_rewinding = pace == Pace::Rewind && !self.reloader.is_replaying();
        // Nor does it go into the frames that a debugger only looks through.
        if !is_rewinding && (!self.is_searching() || self.reloader.is_busy()) {
            self.catch_up_with_edits();
            let outcome = self.reloader.advance(&mut self.run, deadline);
            self.follow(outcome);
            // A patch that took several ticks has brought the data of its first.
            let stands = pace == Pace::Still || self.transport.is_paused();
            self.editing.catch_up(&mut self.run, if stands { Time::Stands } else { Time::Passes });
        }
        if !is_rewinding && !self.reloader.is_busy() {
            self.run.with_guard(|guard, run| guard.work(run, deadline));
        }
        if is_rewinding || !self.reloader.holds_the_game() {
            self.transport.pass_time(&mut self.run, input, pace, deadline);
        }
        if is_rewinding {
            self.editing.catch_up(&mut self.run, Time::Stands);
        }
        if self.is_stopped() {
            self.transport.hold();
        }
    }

    pub fn send(&mut self, command: Command) {
        if matches!(command, Command::Restart | Command::Reload | Command::Replay) {
            self.editing.file_reads += 1;
        }
        if matches!(
            command,
            Command::Resume
                | Command::TogglePause
                | Command::Step(_)
                | Command::Rewind(_)
                | Command::QuickLoad
                | Command::UndoLoad
        ) {
            self.run.with_guard(|guard, run| guard.release(run));
        }
        match command {
            Command::Pause => self.transport.pause(&mut self.run),
            Command::Resume => self.transport.resume(&mut self.run),
            Command::TogglePause if self.transport.is_paused() => self.transport.resume(&mut self.run),
            Command::TogglePause => self.transport.pause(&mut self.run),
            Command::Choose(path) => {
                self.transport.play_on();
                self.run.choose(path);
            }
            Command::Quit => self.run.stop(),
            Command::Restart => self.restart(),
            Command::Reload => self.reload(self.reloader.method()),
            Command::Replay => self.reload(ReloadMethod::Replay),
            Command::Edit(edits) => self.editing.set(*edits),
            Command::Capture(capture) => self.run.capture(capture),
            Command::Profile => self.profile(),
            // The rest would move the moment that the replay is heading for.
            _ if self.reloader.is_replaying() => {}
            Command::Step(updates) => self.transport.step(updates),
            Command::Rewind(updates) => {
                self.transport.rewind(&mut self.run, updates);
                self.catch_up_with_edits();
            }
            Command::QuickSave => _ = self.states().quick_save(),
            Command::QuickLoad => {
                self.states().quick_load();
                self.catch_up_with_edits();
            }
            Command::UndoLoad => {
                self.states().undo_load();
                self.catch_up_with_edits();
            }
            Command::OpenStates => self.states().open_slots(),
            Command::Evaluate(code) => self.evaluate(&code),
        }
    }

    /// Lets something that is not input, such as a dropped file, act on the game between two frames.
    pub fn change_machine(&mut self, change: impl FnOnce(&mut Machine)) {
        if !self.reloader.is_replaying() {
            self.run.change_machine(change);
        }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.run.events.pop()
    }

    /// For the host's own notices.
    pub fn events(&mut self) -> &mut Events {
        &mut self.run.events
    }

    /// Completes the saves, the profile and the recording. The host then takes the last events.
    pub fn finish(&mut self) {
        self.run.finish();
    }

    /// A paused game stays paused, on its first picture.
    fn restart(&mut self) {
        self.reloader.forget();
        if self.run.is_held() {
            self.run.with_guard(|guard, run| guard.release(run));
            self.transport.play_on();
        }
        self.run.abandon_frame();
        self.run.restart();
        self.transport.show_one_frame();
    }

    fn reload(&mut self, method: ReloadMethod) {
        if TAKES_EDITS {
            self.run.abandon_frame();
            let outcome = self.reloader.begin(&mut self.run, method);
            self.follow(outcome);
        }
    }

    fn catch_up_with_edits(&mut self) {
        if TAKES_EDITS {
            if self.run.is_out_of_date() && !self.reloader.is_busy() {
                self.run.abandon_frame();
            }
            let outcome = self.reloader.catch_up(&mut self.run);
            self.follow(outcome);
        }
    }

    fn follow(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Preview(picture) if self.transport.is_paused() => self.run.show_preview(picture),
            Outcome::Restart => self.restart(),
            Outcome::Preview(_) | Outcome::Nothing => {}
        }
    }

    fn evaluate(&mut self, code: &str) {
        if !TAKES_EDITS {
            return;
        }
        let answer = self.run.with_history(|history, machine| {
            let has_failed = matches!(machine.status(), Status::Failed(_));
            let values = if has_failed { machine.evaluate_in(Some(0), code)? } else { machine.evaluate(code)? };
            history.note_change(machine);
            Ok(values)
        });
        let answer = answer.unwrap_or_else(|| Err(CartError::unlocated("no cart is running")));
        if answer.is_ok() {
            self.run.spoil_recording("REPL entries");
        }
        self.run.events.push(Event::Answer(answer));
    }

    fn profile(&mut self) {
        if !TAKES_EDITS {
            return;
        }
        let Some(game) = self.run.game_mut() else { return self.run.events.warn("no cart is running") };
        match game.profile.as_ref().map(|profile| profile.so_far(&game.machine)) {
            Some(profile) => self.run.events.push(Event::Profile(profile)),
            None => {
                game.profile = Some(Profile::default());
                self.run.events.tell("profiling", "profiling from here on; :profile again shows the figures");
            }
        }
    }

    pub fn states(&mut self) -> States<'_> {
        States { run: &mut self.run, reloader: &mut self.reloader }
    }

    /// Whether its games have slots for save states.
    pub fn keeps_states(&self) -> bool {
        self.run.stage().slots.is_some()
    }

    /// Whether there is a game, and slots for its save states.
    pub fn offers_states(&self) -> bool {
        self.run.stage().offers_states()
    }

    /// The debugger, which is attached from its first use on.
    pub fn debugger(&mut self) -> Debugger<'_> {
        let control = self.debugger.get_or_insert_default();
        self.run.guard = Some(control.clone());
        Debugger { control: control.borrow_mut(), run: &mut self.run, transport: &mut self.transport }
    }

    /// Forgets all breakpoints and watches, and lets a stopped game go on.
    pub fn detach_debugger(&mut self) {
        if self.run.is_held() {
            self.transport.play_on();
        }
        self.run.guard = None;
        self.debugger = None;
    }

    pub fn is_paused(&self) -> bool {
        self.transport.is_paused()
    }

    /// Whether the debugger has stopped the game.
    pub fn is_stopped(&self) -> bool {
        self.run.hold() == Hold::Stopped
    }

    /// Whether the debugger is on its way back in time.
    pub fn is_searching(&self) -> bool {
        self.run.hold() == Hold::Searching
    }

    /// Whether an edit is on its way in. A stop is found again after it.
    pub fn is_reloading(&self) -> bool {
        self.reloader.is_busy() || (self.is_stopped() && !self.run.is_in_frame())
    }

    /// The names that may follow `path` in an entry: the fields of that table, or the variables if it is empty.
    pub fn names_in(&mut self, path: &[&str]) -> Vec<String> {
        self.run.machine_to_look_at().map(|machine| machine.names_in(path)).unwrap_or_default()
    }

    /// Whether the commands so far have had their whole effect, so that the next would not overtake them.
    pub fn is_ready_for_command(&self) -> bool {
        let is_starting = self.machine().is_some_and(|machine| {
            *machine.status() == Status::Running && !machine.is_at_rest() && machine.frame() < LONGEST_START
        });
        let is_busy =
            self.is_reloading() || self.is_searching() || self.transport.is_stepping() || self.run.is_restarting();
        !is_busy && !self.is_over() && (self.transport.is_paused() || !is_starting)
    }

    /// Whether the run must end now.
    pub fn is_over(&self) -> bool {
        self.run.is_over()
    }

    /// Whether nothing more will happen without a player.
    pub fn is_played_out(&self) -> bool {
        !self.run.is_held() && !self.run.is_in_frame() && self.run.is_played_out()
    }

    /// Whether input is still coming from the playback.
    pub fn is_playing_back(&self) -> bool {
        self.run.is_playing_back()
    }

    /// Frames so far. Unlike the machine's count, this runs on through restarts and the picker.
    pub fn frame(&self) -> u64 {
        self.run.frame()
    }

    pub fn picture(&self) -> &Arc<Picture> {
        self.run.picture()
    }

    /// `None` while the picker shows.
    pub fn machine(&self) -> Option<&Machine> {
        self.run.stage().machine()
    }

    /// Where the map lies in the picture.
    pub fn map_draws(&self) -> &[MapDraw] {
        self.editing.map_draws(&self.run)
    }

    /// Goes up whenever the session is told to read the cart's files again.
    pub fn file_reads(&self) -> u32 {
        self.editing.file_reads
    }

    pub fn failure(&self) -> Option<&CartError> {
        match self.machine()?.status() {
            Status::Failed(error) => Some(error),
            _ => None,
        }
    }

    /// The cart's name, or the title that it chose, which may hold any character. It is empty in the picker.
    pub fn title(&self) -> &str {
        self.run.stage().title()
    }

    /// What the console's own pause menu shows, which only an input file reaches.
    pub fn volume(&self) -> u8 {
        self.run.stage().volume()
    }

    pub fn keeps_history(&self) -> bool {
        self.run.keeps_history()
    }

    pub fn is_in_page(&self) -> bool {
        self.is_in_page
    }

    /// Whether there is a picker or a library to go back to.
    pub fn has_picker(&self) -> bool {
        self.run.stage().has_picker()
    }

    pub fn has_library(&self) -> bool {
        self.run.stage().has_library()
    }

    /// Whether it waits for a [`Command::Choose`]. Its picture is black meanwhile.
    pub fn is_in_library(&self) -> bool {
        self.has_library() && self.machine().is_none()
    }

    /// Whether the cart reads the mouse and the keyboard as such.
    pub fn wants_keyboard(&self) -> bool {
        self.machine().is_some_and(Machine::wants_keyboard)
    }

    /// Whether the console's pause menu is open.
    pub fn is_in_menu(&self) -> bool {
        self.machine().and_then(Machine::pause_menu).is_some()
    }

    pub fn activity(&self) -> Activity {
        let passing = if self.is_searching() { Activity::Rewinding } else { self.transport.activity() };
        self.reloader.activity().unwrap_or(passing)
    }

    pub fn is_watched(&self) -> bool {
        self.reloader.is_watched()
    }

    /// Why the cart's files are not what is running.
    pub fn complaint(&self) -> Option<&str> {
        self.reloader.complaint()
    }
}
