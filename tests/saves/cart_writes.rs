//! What a cart writes in its own folder: tool carts' files, logs and captures.

use std::fs;

use crate::support::Sandbox;
use kart8_console::cart::{Cart, Image};

const TOOL: &str =
    "poke(0,9) cstore(1,0,1,'out.p8') cstore(2,0,1,'more.p8') cstore(3,0,1) save'copy' export'sheet.png'";

fn cart(sandbox: &Sandbox, name: &str) -> Cart {
    Cart::read(name, &fs::read(sandbox.path(name)).unwrap()).unwrap()
}

#[test]
fn without_the_option_each_function_warns_once_and_names_it() {
    let sandbox = Sandbox::with_cart(&format!("for i=1,3 do {TOOL} end"));
    let run = sandbox.play("game.p8").expect(0, &["copy.p8 is not written", "sheet.png is not written", "data folder"]);
    assert_eq!((run.stderr.lines().count(), run.stderr.matches("--allow-writes").count()), (3, 3), "{}", run.stderr);
    assert_eq!(sandbox.list(""), ["data", "game.p8"]);
}

#[test]
fn a_game_that_stores_into_itself_is_no_tool() {
    assert_eq!(Sandbox::with_cart("poke(0,1) cstore()").play("game.p8").expect(0, &[]).stderr, "");
}

#[test]
fn with_the_option_the_files_are_real() {
    let sandbox = Sandbox::with_cart(TOOL);
    sandbox.cart("out.p8", "-- café\n__gfx__\n70");
    assert_eq!(sandbox.play("game.p8 --allow-writes").expect(0, &[]).stderr, "");
    assert_eq!(cart(&sandbox, "out.p8").data[..4], [7, 9, 0, 0]);
    assert!(sandbox.read("out.p8").contains("-- café\n"));
    assert_eq!(cart(&sandbox, "more.p8").data[..4], [0, 0, 9, 0]);
    assert_eq!(cart(&sandbox, "game.p8").data[..4], [0, 0, 0, 9]);
    assert_eq!(sandbox.read("copy.p8"), sandbox.read("game.p8"));
    assert_eq!(sandbox.image("sheet.png").pixels[..8], [0, 0, 0, 0, 0, 0, 9, 0]);
    assert_eq!(sandbox.list("data/cstore"), [""; 0]);
}

#[test]
fn a_byte_that_is_stored_and_then_put_back_is_put_back_in_the_file() {
    let sandbox = Sandbox::with_cart("poke(0,9) cstore(0,0,1,'out') for i=1,90 do flip() end cstore(0,1,1,'out')");
    sandbox.play("game.p8 --allow-writes").expect(0, &[]);
    assert_eq!(cart(&sandbox, "out.p8").data[0], 0);
}

#[test]
fn other_formats_stand_alone() {
    let sandbox = Sandbox::with_cart(
        "#include lib.lua\nif (stat(6)=='') stop()
         cls(8) extcmd'label' poke(0x3200,24,0x0e) cstore(0x3200,0x3200,2)
         export'a.p8.png' export'-l b.png' export'c.map.png' export'd%d.wav' export'e.html'",
    );
    sandbox.write("lib.lua", "printh'included'");
    sandbox.play("game.p8 --allow-writes --param go").expect(0, &["e.html is not written", "kart8 export"]);
    fs::remove_file(sandbox.path("lib.lua")).unwrap();
    assert_eq!(sandbox.play("a.p8.png").printed(), "included\n");
    assert_eq!(sandbox.image("b.png").pixels, [8; 128 * 128]);
    assert_eq!(sandbox.image("c.map.png").width, 1024);
    assert!(fs::read(sandbox.path("d0.wav")).unwrap().starts_with(b"RIFF"));
}

#[cfg(unix)]
#[test]
fn even_with_the_option_nothing_outside_or_of_another_kind_is_replaced() {
    let sandbox = Sandbox::default();
    sandbox.cart(
        "dir/game.p8",
        "#include lib.lua\npoke(0,1) cstore(0,0,1,'code.p8') save'code' save'out' save'../up' export'art.png'",
    );
    sandbox.write("dir/lib.lua", "x=1");
    sandbox.cart("outside.p8", "x=2");
    std::os::unix::fs::symlink("lib.lua", sandbox.path("dir/code.p8")).unwrap();
    std::os::unix::fs::symlink("../outside.p8", sandbox.path("dir/out.p8")).unwrap();
    std::os::unix::fs::symlink("game.p8", sandbox.path("dir/art.png")).unwrap();
    let contents = || ["dir/game.p8", "dir/lib.lua", "outside.p8"].map(|name| sandbox.read(name));
    let before = contents();
    let warnings = ["code.p8 is not written", "out.p8 is not written", "art.png is not written", "'../up'"];
    sandbox.play("dir --allow-writes").expect(0, &warnings);
    assert_eq!(contents(), before);
    assert_eq!(sandbox.list(""), ["data", "dir", "outside.p8"]);
}

