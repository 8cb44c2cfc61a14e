//! One frame: who runs, for how long, and what is shown.

use super::{Machine, Status};
use crate::board::timing::Pass;
use crate::board::{Board, Signal};
use crate::cart::p8scii;
use crate::hardware::address::{FILL_MODE, FILL_PATTERN, KEEP_ON_STOP, PEN, SWALLOW_PAUSE, keep};
use crate::lua::{Site, Stop, Task};
use crate::{Capture, CartError, ErrorKind, Input, Request};

/// The longest error message that is kept, in characters.
const LONGEST_MESSAGE: usize = 4096;

impl Machine {
    /// Runs the frame's code, up to its end or to where an observer suspends it.
    pub(super) fn begin_frame(&mut self, input: &Input) {
        if let Some(startup) = &mut self.state.startup
            && self.state.board.cart.tables_made_by_startup.is_none()
        {
            startup.record(input);
        }
        let board = &mut self.state.board;
        board.controls.sample(input, &board.ram);
        board.clock = input.clock.map_or((board.clock.0, board.clock.1.saturating_add(1)), |clock| (clock, 0));
        if let Some(text) = &input.pasted {
            board.clipboard = p8scii::decode(text.as_bytes()).into();
        }
        if self.state.menu.is_some() {
            return self.run_menu();
        }
        match self.state.status {
            Status::Failed(_) => return,
            Status::Ended => self.rest_at_prompt(),
            Status::Running if board.timing.frames_to_wait > 0 => return board.timing.frames_to_wait -= 1,
            Status::Running => {
                begin_tick(board);
                self.run_task(Task::Cart);
            }
        }
        self.heed_pause_button();
    }

    pub(super) fn resume_frame(&mut self) {
        match self.lua.suspended_task() {
            Some(Task::Menu) => self.run_callback(),
            Some(task) => {
                self.run_task(task);
                self.heed_pause_button();
            }
            None => {}
        }
    }

    fn heed_pause_button(&mut self) {
        let is_over = self.lua.suspended_task().is_none();
        if is_over && !matches!(self.state.status, Status::Failed(_)) && takes_pause(&mut self.state.board) {
            self.open_menu();
        }
    }

    /// Runs a task for the rest of the tick. Returns whether it ran to its end.
    pub(super) fn run_task(&mut self, task: Task) -> bool {
        let state = &mut *self.state;
        let board = &mut state.board;
        let stop = self.lua.run_observed(
            task,
            board,
            self.observer.as_ref().map(|observer| observer.borrow_mut()).as_deref_mut(),
        );
        let signal = match stop {
            Stop::Suspended => return false,
            Stop::Finished if task != Task::Cart => return true,
            Stop::Interrupted => {
                board.timing.frames_to_wait = board.timing.frames_per_tick() - 1;
                if board.timing.shows_unfinished_picture() {
                    state.picture.capture(&board.ram);
                }
                return false;
            }
            Stop::Failed { message, sites } => {
                state.picture.capture(&board.ram);
                board.sound.stop_all();
                board.flush_saves();
                (state.status, state.menu) = (Status::Failed(runtime_error(board, &message, &sites)), None);
                return false;
            }
            Stop::Paused => board.signal.take().unwrap_or(Signal::Flip),
            Stop::Yielded => Signal::Flip,
            Stop::Finished => Signal::Halt,
        };
        match signal {
            Signal::Flip => {
                state.picture.capture(&board.ram);
                if board.captures_flips {
                    board.requests.push(Request::Capture(Capture::Flip(state.picture.clone())));
                }
                board.timing.flip(board.cpu.now);
            }
            Signal::Halt => {
                state.picture.capture(&board.ram);
                board.flush_saves();
                (state.status, state.menu) = (Status::Ended, None);
            }
            Signal::Launch(launch) => self.launch(&launch),
        }
        false
    }

    /// PICO-8 drops to its prompt when a cart ends, which undoes some of the draw state unless the cart asked to keep it.
    fn rest_at_prompt(&mut self) {
        let board = &mut self.state.board;
        board.latch_buttons();
        let ram = &mut board.ram;
        ram[PEN] = 6;
        if ram[KEEP_ON_STOP] & keep::FILL_PATTERN == 0 {
            ram[FILL_PATTERN..=FILL_MODE].fill(0);
        }
        if ram[KEEP_ON_STOP] & keep::PALETTES == 0 {
            ram.reset_draw_palette();
            ram.reset_display_palette();
        }
        self.state.picture.capture(ram);
    }
}

pub(super) fn begin_tick(board: &mut Board) {
    board.timing.has_latched = false;
    if std::mem::take(&mut board.timing.has_flipped) {
        board.begin_profiled_pass();
        let now = board.cpu.now;
        board.timing.pass =
            Pass { started_at: now, last_update_at: now, api_cycles_before: board.cpu.in_api, ..Pass::default() };
        if std::mem::take(&mut board.timing.is_paused_after_init) { board.latch_buttons() } else { board.tick() }
    } else if board.cpu.now == 0 {
        board.latch_buttons();
    } else if board.timing.runs_free() {
        board.tick();
    }
    board.timing.pass.ticks = board.timing.pass.ticks.saturating_add(1);
    // A call that ran past the last deadline is paid for out of this tick, though never out of later ones.
    let cycles = board.timing.cycles_per_tick();
    let debt = if board.timing.pass.ticks > 1 { (board.cpu.now - board.cpu.deadline).clamp(0, cycles - 1) } else { 0 };
    board.cpu.allow(cycles - debt);
}

/// Whether the menu opens, now that the cart has had its chance to swallow a press of pause.
fn takes_pause(board: &mut Board) -> bool {
    let half_a_second = 30 / board.timing.frames_per_tick();
    std::mem::take(&mut board.cart.wants_menu)
        || match board.controls.pause_held_for().filter(|_| board.timing.has_latched) {
            Some(0) => std::mem::take(&mut board.ram[SWALLOW_PAUSE]) == 0,
            Some(ticks) => ticks >= half_a_second,
            None => false,
        }
}

pub(super) fn runtime_error(board: &Board, message: &[u8], sites: &[Site]) -> CartError {
    let stack = board.chunks.stack(sites);
    let mut message = p8scii::encode(&message[..message.len().min(LONGEST_MESSAGE)]);
    if let Some(chunk) = board.chunks.get(board.chunks.cart) {
        message = chunk.version.program.source().restore_typed(&message);
    }
    CartError { kind: ErrorKind::Runtime, message, location: stack.first().map(|frame| frame.location.clone()), stack }
}
