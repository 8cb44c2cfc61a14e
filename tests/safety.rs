//! Files from strangers: what is refused, and what a cart cannot reach.

pub mod support;

use std::fs::File;

use kart8_console::cart::{Cart, Format, Image};
use support::Sandbox;

#[test]
fn what_is_no_cart_gets_a_message_that_names_the_cause() {
    let sandbox = Sandbox::default();
    let cart = Cart { code: b"print('hello') ".repeat(20), ..Cart::default() };
    let png = cart.write(Format::Png).unwrap();
    let mut corrupt = cart.write(Format::Rom).unwrap();
    corrupt[0x4308..].fill(0);
    let small = Image { width: 2, height: 3, pixels: vec![0; 6], off_palette: 0 }.to_png().unwrap();
    for (name, contents, cause) in [
        ("empty.p8", &b""[..], "is empty"),
        ("foreign.p8", b"%PDF-1.7\n", "begins with `pico-8 cartridge`"),
        ("notes.doc", b"hello", ".p8"),
        ("cut.p8.png", &png[..png.len() / 2], "truncated"),
        ("small.p8.png", &small, "2x3"),
        ("corrupt.p8.rom", &corrupt, "compressed"),
    ] {
        sandbox.write(name, contents);
        sandbox.play(name).expect(2, &[name, cause]);
    }
    File::create(sandbox.path("huge.p8")).unwrap().set_len(1 << 30).unwrap();
    sandbox.play("huge.p8").expect(2, &["huge.p8", "limit of 4 MiB"]);
    sandbox.play("missing.p8").expect(2, &["missing.p8", "no such file"]);
    sandbox.play("empty").expect(2, &["did you mean empty.p8?"]);
    sandbox.write("papers/readme.txt", "");
    sandbox.play("papers").expect(2, &["papers holds no carts"]);
}

#[test]
fn a_bad_include_is_the_carts_fault() {
    let sandbox = Sandbox::with_cart("#include a.lua");
    sandbox.play("game.p8").expect(1, &["a.lua", "game.p8:4"]);
    sandbox.write("a.lua", "#include a.lua");
    sandbox.play("game.p8").expect(1, &["a.lua", "itself"]);
}

/// A cart in the folder `inside`, beside a cart whose first byte of sprites is 0x77.
fn beside_a_secret(code: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.cart("secret.p8", "printh('secret ran')\n__gfx__\n77");
    sandbox.cart("inside/game.p8", code);
    sandbox
}

/// Tries to read, run, list and write at `path`, which names the secret cart without its extension.
fn assert_out_of_reach(sandbox: &Sandbox, path: &str) {
    let secret = sandbox.read("secret.p8");
    let code = format!(
        "reload(0,0,1,'{path}.p8') printh(peek(0)) load('{path}.p8') printh('x','{path}') cstore(0,0,1,'{path}.p8')
         printh('done')"
    );
    sandbox.cart("inside/game.p8", &code);
    assert_eq!(sandbox.play("inside").printed(), "0\ndone\n", "{path}");
    assert_eq!(sandbox.read("secret.p8"), secret);
    assert!(sandbox.list("").iter().all(|name| ["data", "inside", "secret.p8"].contains(&&**name)), "{path}");
}

#[test]
fn dots_and_absolute_paths_do_not_leave_the_folder() {
    let sandbox = beside_a_secret("");
    let absolute = sandbox.path("secret").to_str().unwrap().replace('\\', "/");
    for path in ["../secret", "x/../../secret", "..\\\\secret", &absolute] {
        assert_out_of_reach(&sandbox, path);
    }
}

#[cfg(unix)]
#[test]
fn links_do_not_leave_the_folder() {
    let sandbox = beside_a_secret("");
    for (link, target) in [("up", ".."), ("link.p8", "../secret.p8"), ("link.p8l", "../made")] {
        std::os::unix::fs::symlink(target, sandbox.path("inside").join(link)).unwrap();
    }
    assert_out_of_reach(&sandbox, "up/secret");
    assert_out_of_reach(&sandbox, "link");
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_refused_and_not_waited_for() {
    let sandbox = Sandbox::with_cart("reload(0,0,1,'pipe.p8') load('pipe.p8') printh('x','pipe') printh('done')");
    assert!(sandbox.command("mkfifo").args(["pipe.p8", "pipe.p8l"]).status().unwrap().success());
    assert_eq!(sandbox.play("game.p8").expect(0, &["not a plain file"]).stdout, "done\n");
    sandbox.play("pipe.p8").expect(2, &["not a plain file"]);
    sandbox.cart("game.p8", "#include pipe.p8");
    sandbox.play("game.p8").expect(1, &["not a plain file"]);
}

#[test]
fn only_the_named_cart_chooses_includes_outside_the_folder() {
    let sandbox = beside_a_secret("#include ../shared.lua\nload(stat(6))");
    sandbox.write("shared.lua", "printh('shared')");
    sandbox.cart("inside/fair.p8", "#include ../shared.lua");
    sandbox.cart("inside/nosy.p8", "#include ../secret.p8");
    assert_eq!(sandbox.play("inside --param fair.p8").printed(), "shared\nshared\n");
    assert_eq!(sandbox.play("inside --param nosy.p8").expect(1, &["outside"]).stdout, "shared\n");
    sandbox.write("input", "5 restart");
    assert_eq!(sandbox.play("inside/nosy.p8 --input input").printed(), "secret ran\nsecret ran\n");
}

#[test]
fn a_carts_text_puts_no_escape_into_a_message() {
    let sandbox = Sandbox::with_cart("printh('x','no/\\7\\27[2J') assert(false,'\\27[2J\\7\\r') -- \x1b]0;title\x07");
    let run = sandbox.play("game.p8").expect(1, &["[2J"]);
    assert!(!run.stderr.contains(|character: char| character.is_control() && character != '\n'), "{:?}", run.stderr);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs util-linux's script"]
fn a_terminal_gets_no_escape_but_a_pipe_gets_the_exact_bytes() {
    let sandbox = Sandbox::with_cart("poke(0,27,91,50,74) serial(0x805,0,4) printh('\\r')");
    assert_eq!(sandbox.play("game.p8").printed(), "\x1b[2J\r\n");
    let command = format!("{} game.p8 --headless", support::program_in_shell());
    let run = support::Process::spawn(sandbox.command("script").args(["-qec", &command, "/dev/null"])).wait();
    assert_eq!(run.printed(), "␛[2J␍\r\n");
}
