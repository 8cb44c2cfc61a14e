//! What version 0.1.0 stored must open whole. It wrote the files in `fixtures/v1`; `game.p8` there is the cart that saved.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Run, Sandbox, program_file};
use kart8_console::saves::cstore_path;
use kart8_console::{Area, Input, Machine, MemoryFiles, Options};

/// What `game.p8` prints when it finds all that it saves.
const WHOLE: &str = "numbers true\nown 1 7 5\nslot 1234\n";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

fn copy(from: &Path, sandbox: &Sandbox, to: &str) {
    if from.is_file() {
        return sandbox.write(to, fs::read(from).unwrap());
    }
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), sandbox, &format!("{to}/{}", entry.file_name().display()));
    }
}

fn sandbox_with(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::default();
    for name in names {
        copy(&fixture(name), &sandbox, name);
    }
    sandbox
}

/// A sandbox with the cart in `folder`, and all its saves. The names of `cstore`'s files depend on the folder's path.
fn saved_game_in(folder: &str) -> Sandbox {
    let sandbox = sandbox_with(&["data"]);
    copy(&fixture("game.p8"), &sandbox, &format!("{folder}/game.p8"));
    let path = sandbox.path(folder).canonicalize().unwrap();
    let identity = format!("{:08x}", crc32fast::hash(path.as_os_str().as_encoded_bytes()));
    for (file, cart) in [("cstore-game.txt", "game.p8"), ("cstore-slot.txt", "slot.p8")] {
        copy(&fixture(file), &sandbox, &format!("data/{}", cstore_path(&identity, cart)));
    }
    sandbox
}

#[track_caller]
fn assert_whole(run: Run) {
    assert_eq!((&*run.stdout, &*run.stderr, run.status), (WHOLE, "", Some(0)));
}

#[test]
fn cart_data_and_stored_bytes_open_before_and_after_their_upgrade() {
    let sandbox = saved_game_in("game");
    assert_whole(sandbox.play("game --frames 70"));
    assert_whole(sandbox.play("game --frames 70"));
    let save = "data/cdata/fixture.p8d.txt";
    assert_eq!(sandbox.read(save), fs::read_to_string(fixture(save)).unwrap());
}

#[test]
fn stored_bytes_that_have_been_read_once_follow_their_cart() {
    let sandbox = saved_game_in("game");
    assert_whole(sandbox.play("game --frames 1"));
    fs::rename(sandbox.path("game"), sandbox.path("moved")).unwrap();
    assert_eq!(sandbox.play("moved --frames 1").printed(), WHOLE);
}

#[test]
fn a_recording_replays_with_the_saves_in_it() {
    let sandbox = sandbox_with(&["game.p8", "recording.input", "recording.txt"]);
    assert_eq!(sandbox.play("game.p8 --input recording.input").printed(), sandbox.read("recording.txt"));
    assert_eq!(sandbox.list("data"), [""; 0]);
}

#[test]
fn the_settings_are_read() {
    let sandbox = sandbox_with(&["settings.toml"]);
    sandbox.cart("game.p8", "extcmd'screen'");
    sandbox.play("game.p8 --settings settings.toml --record run.input").expect(0, &[]);
    assert_eq!(sandbox.image("data/captures/game_0.png").width, 2 * 128);
    assert!(sandbox.read("run.input").contains("\nvolume 6\n"));
}

#[test]
fn an_exported_game_plays_and_finds_its_saves() {
    let sandbox = sandbox_with(&["data"]);
    let program = sandbox.path(&format!("exported{EXE_SUFFIX}"));
    fs::copy(program_file(), &program).unwrap();
    fs::write(&program, [program_file(), fixture("exported.trailer")].map(|path| fs::read(path).unwrap()).concat())
        .unwrap();
    let mut command = sandbox.command(program);
    command.args(["--headless", "--frames", "70"]);
    // Only there does the sandbox stand in for the platform's data folder.
    if cfg!(target_os = "linux") {
        fs::rename(sandbox.path("data"), sandbox.path("kart8")).unwrap();
    } else {
        command.args(["--data-dir", "data/games/fixture"]);
    }
    // It cannot start while another test's child still holds the file open.
    let mut output = None;
    crate::support::wait_until("the program starts", || {
        output = command.output().ok();
        output.is_some()
    });
    assert_whole(output.unwrap().into());
}

#[test]
fn a_new_project_checks_passes_its_tests_and_plays() {
    let sandbox = sandbox_with(&["project"]);
    for command in ["check project", "test project"] {
        let run = sandbox.run(command).expect(0, &[]);
        assert!(!run.stderr.contains("warning"), "{command}: {}", run.stderr);
    }
    assert_eq!(sandbox.play("project --frames 60").expect(0, &[]).stderr, "");
}

#[test]
fn the_racer_knows_its_record() {
    let save = fs::read(fixture("data/cdata/kart8_racer.p8d.txt")).unwrap();
    let mut files = MemoryFiles::default();
    files.insert(Area::Data, "cdata/kart8_racer.p8d.txt", save);
    add_carts(&mut files, "");
    let mut machine = Machine::new(files, "racer.p8", Options::default()).unwrap();
    for _ in 0..60 {
        machine.step(&Input::default());
    }
    assert_eq!(machine.evaluate("best_lap==0x18.e4d8").unwrap(), ["true"]);
}

fn add_carts(files: &mut MemoryFiles, folder: &str) {
    let carts = Path::new(env!("CARGO_MANIFEST_DIR")).join("carts");
    for entry in fs::read_dir(carts.join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}{}", entry.file_name().display());
        match fs::read(entry.path()) {
            Ok(contents) => files.insert(Area::Cart, &path, contents),
            Err(_) => add_carts(files, &format!("{path}/")),
        }
    }
}

#[test]
fn the_road_editor_opens_its_road() {
    let sandbox = sandbox_with(&["data", "road.txt"]);
    // The menu's third entry prints the road.
    sandbox.write("print.input", "30 x\n32\n50 down\n52\n70 down\n72\n90 o\n92\n");
    assert_eq!(sandbox.play("road-editor --input print.input --frames 150").printed(), sandbox.read("road.txt"));
}
