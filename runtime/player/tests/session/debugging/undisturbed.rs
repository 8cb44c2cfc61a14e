//! Stopping, looking and stepping both ways leave a run as it would have been.

#![expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "these tests read carts from disk")]

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::rc::Rc;
use std::{env, fs};

use fastrand::Rng;
use kart8_console::debug::{Breakpoint, Container, Rule};
use kart8_console::{Buttons, Input, MemoryFiles};
use kart8_player::{ChosenCart, Config, Event, MemoryCarts, MemorySaves, Motion, NoDeadline, Pace, Session};

use super::rig::*;

/// A session, with a digest of each frame that it has played.
struct Traced {
    session: Session,
    trace: BTreeMap<u64, u64>,
    /// The first frame that has never been begun.
    newest: u64,
}

impl Traced {
    fn new(files: &MemoryFiles, cart: &str, frames: u64) -> Self {
        let carts = MemoryCarts::new(files.clone(), vec![ChosenCart { path: cart.into(), title: cart.into() }]);
        let config = Config { keeps_history: true, frame_limit: Some(frames), ..Config::default() };
        let session = Session::new(config, Rc::new(carts), Box::new(MemorySaves::default())).unwrap();
        Self { session, trace: BTreeMap::new(), newest: 0 }
    }

    fn tick(&mut self) {
        // A frame that is played again must keep its first input, so it is offered none.
        let mut input = Input::default();
        if self.session.frame() >= self.newest && !self.session.is_stopped() && !self.session.is_searching() {
            input.buttons[0] = Buttons(Rng::with_seed(self.session.frame() / 8).u8(..64));
            self.newest = self.session.frame() + 1;
        }
        self.session.tick(Some(input), Pace::Normal, &NoDeadline);
        while let Some(event) = self.session.next_event() {
            let Event::Frame(frame) = event else { continue };
            let machine = self.session.machine().unwrap();
            let mut digest = DefaultHasher::new();
            (frame.samples, machine.ram(), machine.usage().memory, machine.usage().cpu.to_bits()).hash(&mut digest);
            for at in 0..128 * 128 {
                digest.write_u8(frame.picture.pixel(at % 128, at / 128));
            }
            let digest = digest.finish();
            assert_eq!(*self.trace.entry(frame.number).or_insert(digest), digest, "frame {} again", frame.number);
        }
    }

    /// Tells whether it has stopped within a few frames.
    fn go(&mut self, motion: Motion) -> bool {
        self.session.debugger().go(motion).unwrap();
        for _ in 0..12 {
            if !self.session.is_over() && !self.session.is_stopped() {
                self.tick();
            }
        }
        self.session.is_stopped()
    }

    /// Opens every variable of every call, and the tables in them breadth first. Tells how many it has seen.
    fn expand_everything(&mut self) -> usize {
        const MOST_TABLES: usize = 3000;
        let calls = self.session.machine().unwrap().call_count().min(20);
        let mut containers: Vec<_> =
            (0..calls).flat_map(|call| [Container::locals(call), Container::captured(call)]).collect();
        containers.push(Container::globals());
        let (mut opened, mut seen) = (0, 0);
        while let Some(container) = containers.get(opened).filter(|_| opened < MOST_TABLES) {
            let variables = self.session.debugger().variables(container).unwrap();
            seen += variables.len();
            containers.extend(variables.into_iter().filter_map(|variable| variable.contents));
            opened += 1;
        }
        seen
    }
}

