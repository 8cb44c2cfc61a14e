//! Save states. What follows a load is compared with the run that was never broken.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// A cart, its state at `FIXTURE_FRAME` as version 1 of the format has it, and the checksum of the `FRAMES_AFTER`
/// frames that followed in the run that wrote it.
struct Fixture {
    name: &'static str,
    code: &'static str,
    state: &'static [u8],
    trace: u32,
}

macro_rules! fixture {
    ($name:literal, $trace:literal) => {
        Fixture {
            name: concat!($name, ".lua"),
            code: include_str!(concat!("../../../tests/fixtures/states/", $name, ".lua")),
            state: include_bytes!(concat!("../../../tests/fixtures/states/", $name, ".state")),
            trace: $trace,
        }
    };
}

const FIXTURES: [Fixture; 6] = [
    fixture!("coroutine", 0x5232a053),
    fixture!("flip", 0x0acd02aa),
    fixture!("menu", 0xd35b16e5),
    fixture!("sound", 0xfc4bb2fe),
    fixture!("multicart", 0xb993c47c),
    fixture!("patched", 0x84e75ae6),
];
const FIXTURE_FRAME: u64 = 61;
const FRAMES_AFTER: usize = 240;
/// The signature, the version, the length and the checksum.
const HEADER_SIZE: usize = 24;

impl Fixture {
    fn boot(&self) -> (Machine, SharedFiles) {
        let files = SharedFiles::default();
        files.write(Area::Cart, self.name, self.code);
        files.write(Area::Cart, "second.p8", include_str!("../../../tests/fixtures/states/second.p8"));
        (Machine::new(files.clone(), self.name, Options::default()).unwrap(), files)
    }

    fn play_to(&self, frame: u64) -> Machine {
        let (mut machine, files) = self.boot();
        if self.name == "patched.lua" {
            let old = self.code.replace("step = 3", "step = 1").replace(" + sgn(x)", "").replace("y += 2", "y += 1");
            files.write(Area::Cart, self.name, old);
            machine.replay().unwrap();
            trace(&mut machine, 9);
            files.write(Area::Cart, self.name, self.code);
            machine.patch().unwrap();
            machine.evaluate("function entry() return step end").unwrap();
        }
        let frames = frame.saturating_sub(machine.frame());
        trace(&mut machine, frames as usize);
        machine
    }
}

/// Plays on, choosing the pause menu's second entry now and then, and gives a checksum of all that was seen and heard.
fn trace(machine: &mut Machine, frames: usize) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    for _ in 0..frames {
        let buttons: &[Button] = match machine.frame() {
            30 => &[Button::Down],
            60 | 90 => &[Button::X],
            _ => &[],
        };
        machine.step(&Input::holding(buttons));
        checksum.update(&machine.picture().to_indices());
        checksum.update(&machine.samples().iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>());
    }
    checksum.finalize()
}

fn with_checksum(mut state: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&state[HEADER_SIZE..]);
    state[HEADER_SIZE - 4..HEADER_SIZE].copy_from_slice(&checksum.to_le_bytes());
    state
}

#[test]
fn the_states_of_version_1_go_on_as_the_runs_that_wrote_them_did() {
    for fixture in FIXTURES {
        let (mut machine, _) = fixture.boot();
        machine.load_state(fixture.state).unwrap();
        assert_eq!(machine.frame(), FIXTURE_FRAME);
        assert_eq!(trace(&mut machine, FRAMES_AFTER), fixture.trace, "{}", fixture.name);
        assert_eq!(*machine.status(), Status::Running);
    }
}

#[test]
fn a_run_that_goes_through_a_state_at_every_frame_is_the_same_down_to_its_memory() {
    for fixture in FIXTURES {
        let (mut unbroken, (mut broken, _)) = (fixture.play_to(0), fixture.boot());
        let mut state = unbroken.save_state().unwrap();
        for frame in 0..150 {
            broken.load_state(&state).unwrap();
            assert_eq!(broken.picture(), unbroken.picture());
            assert_eq!(trace(&mut broken, 1), trace(&mut unbroken, 1), "{} in frame {frame}", fixture.name);
            assert_eq!(broken.usage(), unbroken.usage(), "{} in frame {frame}", fixture.name);
            state = broken.save_state().unwrap();
        }
    }
}

