//! Whole frames of the racer, and what live coding it costs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use include_dir::{Dir, include_dir};
use kart8_console::debug::Stride;
use kart8_console::{Button, Input, Machine, MemoryFiles, Options};
use kart8_player::{ChosenCart, Config, MemoryCarts, MemorySaves, Motion, NoDeadline, Pace, Session};

static CARTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/carts");
const RACER: &str = "racer.p8";
/// The cart that is running once the menus are through.
const RACE: &str = "racer-race.p8";
/// Tapping 🅾️ for this long gets through the menus, and holding it then drives.
const MENU_FRAMES: u64 = 300;
const TAP_FRAMES: u64 = 20;

/// From the write of a file until the program has drawn a frame with the new code and said so.
fn save_to_new_frame(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    CARTS.extract(folder.path()).unwrap();
    let taps = (0..=MENU_FRAMES).step_by(TAP_FRAMES as usize);
    let script: String = taps.map(|frame| format!("{frame}\n{} o\n", frame + TAP_FRAMES / 2)).collect();
    fs::write(folder.path().join("input"), script).unwrap();
    save_racer(folder.path(), 0);
    // A watched cart that fails waits for a fix, and so would this.
    let mut check = Command::new(env!("CARGO_BIN_EXE_kart8"));
    check.args([RACER, "--headless", "--frames", "600", "--input", "input", "--data-dir", "data"]);
    assert!(check.current_dir(folder.path()).stdout(Stdio::null()).status().unwrap().success());
    let mut program = Command::new(env!("CARGO_BIN_EXE_kart8"))
        .args([RACER, "--headless", "--watch", "--seed", "1", "--input", "input", "--data-dir", "data"])
        .current_dir(folder.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(program.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.nth(2 * MENU_FRAMES as usize).unwrap();

    let mut edition = 0;
    let mut save = || {
        edition += 1;
        // A save may come at any moment of a frame.
        thread::sleep(Duration::from_millis(edition % 17));
        let (start, wanted) = (Instant::now(), edition.to_string());
        save_racer(folder.path(), edition);
        lines.find(|line| *line == wanted).unwrap();
        start.elapsed()
    };
    let mut group = criterion.benchmark_group("racer");
    group.sampling_mode(SamplingMode::Flat).sample_size(50);
    group.bench_function("save to new frame", |bencher| bencher.iter_custom(|saves| (0..saves).map(|_| save()).sum()));
    program.kill().and_then(|()| program.wait()).unwrap();
}

/// Writes the race with a `flip` of its own, which the main loop calls after each draw, that prints `edition`.
fn save_racer(folder: &Path, edition: u64) {
    let cart = CARTS.get_file(RACE).unwrap().contents_utf8().unwrap();
    let code = format!("__lua__\nlocal real_flip=flip function flip() printh({edition}) real_flip() end\n");
    fs::write(folder.join(RACE), cart.replacen("__lua__\n", &code, 1)).unwrap();
}

fn mid_race() -> Machine {
    let mut machine = Machine::new(with_files(MemoryFiles::default(), &CARTS), RACER, Options::default()).unwrap();
    for frame in 0..4 * MENU_FRAMES {
        let is_released = frame < MENU_FRAMES && frame % TAP_FRAMES < TAP_FRAMES / 2;
        machine.step(&Input::holding(if is_released { &[] } else { &[Button::O] }));
    }
    assert_eq!(machine.cart_path(), RACE);
    machine
}

/// The same second of a race again and again. The restore in between is a hundredth of it.
fn frames(criterion: &mut Criterion) {
    let mut machine = mid_race();
    let (start, throttle) = (machine.snapshot(), Input::holding(&[Button::O]));
    criterion.bench_function("racer/60 frames", |bencher| {
        bencher.iter(|| {
            machine.restore(&start);
            for _ in 0..60 {
                machine.step(&throttle);
            }
        });
    });
}

fn snapshot(criterion: &mut Criterion) {
    let mut machine = mid_race();
    let snapshot = machine.snapshot();
    println!("a snapshot of the racer holds {} KiB", snapshot.size() >> 10);
    criterion.bench_function("racer/snapshot", |bencher| bencher.iter(|| machine.snapshot()));
    criterion.bench_function("racer/restore", |bencher| bencher.iter(|| machine.restore(&snapshot)));
}

/// A load is timed into a machine at the menu, where the race's code has to be parsed too, and into the race itself.
fn state(criterion: &mut Criterion) {
    let mut machine = mid_race();
    let state = machine.save_state().unwrap();
    println!("a save state of the racer holds {} KiB", state.len() >> 10);
    criterion.bench_function("racer/write state", |bencher| bencher.iter(|| machine.save_state().unwrap()));
    criterion.bench_function("racer/read state again", |bencher| bencher.iter(|| machine.load_state(&state).unwrap()));

    let mut machine = Machine::new(with_files(MemoryFiles::default(), &CARTS), RACER, Options::default()).unwrap();
    let at_menu = machine.snapshot();
    let mut read = || {
        machine.restore(&at_menu);
        let start = Instant::now();
        machine.load_state(&state).unwrap();
        start.elapsed()
    };
    criterion
        .bench_function("racer/read state", |bencher| bencher.iter_custom(|reads| (0..reads).map(|_| read()).sum()));
}

/// The dearest step back: out of a frame, to just before a keyframe, so that a second of the race is run again.
fn step_back(criterion: &mut Criterion) {
    let cart = ChosenCart { path: RACER.to_owned(), title: String::new() };
    let carts = MemoryCarts::new(with_files(MemoryFiles::default(), &CARTS), vec![cart]);
    let config = Config { keeps_history: true, ..Config::default() };
    let mut session = Session::new(config, Rc::new(carts), Box::new(MemorySaves::default())).unwrap();
    let tick = |session: &mut Session| {
        let frame = session.frame();
        let is_released = frame < MENU_FRAMES && frame % TAP_FRAMES < TAP_FRAMES / 2;
        session.tick(Some(Input::holding(if is_released { &[] } else { &[Button::O] })), Pace::Normal, &NoDeadline);
        while session.next_event().is_some() {}
    };
    let go = |session: &mut Session, motion| {
        let start = Instant::now();
        session.debugger().go(motion).unwrap();
        while !session.is_stopped() {
            tick(session);
        }
        start.elapsed()
    };
    // Keyframes are a second apart, from the first frame.
    let second = 4 * MENU_FRAMES;
    while session.frame() < second {
        tick(&mut session);
    }
    let mut step_out_of_frame = || {
        session.debugger().go(Motion::Continue).unwrap();
        let keyframe = session.frame().div_ceil(60) * 60 + 61;
        while session.frame() < keyframe {
            tick(&mut session);
        }
        go(&mut session, Motion::Pause);
        let elapsed = go(&mut session, Motion::Back(Stride::Line));
        assert!(session.frame() < keyframe);
        session.send(kart8_player::Command::Rewind(Some(session.frame() - second)));
        while session.frame() < second {
            session.send(kart8_player::Command::Resume);
            tick(&mut session);
        }
        elapsed
    };
    let mut group = criterion.benchmark_group("racer");
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    group.bench_function("step back", |bencher| {
        bencher.iter_custom(|steps| (0..steps).map(|_| step_out_of_frame()).sum())
    });
}

fn with_files(files: MemoryFiles, folder: &Dir) -> MemoryFiles {
    let files = folder.files().fold(files, |files, file| files.with(file.path().to_str().unwrap(), file.contents()));
    folder.dirs().fold(files, with_files)
}

criterion_group!(benches, frames, save_to_new_frame, snapshot, state, step_back);
criterion_main!(benches);