/// Gives the number of stops, of those at breakpoints, and of variables seen.
fn compare(files: &MemoryFiles, cart: &str, frames: u64, seed: u64) -> [usize; 3] {
    let mut plain = Traced::new(files, cart, frames);
    while !plain.session.is_over() {
        plain.tick();
    }
    let mut debugged = Traced::new(files, cart, frames);
    let mut random = Rng::with_seed(seed);
    let [mut stops, mut hits, mut variables] = [0; 3];
    while !debugged.session.is_over() {
        if debugged.go(Motion::Pause) {
            for _ in 0..random.usize(..30) {
                stops += usize::from(debugged.go(IN));
            }
        }
        if let Some(call) =
            debugged.session.machine().unwrap().calls(0..1).pop().filter(|_| debugged.session.is_stopped())
        {
            let mut breakpoint = Breakpoint::new(call.location.file, call.location.line + random.u32(..3));
            breakpoint.rule.condition = random.bool().then(|| "tostr({})..rnd()".to_owned());
            breakpoint.rule.hits = Some("<4".parse().unwrap());
            debugged.session.debugger().add_breakpoint(1, breakpoint).unwrap();
            hits += usize::from(debugged.go(Motion::Continue));
        }
        if debugged.session.is_stopped() {
            variables += debugged.expand_everything();
            let mut debugger = debugged.session.debugger();
            // Whatever these do or fail to do must leave no mark.
            let _ = debugger.look(Some(0), "rnd(),tostr({},1),cls(),sfx(0),stat(0)");
            if let Some(local) =
                debugger.variables(&Container::locals(0)).unwrap().pop().and_then(|local| local.expression)
            {
                debugger.add_watch(2, Some(0), &local, Rule::default()).unwrap();
            }
            drop(debugger);
            for _ in 0..8 {
                let motion = random.choice([IN, OVER, OUT, BACK, BACK]).unwrap();
                stops += usize::from(debugged.go(motion));
            }
            if hits > 0 && random.usize(..4) == 0 && debugged.session.is_stopped() {
                stops += usize::from(debugged.go(Motion::Reverse));
            }
        }
        debugged.session.debugger().remove(1);
        debugged.session.debugger().remove(2);
        let until = debugged.newest + random.u64(..frames / 4);
        debugged.session.debugger().go(Motion::Continue).unwrap();
        while !debugged.session.is_over() && debugged.session.frame() < until {
            debugged.tick();
        }
    }
    let differs = |&(frame, digest): &(&u64, &u64)| debugged.trace.get(frame) != Some(digest);
    assert_eq!(plain.trace.iter().find(differs).map(|(frame, _)| frame), None, "{cart} differs at this frame");
    [stops + hits, hits, variables]
}

fn files_in(folder: &Path) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    let mut folders = vec![folder.to_owned()];
    while let Some(next) = folders.pop() {
        for path in fs::read_dir(next).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
                files = files.with(&name, fs::read(&path).unwrap());
            }
        }
    }
    files
}

#[test]
fn a_cart_that_shows_its_collections_and_overruns_its_frames_is_undisturbed() {
    let code = "weak=setmetatable({},{__mode='k'})
        mt={__index=function(_,k) return k end}
        function spin()
         for i=1,99 do
          yield(setmetatable({},mt)[i])
         end
         nope()
        end
        function _update60()
         local c=cocreate(spin)
         while coresume(c) do
          weak[{}]=rnd()
         end
         for i=1,btn(4) and 30000 or 9 do x=abs(i) end
        end
        function _draw()
         local count=0
         for _ in pairs(weak) do count+=1 end
         cls() print(count..' '..stat(1)..' '..stat(99)..tostr({},1))
        end";
    for seed in 0..2 {
        let [stops, ..] = compare(&MemoryFiles::default().with("game.lua", code), "game.lua", 60, seed);
        assert!(stops > 20);
    }
}

#[test]
#[ignore = "needs KART8_CARTS, a file that lists other people's carts"]
fn other_peoples_carts_are_undisturbed() {
    for (seed, cart) in (0..).zip(fs::read_to_string(env::var("KART8_CARTS").unwrap()).unwrap().lines()) {
        let (folder, name) = (Path::new(cart).parent().unwrap(), Path::new(cart).file_name().unwrap());
        let [stops, hits, variables] = compare(&files_in(folder), name.to_str().unwrap(), 300, seed);
        println!("{stops} stops, {hits} at breakpoints, {variables} variables: {cart}");
    }
}
