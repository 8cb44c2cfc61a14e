//! Running a cart's start-up again, in a scratch machine that nobody sees or hears.
//!
//! Start-up is the top level and `_init`. It begins from the board as it stood when the cart was launched, and gets the
//! input that it had then, so with the same code it makes the same objects in the same order.

use std::cell::RefCell;
use std::rc::Rc;

use super::graph::Graph;
use super::retired::Retired;
use crate::board::chunks::{Chunks, Version};
use crate::board::draws::{DrawLog, Draws};
use crate::board::{Board, Launch, MENU_SLOTS, MenuItem, Rom};
use crate::cart::Cart;
use crate::hardware::ram::Ram;
use crate::lua::Serial;
use crate::machine::{Machine, State, Status};
use crate::{CartError, Input, Request};

/// A start-up that is given more changes of input than this is not run again faithfully.
const MOST_INPUTS: usize = 4096;
/// How many frames an edited start-up may last, beyond twice as long as the first.
const SPARE_FRAMES: u32 = 1800;
const MOST_PRINTED_LINES: usize = 1024;

/// How the running cart began.
#[derive(Clone)]
pub struct Startup {
    board: Rc<Board>,
    launch: Launch,
    /// Each change of input, with its frame.
    inputs: Rc<Vec<(u32, Input)>>,
    frame_count: u32,
    /// `None` if the cart did not compile.
    first_version: Option<Rc<Version>>,
    /// Shared with snapshots, so that going back to before an edit need not boot again.
    pub cache: Rc<RefCell<Cache>>,
    /// `None` until the first patch.
    pub baseline: Option<Rc<Baseline>>,
}

#[derive(Default)]
pub struct Cache {
    pub first: Option<Rc<Boot>>,
    pub latest: Option<Rc<Boot>>,
}

/// The start-up that the running game descends from, as far as patches go.
pub struct Baseline {
    pub boot: Rc<Boot>,
    pub originals: Originals,
}

/// The objects that start-up has made in the running game.
#[derive(Clone)]
pub struct Originals {
    pub by_node: Vec<Option<Serial>>,
    pub retired: Retired,
}

/// What a start-up leaves behind.
pub struct Boot {
    pub version: Rc<Version>,
    pub data: Rc<Rom>,
    pub graph: Graph,
    pub ram: Ram,
    pub menu_items: [Option<MenuItem>; MENU_SLOTS],
    pub printed: Vec<String>,
    pub draws: DrawLog,
    pub table_count: Option<u32>,
}

pub struct Scratch {
    machine: Machine,
    version: Rc<Version>,
    inputs: Rc<Vec<(u32, Input)>>,
    frame: u32,
    frame_limit: u32,
    printed: Vec<String>,
}

impl Startup {
    pub fn new(board: Board, launch: &Launch, first_version: Option<Rc<Version>>) -> Self {
        let board = Board { chunks: Chunks::default(), requests: Vec::new(), profile: None, ..board };
        Self {
            board: Rc::new(board),
            launch: launch.clone(),
            inputs: Rc::default(),
            frame_count: 0,
            first_version,
            cache: Rc::default(),
            baseline: None,
        }
    }

    /// What the cart's random numbers were seeded from.
    pub fn entropy(&self) -> u32 {
        self.board.entropy
    }

    /// Notes a frame that is about to run, and is part of start-up.
    pub fn record(&mut self, input: &Input) {
        if self.inputs.len() < MOST_INPUTS && self.inputs.last().is_none_or(|(_, last)| last != input) {
            Rc::make_mut(&mut self.inputs).push((self.frame_count, input.clone()));
        }
        self.frame_count = self.frame_count.saturating_add(1);
        if Rc::strong_count(&self.cache) > 1 {
            self.cache = Rc::default();
        }
    }

    /// Roughly how many bytes patches have added. Each snapshot that shares them counts its part.
    pub fn size(&self) -> usize {
        let Some(baseline) = &self.baseline else { return 0 };
        let boot = size_of::<Boot>() + baseline.boot.graph.size() + baseline.boot.draws.size();
        boot / Rc::strong_count(baseline)
    }

    /// A scratch machine with the cart as it was launched.
    pub fn first_scratch(&self, host: &Machine) -> Option<Scratch> {
        self.scratch(host, self.launch.cart.clone(), self.first_version.clone()?).ok()
    }

    /// The error is one that only Lua's own compiler finds.
    pub fn scratch(&self, host: &Machine, cart: Rc<Cart>, version: Rc<Version>) -> Result<Scratch, CartError> {
        let board = Board { pauses_after_init: true, ..Board::clone(&self.board) };
        let mut machine = Machine::without_code(State::new(board), host.origin.clone());
        machine.launch_version(&Launch { cart, ..self.launch.clone() }, Some(version.clone()));
        if let Status::Failed(error) = machine.status() {
            return Err(error.clone());
        }
        machine.state.board.draws = Some(Box::default());
        let frame_limit = self.frame_count.saturating_mul(2).saturating_add(SPARE_FRAMES);
        Ok(Scratch { machine, version, inputs: self.inputs.clone(), frame: 0, frame_limit, printed: Vec::new() })
    }
}

impl Scratch {
    pub fn repeat_draws(&mut self, earlier: DrawLog) {
        self.machine.state.board.draws = Some(Box::new(Draws::repeating(earlier)));
    }

    /// Runs one frame, and gives the outcome if that was the last. The error says why there will be none.
    pub fn advance(&mut self) -> Result<Option<Boot>, String> {
        let latest = self.inputs.partition_point(|(frame, _)| *frame <= self.frame).checked_sub(1);
        let input = latest.map(|index| self.inputs[index].1.clone()).unwrap_or_default();
        self.machine.step(&input);
        self.frame += 1;
        for request in self.machine.take_requests() {
            if let Request::Print(line) = request
                && self.printed.len() < MOST_PRINTED_LINES
            {
                self.printed.push(line);
            }
        }
        match self.machine.status() {
            // Only a launch from within gives a scratch machine a start-up of its own.
            _ if self.machine.state.startup.is_some() => Err("start-up now runs another cart".to_owned()),
            Status::Failed(error) => Err(format!("start-up fails ({error})")),
            Status::Ended => Err("the cart now stops in its start-up".to_owned()),
            Status::Running if self.machine.is_paused_after_init() => Ok(self.capture()),
            Status::Running if self.frame > self.frame_limit => Err("start-up no longer ends".to_owned()),
            Status::Running => Ok(None),
        }
    }

    fn capture(&mut self) -> Option<Boot> {
        // Weak tables must not hold garbage by the chance of when it was last collected.
        self.machine.lua.collect();
        let board = &mut self.machine.state.board;
        Some(Boot {
            version: self.version.clone(),
            data: board.cart.authored.clone(),
            graph: Graph::capture(&self.machine.lua, board.chunks.get(board.chunks.cart)?),
            ram: board.ram.clone(),
            menu_items: board.cart.menu_items.clone(),
            printed: std::mem::take(&mut self.printed),
            draws: board.draws.take()?.made,
            table_count: board.cart.tables_made_by_startup,
        })
    }
}
