//! The command line, headless runs and the files that they write.

pub mod support;

use std::fs::{self, File};
use std::io::Read;

use kart8_console::cart::{self, Label};
use support::Sandbox;

/// Fills the screen with colour 1, 2, 3... on successive frames.
const COUNTER: &str = "n=0 function _update60() n+=1 cls(n) end";

#[test]
fn help_has_examples_and_shells_get_completions() {
    let sandbox = Sandbox::default();
    assert!(sandbox.run("--help").printed().contains("Examples:"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(sandbox.run(&format!("completions {shell}")).printed().contains("headless"), "{shell}");
    }
    sandbox.run("--frames many").expect(2, &["--frames"]);
    sandbox.run("tset game").expect(2, &["unexpected argument 'game'", "begin with a command"]);
}

#[test]
fn a_folder_without_carts_does_not_hide_a_bundled_cart() {
    let sandbox = Sandbox::default();
    sandbox.write("racer/notes.txt", "");
    sandbox.play("racer --frames 2").expect(0, &[]);
}

#[test]
fn a_cart_is_named_by_file_or_folder_with_or_without_run() {
    let sandbox = Sandbox::default();
    sandbox.cart("dir/GAME.P8", "printh('main '..stat(6))");
    sandbox.write("bare.lua", "printh('bare ♥')");
    assert_eq!(sandbox.play("run dir/GAME.P8 --param -x").printed(), "main -x\n");
    assert_eq!(sandbox.play("dir").printed(), "main \n");
    assert_eq!(sandbox.play("bare.lua").printed(), "bare ♥\n");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs util-linux's script"]
fn a_long_run_shows_progress_on_a_terminal() {
    use std::io::Write;
    use std::process::Stdio;

    let sandbox = Sandbox::with_cart(COUNTER);
    let command = format!("exec {} game.p8 --headless --frames 999999999", support::program_in_shell());
    let mut script = sandbox.command("script");
    script.args(["-qfec", &command, "screen"]).env("TERM", "xterm").stdin(Stdio::piped());
    let mut process = support::Process::spawn(&mut script);
    let screen = || fs::read_to_string(sandbox.path("screen")).unwrap_or_default();
    support::wait_until("progress shows", || screen().contains("of 999999999"));
    process.child().stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
    process.wait().expect(0, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_error_suggests_headless() {
    let sandbox = Sandbox::with_cart("");
    sandbox.write("trace", "kept");
    sandbox.run("game.p8 --trace trace").expect(2, &["--headless"]);
    assert_eq!(sandbox.read("trace"), "kept");
}

#[test]
fn the_trace_sums_each_frames_rgb_bytes() {
    let sandbox = Sandbox::with_cart(COUNTER);
    sandbox.play("game.p8 --frames 2 --trace trace --screenshot last.png --scale 3").expect(0, &[]);
    let [navy, maroon] = [[0x1d, 0x2b, 0x53], [0x7e, 0x25, 0x53]].map(|rgb| crc32fast::hash(&rgb.repeat(128 * 128)));
    assert_eq!(sandbox.read("trace"), format!("0 {navy:08x}\n1 {maroon:08x}\n"));
    assert_eq!(sandbox.image("last.png").pixels, [2; 384 * 384]);
}

#[test]
fn a_run_stops_with_the_cart_after_its_last_picture() {
    for ending in ["", "extcmd('shutdown') ::again:: flip() goto again"] {
        let sandbox = Sandbox::with_cart(&format!("flip() cls(8) flip() {ending}"));
        sandbox.play("game.p8 --frames 600 --trace trace --screenshot last.png").expect(0, &[]);
        assert!(sandbox.read("trace").lines().count() < 10);
        assert_eq!(sandbox.image("last.png").pixels, [8; 128 * 128]);
    }
}

#[test]
fn a_seed_fixes_chance_and_the_date() {
    let sandbox = Sandbox::with_cart("printh(stat(80)..'-'..stat(81)..'-'..stat(82)..' '..rnd()..' '..rnd())");
    let first = sandbox.play("game.p8 --seed 1").printed();
    assert!(first.starts_with("2025-1-1 "), "{first}");
    assert_eq!(sandbox.play("game.p8 --seed 1").printed(), first);
    assert_ne!(sandbox.play("game.p8 --seed 2").printed(), first);
    assert_ne!(sandbox.play("game.p8").printed(), sandbox.play("game.p8").printed());
}

#[test]
fn a_gif_keeps_time_and_a_wav_holds_every_sample() {
    let sandbox = Sandbox::with_cart("?'\\ac'\nn=0 function _update60() n+=1 pset(n,100,8) end");
    sandbox
        .play("game.p8 --frames 120 --gif run.gif --scale 2 --wav run.wav --mute --screenshot last.png")
        .expect(0, &[]);

    let mut gif = gif::Decoder::new(File::open(sandbox.path("run.gif")).unwrap()).unwrap();
    let (mut canvas, mut hundredths) = (vec![0; 256 * 256], 0);
    while let Some(frame) = gif.read_next_frame().unwrap() {
        assert!(frame.delay >= 2);
        hundredths += frame.delay;
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            canvas[y * 256 + usize::from(frame.left)..][..row.len()].copy_from_slice(row);
        }
    }
    assert!((200..=202).contains(&hundredths), "{hundredths}");
    assert_eq!(canvas, sandbox.image("last.png").pixels);

    let mut wav = hound::WavReader::open(sandbox.path("run.wav")).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels, wav.len()), (22_050, 1, 44_100));
    assert!(wav.samples::<i16>().any(|sample| sample.unwrap() != 0));
}

#[test]
fn an_error_names_the_authors_file_line_and_calls() {
    let sandbox = Sandbox::default();
    sandbox.cart("dir/game.p8", "#include lib.lua\nfunction _update()\n explode()\nend");
    sandbox.write("dir/lib.lua", "function explode()\n local x=nothing.here\nend");
    let phrases = ["runtime error", "lib.lua:2:", "local x=nothing.here", "in explode at", "game.p8:6"];
    assert_eq!(sandbox.play("dir --screenshot last.png").expect(1, &phrases).stdout, "");
    assert_eq!(sandbox.image("last.png").width, 128);
    sandbox.write("dir/lib.lua", "a=1\nb=)");
    sandbox.play("dir").expect(1, &["syntax error", "lib.lua:2:3", "b=)"]);
}

#[test]
fn no_output_replaces_a_cart_one_of_its_files_or_an_input() {
    let sandbox = Sandbox::default();
    sandbox.run("new a").expect(0, &[]);
    sandbox.run("convert a/game.p8 b.p8.png").expect(0, &[]);
    for name in ["my.input", "serial", "dropped", "my.toml"] {
        sandbox.write(name, "# mine\n");
    }
    fs::hard_link(sandbox.path("a/main.lua"), sandbox.path("linked")).unwrap();
    let run = "a --frames 1 --input my.input --serial-in serial --drop dropped --settings my.toml";
    for option in ["--trace", "--screenshot", "--gif", "--wav", "--record", "--serial-out"] {
        for name in ["b.p8.png", "a/main.lua", "a/sprites.png", "linked", "serial", "dropped", "my.toml", "my.input"] {
            if (option, name) != ("--record", "my.input") {
                let before = fs::read(sandbox.path(name)).unwrap();
                sandbox.play(&format!("{run} {option} {name}")).expect(2, &[&format!("cannot write {name}")]);
                assert_eq!(fs::read(sandbox.path(name)).unwrap(), before, "{option} {name}");
            }
        }
    }
    sandbox.play(&format!("{run} --record my.input --trace my.input")).expect(2, &["cannot write my.input"]);
    assert_eq!(sandbox.read("my.input"), "# mine\n");
}

#[test]
fn nothing_is_touched_until_every_output_can_be_opened() {
    let sandbox = Sandbox::with_cart(COUNTER);
    sandbox.write("my.input", "5 left\n9 end\n");
    let run = "game.p8 --input my.input --record my.input --trace new";
    sandbox.play(&format!("{run} --gif nodir/x.gif")).expect(2, &["cannot write nodir/x.gif"]);
    sandbox.play(&format!("{run} --wav ./new")).expect(2, &["cannot write ./new", "same file"]);
    assert_eq!(sandbox.list(""), ["game.p8", "my.input"]);
    assert_eq!(sandbox.read("my.input"), "5 left\n9 end\n");
    sandbox.write("new", "longer than a trace\n".repeat(100));
    sandbox.play(run).expect(0, &[]);
    assert!(sandbox.read("my.input").ends_with("\n5 left\n9 end\n"));
    assert_eq!(sandbox.read("new").lines().count(), 9);
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    let sandbox = Sandbox::with_cart("printh('ran')");
    for option in ["--trace", "--screenshot", "--gif", "--wav", "--record"] {
        assert_eq!(sandbox.play(&format!("game.p8 {option} no/file")).expect(2, &["cannot write no/file"]).stdout, "");
        sandbox.play(&format!("game.p8 {option} ./game.p8")).expect(2, &["the cart itself"]);
        if cfg!(target_os = "linux") {
            sandbox.play(&format!("game.p8 {option} /dev/full")).expect(2, &["cannot write /dev/full"]);
        }
    }
}

#[test]
fn a_carts_captures_never_overwrite() {
    let sandbox = Sandbox::with_cart(
        "extcmd('set_filename','../shot_%d') extcmd('rec') extcmd('audio_rec') cls(9) extcmd('screen',1) flip()
         extcmd('label') extcmd('video') extcmd('audio_end')",
    );
    let cart = sandbox.read("game.p8");
    sandbox.write("data/captures/shot_0.png", "earlier");
    sandbox.play("game.p8").expect(0, &["saved"]);
    let names = ["shot_0.gif", "shot_0.png", "shot_0.wav", "shot_1.png", "shot_label_0.png"];
    assert_eq!(sandbox.list("data/captures"), names);
    assert_eq!(sandbox.read("data/captures/shot_0.png"), "earlier");
    assert_eq!(sandbox.image("data/captures/shot_1.png").pixels, [9; 128 * 128]);
    assert_eq!(sandbox.read("game.p8"), cart);
}

#[test]
fn a_folder_shows_labels_and_the_pause_menu_leads_back() {
    let sandbox = Sandbox::default();
    for (name, colour) in [("a", 8), ("B", 11)] {
        let path = format!("carts/{name}.p8");
        sandbox.cart(
            &path,
            &format!("printh('{name}') function _draw() cls(1) if(btn(4) or btn(5)) printh('pressed') end"),
        );
        let label = Some(Label::from_fn(|_, _| colour));
        sandbox.write(&path, cart::edit(&path, sandbox.read(&path).as_bytes(), |cart| cart.label = label).unwrap());
    }
    sandbox.write("carts/c.p8", "no cart");
    let choose_b = "2 down\n3\n10 o\n16\n";
    let leave = "20 pause\n22\n30 up\n32\n40 o\n42\n";
    for (input, frames, printed, colour) in [
        (String::new(), 2, "", 8),
        (choose_b.to_owned(), 9, "", 11),
        (choose_b.to_owned(), 20, "B\n", 1),
        (format!("{choose_b}{leave}"), 60, "B\n", 11),
        (format!("{choose_b}{leave}60 up\n62\n70 x\n"), 80, "B\na\n", 1),
    ] {
        sandbox.write("input", &input);
        assert_eq!(
            sandbox.play(&format!("carts --input input --frames {frames} --screenshot s.png")).printed(),
            printed
        );
        assert_eq!(sandbox.image("s.png").pixel(64, 8), Some(colour), "{input}");
    }
    sandbox.write("input", "2 up\n4 o\n");
    sandbox.play("carts --input input --frames 9").expect(0, &["warning", "c.p8"]);
}

#[test]
fn a_mistake_in_the_settings_names_its_line_and_the_choices() {
    let sandbox = Sandbox::with_cart("");
    for (text, line, allowed) in [
        ("scale = 99", 2, "from 1 to 32"),
        ("volume = 'loud'", 2, "from 0 to 8"),
        ("colume = 3", 2, "`volume`"),
        ("[keys.player9]", 2, "player0 to player7"),
        ("[keys.player0]\njump = 'z'", 3, "up, down, o, x, pause"),
        ("[keys.player0]\no = ['z',\n'spacebar']", 4, "tab, space"),
        ("[pad]\no = 'triangle'", 3, "west, north"),
        ("scale = ", 2, "scale = "),
    ] {
        sandbox.write("my.toml", format!("# mine\n{text}\n"));
        sandbox.run("game.p8 --settings my.toml").expect(2, &[&format!("my.toml, line {line}:"), allowed]);
    }
}

/// Saves just before it prints, so that the save is lost unless the run ends cleanly.
const SAVE_AND_PRINT: &str = "cartdata('t') dset(0,1.5) function _update60() printh('line') end";
const ALL_OUTPUTS: &str = "game.p8 --trace trace --wav run.wav --gif run.gif --screenshot last.png --record input";

fn assert_complete(sandbox: &Sandbox) {
    let frames = sandbox.read("trace").lines().count() as u32;
    assert!(sandbox.read("data/cdata/t.p8d.txt").starts_with("00018000"));
    assert!(sandbox.read("input").ends_with(&format!("{frames} end\n")));
    assert_eq!(hound::WavReader::open(sandbox.path("run.wav")).unwrap().len().abs_diff(frames * 735 / 2) / 2, 0);
    assert_eq!(fs::read(sandbox.path("run.gif")).unwrap().last(), Some(&b';'));
    assert_eq!(sandbox.image("last.png").width, 128);
}

#[test]
fn a_closed_pipe_ends_the_run_cleanly() {
    let sandbox = Sandbox::with_cart(SAVE_AND_PRINT);
    let mut process = sandbox.start(ALL_OUTPUTS);
    process.child().stdout.take().unwrap().read_exact(&mut [0; 5]).unwrap();
    assert_eq!(process.wait().expect(0, &[]).stderr, "");
    assert_complete(&sandbox);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_run_cleanly() {
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::with_cart(SAVE_AND_PRINT);
        let mut process = sandbox.start(ALL_OUTPUTS);
        process.child().stdout.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();
        process.signal(signal);
        process.wait().expect(0, &[]);
        assert_complete(&sandbox);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_ends_the_run_unless_it_is_under_nohup() {
    for (launcher, is_protected) in [("env", false), ("nohup", true)] {
        let sandbox = Sandbox::with_cart("function _update60() end");
        let program = support::program_in_shell();
        let script = format!("exec {launcher} {program} game.p8 --headless --watch --trace trace --data-dir data");
        let mut process = support::Process::spawn(sandbox.command("sh").args(["-c", &script]));
        let frames = || fs::read_to_string(sandbox.path("trace")).unwrap_or_default().lines().count();
        support::wait_until("it runs", || frames() > 0);
        process.signal("HUP");
        if is_protected {
            let later = frames() + 60;
            support::wait_until("it has run on", || frames() > later);
            process.signal("TERM");
        }
        process.wait().expect(0, &[]);
    }
}

#[test]
fn the_bundled_racer_plays_from_any_folder_with_or_without_its_name() {
    let sandbox = Sandbox::default();
    sandbox.play("--frames 30 --seed 1 --trace bare --screenshot racer.png").expect(0, &[]);
    sandbox.play("racer --frames 30 --seed 1 --trace named").expect(0, &[]);
    assert_eq!(sandbox.read("bare"), sandbox.read("named"));
    assert!(sandbox.image("racer.png").pixels.iter().any(|&colour| colour != 0));
    sandbox.play("raser").expect(2, &["raser", "racer"]);
}
