//! `--save-state` and `--load-state`.

use std::fs;

use crate::support::Sandbox;

const GAME: &str =
    "x=0\nfunction _update()\nif (btn(1)) x+=rnd(3) print('\\ace')\nend\nfunction _draw() cls() print(x) end";
const WAV_HEADER_SIZE: usize = 44;

#[test]
fn a_new_process_goes_on_counting_frames_input_and_trace_even_after_a_restart() {
    let sandbox = Sandbox::with_cart(GAME);
    sandbox.write("input", "5 right\n20 restart\n30 right\n70\n80 right\n");
    let play = |options: &str| sandbox.play(&format!("game.p8 --input input {options}")).expect(0, &[]);
    play("--seed 1 --frames 100 --trace whole --wav whole.wav");
    play("--seed 1 --frames 51 --trace first --wav first.wav --save-state s");
    play("--frames 100 --trace rest --wav rest.wav --load-state s --save-state s");
    assert_eq!(sandbox.read("first") + &sandbox.read("rest"), sandbox.read("whole"));
    let sound = |name| fs::read(sandbox.path(name)).unwrap().split_off(WAV_HEADER_SIZE);
    assert!([sound("first.wav"), sound("rest.wav")].concat() == sound("whole.wav"));
    assert!(sound("rest.wav").iter().any(|&byte| byte != 0));

    play("--frames 101 --trace last --load-state s");
    assert!(sandbox.read("last").starts_with("100 "));
    assert!(!sandbox.list("data").contains(&"states".to_owned()));
}

#[test]
fn a_recording_from_a_state_repeats_from_that_state() {
    let sandbox = Sandbox::with_cart(GAME);
    sandbox.write("input", "0 right\n60\n70 right\n");
    sandbox.play("game.p8 --input input --frames 51 --save-state s").expect(0, &[]);
    sandbox.play("game.p8 --input input --frames 90 --load-state s --record recorded --trace one").expect(0, &[]);
    sandbox.play("game.p8 --input recorded --load-state s --trace other").expect(0, &[]);
    assert_eq!(sandbox.read("one"), sandbox.read("other"));
}

#[test]
fn a_state_that_cannot_be_loaded_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::with_cart(GAME);
    sandbox.cart("other.p8", "print(1)");
    sandbox.play("game.p8 --frames 9 --save-state s").expect(0, &[]);
    sandbox.write("short", &fs::read(sandbox.path("s")).unwrap()[..5000]);
    for (arguments, cause) in [
        ("game.p8 --load-state short", "cannot load the state short: the state is cut short"),
        ("game.p8 --load-state other.p8", "it is not a kart8 save state"),
        ("game.p8 --load-state missing", "cannot load the state missing"),
        ("other.p8 --load-state s", "the state is of another cart, game.p8"),
    ] {
        sandbox.play(&format!("{arguments} --frames 20 --trace trace")).expect(2, &[cause]);
        assert!(!sandbox.path("trace").exists());
    }
}

#[test]
fn a_state_replaces_nothing_of_value() {
    let sandbox = Sandbox::with_cart("flip() flip() flip() assert(false)");
    sandbox.play("game.p8 --frames 1 --save-state s").expect(0, &[]);
    let state = fs::read(sandbox.path("s")).unwrap();
    sandbox.play("game.p8 --load-state s --save-state s").expect(1, &["the state s is not written"]);
    sandbox.play("game.p8 --load-state s --trace s").expect(2, &["it is the input s"]);
    sandbox.play("game.p8 --save-state s --trace ./s").expect(2, &["another option writes to it too"]);
    sandbox.play("game.p8 --save-state game.p8").expect(2, &["it is the cart itself"]);
    sandbox.play("game.p8 --save-state nowhere/s").expect(2, &["cannot write the state nowhere/s"]);
    assert!(fs::read(sandbox.path("s")).unwrap() == state);
}