#[test]
fn printh_never_loses_an_authors_text() {
    let sandbox = Sandbox::with_cart(
        "#include code.txt\nprinth('a','notes.txt',true) printh('b','notes.txt') printh('c','code.txt') printh('d','code.txt',true)",
    );
    sandbox.write("notes.txt", "mine\n");
    sandbox.write("code.txt", "x=1\n");
    sandbox.play("game.p8").expect(0, &["notes.txt", "code.txt", "--allow-writes"]);
    assert_eq!([sandbox.read("notes.txt"), sandbox.read("code.txt")], ["mine\nb\n", "x=1\n"]);

    assert_eq!(sandbox.play("game.p8 --allow-writes").expect(0, &[]).stderr, "");
    assert_eq!([sandbox.read("notes.txt"), sandbox.read("data/backups/notes.txt.1")], ["a\nb\n", "mine\nb\n"]);
}

#[test]
fn printh_replaces_the_text_that_a_cart_made() {
    let sandbox = Sandbox::with_cart("printh(stat(6),'log.txt',true)");
    for run in ["first", "second"] {
        assert_eq!(sandbox.play(&format!("game.p8 --param {run}")).expect(0, &[]).stderr, "");
        assert_eq!(sandbox.read("log.txt").trim_end(), run);
    }
}

#[test]
fn a_screenshot_is_of_the_moment_of_the_call() {
    let sandbox = Sandbox::with_cart("for c=1,9 do cls(c) extcmd('screen',1) end extcmd'label' cls(10)");
    sandbox.play("game.p8").expect(0, &[]);
    let colour = |name: String| sandbox.image(&format!("data/captures/game_{name}.png")).pixels[0];
    assert_eq!(Vec::from_iter((0..9).map(|number| colour(number.to_string()))), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!(colour("label_0".into()), 9);
}

#[test]
fn a_name_without_a_number_replaces_its_file() {
    let sandbox = Sandbox::with_cart("extcmd('set_filename','shot') for c=1,2 do cls(c) extcmd('screen',1) end");
    sandbox.write("data/captures/shot.png", "earlier");
    for _ in 0..2 {
        sandbox.play("game.p8").expect(0, &[]);
    }
    assert_eq!(sandbox.list("data/captures"), ["shot.png"]);
    assert_eq!(sandbox.image("data/captures/shot.png").pixels[0], 2);
    assert_eq!(sandbox.list("data/backups"), ["shot.png.1"]);
    assert_eq!(sandbox.read("data/backups/shot.png.1"), "earlier");
}

#[test]
fn the_folder_parameter_saves_beside_the_cart() {
    let sandbox = Sandbox::default();
    sandbox.cart(
        "dir/game.p8",
        "extcmd'audio_rec' flip() extcmd('set_filename','take%db') extcmd('screen',0,1) extcmd('screen',1)
         extcmd('set_filename','all') extcmd('video',1,1) extcmd('audio_end',1)",
    );
    for _ in 0..2 {
        assert!(!sandbox.play("dir").expect(0, &[]).stderr.contains("warning"));
    }
    assert_eq!(sandbox.list("dir"), ["all.gif", "all.wav", "game.p8", "take0b.png", "take1b.png"]);
    assert_eq!(sandbox.list("data/captures"), ["take0b.png", "take1b.png"]);
}

#[test]
fn a_capture_does_not_replace_an_authors_picture() {
    let sandbox = Sandbox::with_cart(
        "import'art.png' for name in all{'art','photo'} do extcmd('set_filename',name) extcmd('screen',1,1) end",
    );
    let dot = Image { width: 1, height: 1, pixels: vec![9], off_palette: 0 }.to_png().unwrap();
    sandbox.write("art.png", &dot);
    sandbox.write("photo.png", &dot);
    let widths = |names: [&str; 2]| names.map(|name| sandbox.image(name).width);
    sandbox.play("game.p8").expect(0, &["art.png is not replaced", "photo.png is not replaced", "--allow-writes"]);
    assert_eq!([widths(["art.png", "photo.png"]), widths(["art_0.png", "photo_0.png"])], [[1, 1], [128, 128]]);
    sandbox.play("game.p8 --allow-writes").expect(0, &["imports it"]);
    assert_eq!(widths(["art.png", "photo.png"]), [1, 128]);
}

#[test]
fn rec_frames_gives_one_frame_for_each_flip() {
    let sandbox = Sandbox::with_cart(
        "extcmd'rec_frames' for c in all{1,2,2,3} do cls(c) for i=1,c*10000 do for j=1,20 do end end flip() end extcmd('video',1)",
    );
    sandbox.play("game.p8").expect(0, &[]);
    let file = fs::File::open(sandbox.path("data/captures/game_0.gif")).unwrap();
    let frames = gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap);
    assert_eq!(Vec::from_iter(frames.map(|frame| (frame.buffer[0], frame.delay))), [(1, 3), (2, 3), (2, 3), (3, 3)]);
}

#[test]
fn a_capture_of_nothing_warns() {
    let sandbox = Sandbox::with_cart("extcmd'audio_end' extcmd'rec' extcmd'video'");
    sandbox.play("game.p8").expect(0, &["audio_rec must come first", "no frames"]);
}
