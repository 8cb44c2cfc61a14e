//! A whole race from `three-laps.input`.

use std::fs;

use crate::game::{THREE_LAPS, cart_sources};
use crate::support::Sandbox;

#[test]
fn the_recording_reaches_the_podium_and_leaves_the_players_saves_alone() {
    let sandbox = Sandbox::default();
    let slow_record = format!("{:0<64}\n", "00000000000000000063e4d89bee90ec") + &format!("{:064}\n", 0).repeat(7);
    sandbox.write("data/cdata/kart8_racer.p8d.txt", &slow_record);
    let recording = fs::read_to_string(THREE_LAPS).unwrap();
    sandbox.write("three-laps.input", &recording);
    let frames = recording.lines().last().unwrap().split(' ').next().unwrap();

    // Only the results cart is changed, so that the race is the recorded one.
    for (path, contents) in cart_sources() {
        sandbox.write(&format!("carts/{path}"), contents);
    }
    let results = sandbox.read("carts/racer-results.p8");
    let report = "function _draw() for place,result in ipairs(game.results) do
        if result.entrant.player then printh(#result.laps..' laps, place '..place) end end stop() end\n";
    sandbox.write("carts/racer-results.p8", results + report);
    let printed = sandbox.play(&format!("carts/racer.p8 --input three-laps.input --frames {frames}")).printed();
    assert!(
        ["3 laps, place 1\n", "3 laps, place 2\n", "3 laps, place 3\n"].contains(&printed.as_str()),
        "{printed:?}: if the driving or the loading has changed, `cargo run --example record-three-laps`"
    );
    assert_eq!(sandbox.list("data"), ["cdata"]);
    assert_eq!(sandbox.list("data/cdata"), ["kart8_racer.p8d.txt"]);
    assert_eq!(sandbox.read("data/cdata/kart8_racer.p8d.txt"), slow_record);
}
