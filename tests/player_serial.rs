//! Files attached to `serial`. The channels, the picture's layout and the rate are the manual's.

pub mod support;

use std::fs::{self, File};

use kart8_console::cart::Image;
use support::{PROGRAM, Process, Sandbox};

#[test]
fn a_cart_filters_one_file_into_another() {
    let sandbox = Sandbox::with_cart(
        "repeat
          local n=serial(0x806,0x8000,4)
          for i=0,n-1 do poke(0x8000+i,@(0x8000+i)+1) end
          printh(serial(0x807,0x8000,n))
         until n==0",
    );
    sandbox.write("in", [0, 1, 2, 9, 127, 254]);
    assert_eq!(sandbox.play("game.p8 --serial-in in --serial-out out").printed(), "4\n2\n0\n");
    assert_eq!(fs::read(sandbox.path("out")).unwrap(), [1, 2, 3, 10, 128, 255]);
    assert_eq!(sandbox.play("game.p8 --serial-in in").printed(), "0\n0\n0\n");
}

#[test]
fn bytes_that_would_pass_the_end_of_memory_stay_in_the_stream() {
    let sandbox = Sandbox::with_cart("printh(serial(0x806,0xfffe,9)..' '..serial(0x806,0,9)..' '..chr(@0))");
    sandbox.write("in", "abc");
    assert_eq!(sandbox.play("game.p8 --serial-in in").printed(), "2 1 c\n");
}

#[test]
fn standard_input_is_read_only_when_asked_for() {
    let sandbox = Sandbox::with_cart("serial(0x805,0,serial(0x804,0,100))");
    sandbox.write("in", "piped");
    for (options, printed) in [("game.p8 --headless --stdin", "piped"), ("game.p8 --headless", "")] {
        let mut command = sandbox.command(PROGRAM);
        command.args(options.split(' ')).stdin(File::open(sandbox.path("in")).unwrap());
        assert_eq!(Process::spawn(&mut command).wait().printed(), printed);
    }
}

#[test]
fn a_dropped_file_or_picture_waits_until_it_is_read() {
    let sandbox = Sandbox::with_cart(
        "for code,channel in pairs{[120]=0x800,[121]=0x802} do
          while(stat(code)) serial(channel,0,1) printh(code..':'..@0)
         end",
    );
    sandbox.write("level.txt", "ab");
    assert_eq!(sandbox.play("game.p8 --drop level.txt").printed(), "120:97\n120:98\n");
    sandbox.write("art.PNG", Image { width: 2, height: 1, pixels: vec![8, 12], off_palette: 0 }.to_png().unwrap());
    let printed = sandbox.play("game.p8 --drop art.PNG").printed();
    assert_eq!(printed.replace("121:", ""), "2\n0\n1\n0\n8\n12\n");
}

#[test]
fn a_kibibyte_takes_a_sixty_fourth_of_a_second() {
    let sandbox = Sandbox::with_cart("local before=stat(1) serial(0x806,0,1024) printh(flr((stat(1)-before)*100))");
    sandbox.write("in", [0; 2000]);
    // 30/64 of a frame at 30 fps.
    assert_eq!(sandbox.play("game.p8 --serial-in in").printed(), "46\n");
}

#[test]
fn a_file_that_cannot_be_attached_is_named() {
    let sandbox = Sandbox::with_cart("");
    sandbox.write("text.png", "no picture");
    sandbox.write("huge", vec![0; (4 << 20) + 1]);
    sandbox.play("game.p8 --serial-in missing").expect(2, &["cannot read missing"]);
    sandbox.play("game.p8 --drop text.png").expect(2, &["cannot drop text.png"]);
    sandbox.play("game.p8 --drop huge").expect(2, &["cannot read huge", "limit of 4 MiB"]);
    sandbox.play("game.p8 --serial-out game.p8").expect(2, &["the cart itself"]);
    sandbox.play("game.p8 --stdin --repl").expect(2, &["cannot be used with"]);
}
