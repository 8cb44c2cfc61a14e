//! PICO-8's switches, as its manual describes them.

use std::fs;

use kart8_console::cart::Cart;

use crate::support::{PROGRAM, Run, Sandbox};

fn export(sandbox: &Sandbox, arguments: &str) -> Run {
    sandbox.command(PROGRAM).args(["game", "-export", arguments]).output().unwrap().into()
}

#[test]
fn a_script_runs_wherever_its_name_stands_and_without_its_extension() {
    let sandbox = Sandbox::default();
    sandbox.cart("test.p8", "printh('got '..stat(6))");
    fs::create_dir(sandbox.path("test")).unwrap();
    for line in ["-x test -p -run", "-p -run -x test.p8", "test.p8 -x -param -run", "run -x test --param -run"] {
        assert_eq!(sandbox.run(line).printed(), "got -run\n", "{line}");
    }
    assert_eq!(sandbox.run("-run test --headless --frames 2 -windowed 1 -width 640 -volume 0").printed(), "got \n");
    sandbox.run("test -export test.p8.png").expect(0, &[]);
    assert!(sandbox.path("test.p8.png").exists());
}

#[test]
fn no_line_passes_without_running() {
    let sandbox = Sandbox::with_cart("printh'ran'");
    sandbox.cart("two/a.p8", "");
    sandbox.cart("two/b.p8", "");
    for (line, cause) in [
        ("-x", "-x needs a cart"),
        ("-run -windowed 1", "-run needs a cart"),
        ("-export game.html", "-export needs a cart"),
        ("-x gone", "cannot read gone"),
        ("-x two", "needs one cart"),
        ("-x game other", "name one cart"),
        ("-x game -home", "-home needs a value"),
        ("-x game -hoem here", "-hoem is no switch"),
        ("-x game --help", "--help cannot be given with -x"),
        ("-x game -volume 300", "from 0 to 256"),
        ("-x game -root_path gone", "needs a folder"),
        ("check game.p8 -home here", "no option -home"),
    ] {
        assert_eq!(sandbox.run(line).expect(2, &[cause]).stdout, "", "{line}");
    }
    // Only there can a test deny it a window.
    if cfg!(target_os = "linux") {
        assert_eq!(sandbox.run("-home here").expect(2, &["--headless"]).stdout, "");
    }
    sandbox.cart("fails.p8", "assert(false)");
    sandbox.run("-x fails").expect(1, &["assertion failed"]);
    sandbox.cart("exports.p8", "export'game.bin'");
    sandbox.run("-x exports").expect(2, &["game.bin is not written"]);
}

#[test]
fn harmless_switches_are_ignored_with_a_warning() {
    let sandbox = Sandbox::with_cart("printh'ran'");
    let run = sandbox.run("-draw_rect 0,0,640,480 -joystick 1 -x game -timeout 5");
    assert_eq!(
        run.expect(0, &["-draw_rect is ignored", "-joystick is ignored", "-timeout is ignored"]).stdout,
        "ran\n"
    );
    assert_eq!(sandbox.run("-joystick 0 -x game").stderr, "");
}

#[test]
fn a_script_reads_and_writes_real_files() {
    let code = "serial(0x806,0,2) serial(0x804,2,2) serial(0x807,0,4) cstore(0,0,4,'out.p8')";
    let sandbox = Sandbox::with_cart(code);
    sandbox.write("in", "ab");
    sandbox.write("piped", "cd");
    let mut command = sandbox.command(PROGRAM);
    command.args("-x game -i in -o out".split(' ')).stdin(fs::File::open(sandbox.path("piped")).unwrap());
    Run::from(command.output().unwrap()).expect(0, &[]);
    assert_eq!(sandbox.read("out"), "abcd");
    assert_eq!(&Cart::read("out.p8", sandbox.read("out.p8").as_bytes()).unwrap().data[..4], b"abcd");
}

