//! The window, on a display of its own. Run with `cargo test --test player_window -- --ignored`.
#![cfg(target_os = "linux")]

pub mod support;

use std::fs::File;
use std::io::{BufRead, BufReader};

use kart8_console::cart::Cart;
use support::{PROGRAM, Process, Run, Sandbox, wait_until};

/// Prints the buttons whenever some are newly down.
const SHOW_PRESSES: &str = "printh('ready') function _update() cls(3) if(btnp()>0) printh(btnp()) end";

struct Desktop<'a> {
    sandbox: &'a Sandbox,
    display: String,
    player: Option<Process>,
    manager: Option<Process>,
    server: Process,
}

impl<'a> Desktop<'a> {
    /// Starts `game.p8`, which must print `ready`, on an 800x600 screen.
    fn open(sandbox: &'a Sandbox, options: &str) -> Self {
        let mut desktop = Self::empty(sandbox);
        desktop.launch(options);
        desktop
    }

    fn empty(sandbox: &'a Sandbox) -> Self {
        let server_options = "-displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24";
        let mut server = Process::spawn(sandbox.command("Xvfb").args(server_options.split(' ')));
        let number = BufReader::new(server.child().stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { sandbox, display: format!(":{number}"), player: None, manager: None, server }
    }

    fn with_window_manager(sandbox: &'a Sandbox) -> Self {
        let mut desktop = Self::empty(sandbox);
        let mut openbox = sandbox.command("openbox");
        openbox.env("DISPLAY", &desktop.display).args(["--sm-disable", "--startup", "touch managed"]);
        desktop.manager = Some(Process::spawn(&mut openbox));
        wait_until("openbox has started", || sandbox.path("managed").exists());
        desktop
    }

    /// The input method that is named is not running.
    fn launch(&mut self, options: &str) {
        let mut command = self.sandbox.command(PROGRAM);
        command.args(["game.p8", "--mute", "--data-dir", "data"]).args(options.split_whitespace());
        command.env("DISPLAY", &self.display).env("XMODIFIERS", "@im=ibus");
        self.player = Some(Process::spawn(command.stdout(File::create(self.sandbox.path("printed")).unwrap())));
        self.expect_line("ready");
        if self.manager.is_some() {
            wait_until("it has the focus", || self.xdotool("getactivewindow getwindowname").contains("kart8"));
        }
    }

    fn start(&self, program: &str, arguments: &str) -> Process {
        Process::spawn(self.sandbox.command(program).env("DISPLAY", &self.display).args(arguments.split(' ')))
    }

    /// With no window manager, keys go to the window under the pointer, which starts in the middle.
    fn xdotool(&self, arguments: &str) -> String {
        self.start("xdotool", arguments).wait().stdout
    }

    fn clipboard(&self) -> String {
        self.start("xclip", "-selection clipboard -o").wait().stdout
    }

    /// The text stays on the clipboard for as long as the process lives.
    fn fill_clipboard(&self, text: &str) -> Process {
        self.sandbox.write("copied", text);
        let owner = self.start("xclip", "-selection clipboard -quiet copied");
        wait_until("the text is on the clipboard", || self.clipboard() == text);
        owner
    }

    fn expect_line(&self, line: &str) {
        wait_until(&format!("it prints {line}"), || self.sandbox.read("printed").lines().last() == Some(line));
    }

    fn expect_size(&self, size: &str) {
        wait_until(size, || self.xdotool("search --name kart8 getwindowgeometry").contains(size));
    }

    fn quit(&mut self) -> Run {
        self.xdotool("key ctrl+q");
        let mut player = self.player.take().unwrap();
        wait_until("it has quit", || player.child().try_wait().unwrap().is_some());
        player.wait()
    }
}

impl Drop for Desktop<'_> {
    /// The server removes its socket only if it is asked to stop.
    fn drop(&mut self) {
        self.server.signal("TERM");
        self.server.child().wait().unwrap();
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_quickest_taps_reach_both_players_and_replay_exactly() {
    let sandbox = Sandbox::with_cart(SHOW_PRESSES);
    let mut desktop = Desktop::open(&sandbox, "--record input --trace live");
    for (key, bits) in
        [("Left", 1), ("Down", 8), ("z", 16), ("x", 32), ("n", 16), ("s", 256), ("q", 8192), ("Tab", 4096)]
    {
        desktop.xdotool(&format!("key --delay 0 {key}"));
        desktop.expect_line(&bits.to_string());
    }
    desktop.xdotool("key ctrl+r");
    desktop.expect_line("ready");
    desktop.quit().expect(0, &[]);
    assert_eq!(sandbox.play("game.p8 --input input --trace replayed").printed(), sandbox.read("printed"));
    assert_eq!(sandbox.read("replayed"), sandbox.read("live"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn settings_choose_the_keys_and_the_size_and_the_screen_can_be_filled() {
    let sandbox = Sandbox::with_cart(SHOW_PRESSES);
    sandbox.write("kart8/settings.toml", "scale = 2\n[keys.player0]\no = 'space'\n");
    let mut desktop = Desktop::open(&sandbox, "");
    desktop.expect_size("256x256");
    desktop.xdotool("key F11");
    desktop.expect_size("800x600");
    desktop.xdotool("key space");
    desktop.expect_line("16");
    desktop.xdotool("key alt+Return");
    desktop.expect_size("256x256");
    desktop.quit().expect(0, &[]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_take_captures_without_overlays() {
    let sandbox = Sandbox::with_cart("cls(3) flip() printh('ready') function _draw() end");
    let cart = sandbox.read("game.p8");
    let mut desktop = Desktop::open(&sandbox, "");
    desktop.xdotool("key F6 F1 ctrl+6 F9 Escape");
    // Keys that come before the question are the cart's.
    wait_until("the label is agreed to", || {
        desktop.xdotool("key F7 sleep 0.3 key Down sleep 0.1 key z sleep 0.1");
        sandbox.read("game.p8") != cart
    });
    desktop.quit().expect(0, &["saved"]);
    assert_eq!(sandbox.list("data/captures"), ["game_0.gif", "game_0.png", "game_1.png"]);
    assert_eq!(sandbox.image("data/captures/game_1.png").pixels, [3; 384 * 384]);
    let labelled = sandbox.read("game.p8");
    assert!(labelled.starts_with(&cart));
    assert_eq!(Cart::read("game.p8", labelled.as_bytes()).unwrap().label.unwrap().pixels(), &[3; 128 * 128]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_devkit_cart_gets_the_mouse_and_typing_but_not_the_title() {
    let sandbox = Sandbox::with_cart(
        "poke(0x5f2d,1) extcmd('set_title','a\\0\\r\\nb') printh('ready')
         function _update60()
          if(stat(30)) printh(stat(31))
          if(stat(34)>0) printh(stat(32)..','..stat(33))
         end",
    );
    let mut desktop = Desktop::open(&sandbox, "");
    desktop.xdotool("key p");
    desktop.expect_line("p");
    // Three times 128 leaves borders of 158 and 8.
    desktop.xdotool("search --name kart8 windowmove 0 0 windowsize --sync 700 400 mousemove 188 68 mousedown 1");
    desktop.expect_line("10,20");
    assert_eq!(desktop.xdotool("search --name kart8 getwindowname"), "a␀␍ b - kart8\n");
    desktop.quit().expect(0, &[]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn after_an_error_the_window_stays_for_a_restart() {
    let sandbox = Sandbox::with_cart("printh('ready') oops()");
    Desktop::open(&sandbox, "").quit().expect(1, &["runtime error", "oops"]);
    let mut desktop = Desktop::open(&sandbox, "");
    sandbox.cart("game.p8", "printh('mended') while true do end");
    desktop.xdotool("key ctrl+r");
    desktop.expect_line("mended");
    desktop.quit().expect(0, &["runtime error"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn time_travel_keys_work_and_the_recording_holds_what_stood() {
    let code = "x=0 function _update60() if (btnp(5)) x+=1\nprinth(x==0 and 'ready' or x) cls() print(t()..x) end";
    let sandbox = Sandbox::with_cart(code);
    let mut desktop = Desktop::open(&sandbox, "--record input --screenshot live.png");
    for (keys, line) in [("key ctrl+p x", "1"), ("key ctrl+k x", "2"), ("key ctrl+l", "1")] {
        desktop.xdotool(keys);
        desktop.expect_line(line);
    }
    // Each frame prints, so a rewind has gone far enough when the frames after it are from before the press.
    wait_until("it has rewound", || {
        desktop.xdotool("keydown F2 sleep 0.5 keyup F2 sleep 0.1");
        sandbox.read("printed").ends_with("ready\n")
    });
    desktop.xdotool("key F3 keydown x key F4");
    desktop.expect_line("1");
    desktop.xdotool("keyup x key F5");
    desktop.quit().expect(0, &[]);
    sandbox.play("game.p8 --input input --screenshot replayed.png").expect(0, &[]);
    assert_eq!(sandbox.image("live.png"), sandbox.image("replayed.png"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_cart_reads_and_replaces_the_clipboard_only_on_the_players_keys() {
    let sandbox = Sandbox::with_cart(
        "poke(0x5f2d,1) printh('ready')
         function _update()
          local key=stat(31)
          if(key=='?' or key=='コ') printh('['..stat(4)..']')
          if(key=='w') printh('level♥','@clip') printh('written')
         end",
    );
    let mut desktop = Desktop::open(&sandbox, "--record input");
    let _owner = desktop.fill_clipboard("private ★");
    for (key, line) in [("question", "[]"), ("ctrl+v", "[private ★]"), ("w", "written")] {
        desktop.xdotool(&format!("key {key}"));
        desktop.expect_line(line);
    }
    assert_eq!(desktop.clipboard(), "private ★");
    desktop.xdotool("key ctrl+c");
    wait_until("the cart's text is on the clipboard", || desktop.clipboard() == "level♥");
    desktop.quit().expect(0, &[]);
    assert_eq!(sandbox.play("game.p8 --input input").printed(), sandbox.read("printed"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn what_was_played_outlives_the_x_server() {
    let sandbox =
        Sandbox::with_cart("printh('ready') function _update60() cls(t()*60) if(btnp()>0) printh(btnp()) end");
    let mut desktop =
        Desktop::open(&sandbox, "--record input --trace live --gif run.gif --wav run.wav --screenshot last.png");
    desktop.xdotool("key x");
    desktop.expect_line("32");
    wait_until("the press is recorded", || sandbox.read("input").contains(" key=x"));
    let player = desktop.player.take().unwrap();
    drop(desktop);
    player.wait();

    assert_eq!(sandbox.play("game.p8 --input input --trace replayed --gif replayed.gif").printed(), "ready\n32\n");
    assert_eq!(sandbox.read("replayed"), sandbox.read("live"));
    assert_eq!(std::fs::read(sandbox.path("run.gif")).unwrap(), std::fs::read(sandbox.path("replayed.gif")).unwrap());
    let samples = hound::WavReader::open(sandbox.path("run.wav")).unwrap().len();
    assert!(samples.abs_diff(sandbox.read("live").lines().count() as u32 * 735 / 2) <= 1);
    assert_eq!(sandbox.image("last.png").width, 128);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn the_editors_open_take_a_paste_and_the_quickest_click_and_save() {
    let sandbox =
        Sandbox::with_cart("printh('ready') function _update() if(sget(7,7)>0) printh(sget(0,0)..sget(7,7)) end");
    let cart = sandbox.read("game.p8");
    let mut desktop = Desktop::open(&sandbox, "--scale 2");
    let _owner = desktop.fill_clipboard(&format!("[gfx]0808{}[/gfx]", "c".repeat(64)));
    desktop.xdotool("key F12");
    desktop.expect_size("416x240");
    desktop.xdotool("search --name kart8 mousemove --window %1 12 38");
    desktop.xdotool("key ctrl+v");
    desktop.expect_line("1212");
    desktop.xdotool("click 1");
    desktop.expect_line("712");
    desktop.xdotool("key ctrl+s");
    desktop.quit().expect(0, &["saved game.p8"]);
    let saved = sandbox.read("game.p8");
    assert!(saved.starts_with(&cart) && saved[cart.len()..].trim_start().starts_with("__gfx__\n7ccccccc0"), "{saved}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_label_key_alone_leaves_the_carts_file_as_it_is() {
    let sandbox = Sandbox::with_cart(SHOW_PRESSES);
    let cart = sandbox.read("game.p8");
    let mut desktop = Desktop::open(&sandbox, "");
    desktop.xdotool("key F7 F7 sleep 0.1 key Return");
    desktop.quit().expect(0, &[]);
    assert_eq!(sandbox.read("game.p8"), cart);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn buttons_and_scancodes_go_by_position_and_the_settings_by_symbol() {
    // The X keycodes of the places where a US keyboard has Z and Q.
    const Z: &str = "key 52";
    const Q: &str = "key 24";
    let sandbox = Sandbox::with_cart(
        "poke(0x5f2d,1) printh('ready')
         function _update60() for k=4,29 do if(btnp()>0 and stat(28,k)) printh(btnp()..' '..k)\nend end",
    );
    sandbox.write("kart8/settings.toml", "[keys.player0]\nleft = 'a'\n");
    let mut desktop = Desktop::open(&sandbox, "");
    for (layout, meaning_of_q) in [("ru", "8192 20"), ("fr", "1 20")] {
        // The first key makes xdotool's keyboard the one whose layout is set.
        desktop.xdotool("key Shift_R");
        desktop.start("setxkbmap", layout).wait().expect(0, &[]);
        for (key, line) in [(Z, "16 29"), (Q, meaning_of_q)] {
            desktop.xdotool(key);
            desktop.expect_line(line);
        }
    }
    desktop.quit().expect(0, &[]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn the_window_returns_from_the_full_screen_pauses_when_minimised_and_keeps_its_size() {
    let sandbox = Sandbox::with_cart("function _update60() printh('ready') end");
    let mut desktop = Desktop::with_window_manager(&sandbox);
    desktop.launch("");
    desktop.xdotool("getactivewindow windowmove 40 60 windowsize 400 300");
    wait_until("the size is kept", || sandbox.path("data/window.toml").exists());
    let geometry = |desktop: &Desktop| desktop.xdotool("getactivewindow getwindowgeometry");
    let before = geometry(&desktop);
    // It repeats after two thirds of a second.
    desktop.xdotool("keydown F11 sleep 0.9 keyup F11");
    desktop.expect_size("800x600");
    desktop.xdotool("key F11");
    wait_until("it is back in its place", || geometry(&desktop) == before);

    let window = desktop.xdotool("getactivewindow");
    desktop.xdotool(&format!("windowminimize --sync {}", window.trim()));
    let printed = || sandbox.read("printed").len();
    wait_until("the game stands", || {
        let before = printed();
        desktop.xdotool("sleep 0.3");
        printed() == before
    });
    let paused = printed();
    desktop.xdotool(&format!("windowactivate --sync {}", window.trim()));
    wait_until("the game goes on", || printed() > paused);
    desktop.quit().expect(0, &[]);

    desktop.launch("");
    desktop.expect_size("400x300");
    desktop.quit().expect(0, &[]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_locked_pointer_turns_beyond_the_screen_and_replays() {
    let sandbox = Sandbox::with_cart(
        "poke(0x5f2d,5) turned=0 n=0
         function _update60() n+=1 turned+=stat(38)
          if(n==10) turned=0 printh('ready')
          if(n>10 and stat(38)!=0) printh(turned)
         end",
    );
    let mut desktop = Desktop::open(&sandbox, "--record input");
    for turned in (200..=1000).step_by(200) {
        desktop.xdotool("mousemove_relative 200 0");
        desktop.expect_line(&turned.to_string());
    }
    desktop.xdotool("key Escape");
    wait_until("the menu frees it", || {
        desktop.xdotool("mousemove 200 99 sleep 0.1 getmouselocation").starts_with("x:200 y:99 ")
    });
    desktop.quit().expect(0, &[]);
    assert_eq!(sandbox.play("game.p8 --input input").printed(), sandbox.read("printed"));
}