#[test]
fn a_cart_that_is_interrupted_anywhere_collects_when_it_would_have() {
    let code = "long='this constant is far too long for lua to intern it as a short one'
        weak=setmetatable({},{__mode='v'})
        function list(n,...) if (n==0) return ...
          return list(n-1,n,...) end
        for i=1,32767 do
          local row={list(i%9,long)}
          weak[i%50],weak['k'..i%300]=function() return row end,row
          if (i%700==0) printh(#weak..' '..stat(99))
          if (i%9000==0) printh(stat(0))
        end";
    let (mut unbroken, mut broken) = (boot(code), boot(code));
    while *unbroken.status() == Status::Running {
        broken.load_state(&broken.save_state().unwrap()).unwrap();
        assert_eq!(play(&mut broken, 2), play(&mut unbroken, 2));
        assert_eq!(broken.usage(), unbroken.usage());
    }
    assert_eq!((broken.status(), unbroken.frame() > 12), (&Status::Ended, true));
}

#[test]
fn a_bad_state_is_named_and_changes_nothing() {
    let [fixture, other, ..] = FIXTURES;
    let (mut machine, mut undisturbed) = (fixture.play_to(30), fixture.play_to(30));
    let changed = |at: usize, byte: u8| {
        let mut state = fixture.state.to_vec();
        state[at] = byte;
        state
    };
    let last = fixture.state.len() - 1;
    for (state, error) in [
        (Vec::new(), StateError::NotAState),
        (fixture.code.into(), StateError::NotAState),
        (fixture.state[..7].to_vec(), StateError::Truncated),
        (fixture.state[..last].to_vec(), StateError::Truncated),
        (changed(12, 2), StateError::Newer),
        (changed(30_000, 0xa5), StateError::Damaged("checksum")),
        (with_checksum(changed(last, 0x80)), StateError::Damaged("counts")),
        (other.state.to_vec(), StateError::OtherCart("flip.lua".to_owned())),
    ] {
        assert_eq!(machine.load_state(&state), Err(error));
        assert_eq!(trace(&mut machine, 3), trace(&mut undisturbed, 3));
    }
}

#[test]
fn a_built_in_of_a_later_version_is_not_taken_for_damage() {
    let mut state = FIXTURES[0].state.to_vec();
    let name = state.windows(12).rposition(|window| window == b"\x0bnext_of_nil").unwrap();
    state[name + 1] = b'z';
    assert_eq!(FIXTURES[0].boot().0.load_state(&with_checksum(state)), Err(StateError::Newer));
}

#[test]
fn a_state_fits_its_cart_renamed_or_edited_but_not_a_namesake() {
    let [fixture, other, ..] = FIXTURES;
    let is_of_other_edition = |name: &str, code: &str| {
        let mut machine = Machine::from_bytes(name, code, Options::default()).unwrap();
        machine.load_state(&[fixture.state, &[0; 99]].concat())?;
        assert_eq!((trace(&mut machine, FRAMES_AFTER), machine.cart_path()), (fixture.trace, name));
        let fresh = Machine::from_bytes(name, code, Options::default()).unwrap();
        fresh.preview_state(fixture.state).map(|preview| preview.is_of_other_edition)
    };
    assert_eq!(is_of_other_edition("renamed.lua", fixture.code), Ok(false));
    assert_eq!(is_of_other_edition(fixture.name, &fixture.code.replace("cls()", "cls(1)")), Ok(true));
    assert_eq!(is_of_other_edition(fixture.name, other.code), Err(StateError::OtherCart(fixture.name.to_owned())));
}

#[test]
fn an_edit_is_patched_into_a_loaded_state_and_snapshots_outlast_the_load() {
    let files = SharedFiles::default();
    let code = "ship={speed=1,x=0}\nfunction _update60()\nship.x+=ship.speed\nend\nfunction _draw() end";
    files.write(Area::Cart, "game.lua", code);
    let mut machine = boot_with(files.clone());
    play(&mut machine, 10);
    let state = machine.save_state().unwrap();

    files.write(Area::Cart, "game.lua", code.replace("speed=1", "speed=5"));
    let mut machine = boot_with(files);
    play(&mut machine, 1);
    let before = machine.snapshot();
    machine.load_state(&state).unwrap();
    assert_eq!(ask(&mut machine, "ship"), "{speed=1, x=10}");
    machine.patch().unwrap();
    play(&mut machine, 2);
    assert_eq!(ask(&mut machine, "ship"), "{speed=5, x=20}");
    machine.restore(&before);
    assert_eq!(ask(&mut machine, "ship"), "{speed=5, x=5}");
}

#[test]
fn a_load_requests_what_was_unsaved_and_leaves_the_file_until_the_cart_changes_it() {
    let mut machine = boot("cartdata('a') function _update60() if (btn(5)) dset(0,dget(0)+1) end");
    let saved = |machine: &mut Machine| {
        machine.flush_saves();
        let files = machine.take_requests().into_iter().filter_map(|request| match request {
            Request::Save { path, contents } => Some((path, String::from_utf8(contents[..4].to_vec()).unwrap())),
            _ => None,
        });
        files.collect::<BTreeMap<_, _>>().remove("cdata/a.p8d.txt")
    };
    hold(&mut machine, &[Button::X], 2);
    let state = machine.save_state().unwrap();
    hold(&mut machine, &[Button::X], 5);
    machine.load_state(&state).unwrap();
    assert_eq!(saved(&mut machine).as_deref(), Some("0007"));
    machine.step(&Input::default());
    assert_eq!(saved(&mut machine), None);
    machine.step(&Input::holding(&[Button::X]));
    assert_eq!(saved(&mut machine).as_deref(), Some("0003"));
}

#[test]
fn a_state_names_no_file_that_its_cart_could_not() {
    let fixture = &FIXTURES[4];
    for (honest, forged, part) in [("second.p8", "../con.p8", "cart"), ("cdata/kart8", "cdata/../..", "saves")] {
        let mut state = fixture.state.to_vec();
        let at = state.windows(honest.len()).position(|window| window == honest.as_bytes()).unwrap();
        state[at..][..forged.len()].copy_from_slice(forged.as_bytes());
        assert_eq!(fixture.boot().0.load_state(&with_checksum(state)), Err(StateError::Damaged(part)));
    }
}

#[test]
fn a_state_that_breaks_what_the_interpreter_trusts_is_refused() {
    /// A whole number from 1024 up, as the graph has it.
    fn stored(number: u32) -> [u8; 3] {
        let value = number << 4 | 2;
        [value as u8 | 0x80, (value >> 7) as u8 | 0x80, (value >> 14) as u8]
    }
    const NIL: [u8; 3] = [0x80, 0x80, 0];
    for (code, honest, forged, part) in [
        ("for i=1,30000,4321 do flip() end", stored(4321), NIL, "calls"),
        ("t={[4321]=1,a=2,b=3,c=4} flip()", stored(4321), stored(4322), "tables"),
        ("t={[4321]=1,[5432]=2} flip()", stored(4321), stored(5432), "tables"),
    ] {
        let mut machine = boot(code);
        play(&mut machine, 1);
        let mut state = machine.save_state().unwrap();
        // The copy that a dead register may hold is changed too.
        while let Some(at) = state.windows(3).position(|window| window == honest) {
            state[at..][..3].copy_from_slice(&forged);
        }
        assert_eq!(machine.load_state(&with_checksum(state)), Err(StateError::Damaged(part)), "{code}");
    }
}

#[test]
fn a_cart_that_has_failed_or_never_compiled_has_a_state_too() {
    for code in ["flip() local t={1,nil+1}", "x=", "function f() f() end f()"] {
        let (mut machine, mut other) = (boot(code), boot(code));
        finish(&mut machine);
        other.load_state(&machine.save_state().unwrap()).unwrap();
        let (Status::Failed(error), Status::Failed(loaded)) = (machine.status(), other.status()) else {
            panic!("{code}")
        };
        assert!(loaded.message.ends_with(&error.message) && loaded.kind == error.kind, "{code}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The fuzzer does this at length.
    #[test]
    fn forged_values_and_calls_are_refused_or_run(index in 0..2usize, from_end in 1..5000usize, byte: u8) {
        let (fixture, mut state) = (&FIXTURES[index], FIXTURES[index].state.to_vec());
        state[fixture.state.len() - from_end] = byte;
        let (mut machine, _) = fixture.boot();
        let frame = if machine.load_state(&with_checksum(state)).is_ok() { FIXTURE_FRAME } else { 0 };
        prop_assert_eq!(machine.frame(), frame);
        trace(&mut machine, 3);
        prop_assert!(!matches!(machine.status(), Status::Failed(error) if error.message.contains("kart8 itself")));
    }
}