#[test]
fn home_holds_saves_carts_and_downloads() {
    let sandbox = Sandbox::default();
    sandbox.cart("home/carts/game.p8", "cartdata'mine' dset(0,1) load'#part'");
    sandbox.cart("home/bbs/carts/part-0.p8", "printh'part'");
    assert_eq!(sandbox.run("-home home -x game").printed(), "part\n");
    assert!(sandbox.read("home/cdata/mine.p8d.txt").starts_with("00010000"));
}

#[test]
fn the_root_path_is_where_carts_are_found_and_how_far_they_reach() {
    let sandbox = Sandbox::default();
    sandbox.cart("secret.p8", "printh'secret'");
    sandbox.cart("root/lib/tool.p8", "printh'tool'");
    sandbox.cart("root/jam/game.p8", "load'../../secret' load'/lib/tool'");
    assert_eq!(sandbox.run("-root_path root -x jam/game").printed(), "tool\n");
    assert_eq!(sandbox.run("-x root/jam/game").printed(), "");
    sandbox.write("input", "0 cart=\"lib/tool.p8\"");
    assert_eq!(sandbox.run("-splore -root_path root --headless --input input").printed(), "tool\n");
}

#[test]
fn captures_go_to_the_desktop_at_the_scales_given() {
    let sandbox = Sandbox::with_cart("extcmd('set_filename','shot') extcmd'screen' flip() flip() extcmd'video' flip()");
    sandbox.run("-x game -desktop shots -screenshot_scale 1 -gif_scale 2").expect(0, &[]);
    assert_eq!(sandbox.image("shots/shot.png").width, 128);
    assert_eq!(fs::read(sandbox.path("shots/shot.gif")).unwrap()[6..8], 256u16.to_le_bytes());
}

#[test]
fn exports_have_pico_8s_names() {
    let sandbox = Sandbox::with_cart("load('level'..1)");
    sandbox.cart("level1.p8", "printh'level'");
    for name in ["copy.p8.png", "copy.p8.rom", "sheet.png", "world.map.png", "page.html"] {
        export(&sandbox, name).expect(0, &[]);
        assert!(sandbox.path(name).is_file(), "{name}");
    }
    let run = export(&sandbox, "-F -w jam.html level1").expect(0, &["no jam.js"]);
    assert!(run.stdout.contains("index.html holds game.p8, level1.p8"), "{run:?}");
    assert_eq!(sandbox.list("jam_html"), ["index.html"]);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "compresses a whole debug build"]
fn a_bin_export_is_a_folder_with_this_computers_program() {
    let sandbox = Sandbox::with_cart("printh'ran'");
    sandbox.write("readme.txt", "hello");
    export(&sandbox, "-i 32 -s 2 -c 12 jam.bin -e readme.txt").expect(0, &["-i 32 in -export is ignored", "alone"]);
    assert_eq!(sandbox.list("jam.bin/linux"), ["jam", "readme.txt"]);
    let zip = zip::ZipArchive::new(fs::File::open(sandbox.path("jam.bin/jam_linux.zip")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(zip.file_names()), ["jam/jam", "jam/readme.txt"]);
    let run = sandbox.command(sandbox.path("jam.bin/linux/jam")).arg("--headless").output().unwrap();
    assert_eq!(Run::from(run).printed(), "ran\n");
}

#[test]
fn what_cannot_be_exported_is_refused_and_leaves_nothing() {
    let sandbox = Sandbox::with_cart("");
    for (arguments, cause) in [
        ("game.js", "export a .html"),
        ("game.lua.png", "picture of code"),
        ("game.html -p plate", "-p in -export"),
        ("-t game.p8.rom", "-t in -export"),
        ("-q game.html", "-q in -export"),
        ("game", "ending in"),
        ("-f", "name of a file"),
        ("-f game.html gone.p8", "gone.p8"),
        ("game.bin -e gone.txt", "gone.txt"),
        ("copy.p8 other.p8", "only a .html or .bin"),
    ] {
        export(&sandbox, arguments).expect(2, &[cause]);
    }
    assert!(sandbox.list("").iter().all(|name| name == "game.p8" || !name.starts_with("game")));
}
