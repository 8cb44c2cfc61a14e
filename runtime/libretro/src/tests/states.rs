//! Save states, as a front end uses them.

use std::path::Path;

use libretro_sys::{DEVICE_ID_JOYPAD_B, DEVICE_JOYPAD, MEMORY_SYSTEM_RAM};

use super::frontend::{Frontend, HOST};
use crate::exports::{retro_get_memory_data, retro_reset};

const COUNTS_FRAMES: &str = "count=0 function _update60() count+=1 poke(0x4300,count) end";

/// The last picture and all the sound of the next frames.
fn play_on(frontend: &Frontend, frames: u32) -> (Vec<u32>, Vec<[i16; 2]>) {
    HOST.with_borrow_mut(|host| host.sound.clear());
    frontend.run(frames);
    (frontend.pixels(), HOST.with_borrow(|host| host.sound.clone()))
}

#[test]
fn the_racer_resumes_in_a_later_cart_before_the_first_frame() {
    let frontend = Frontend::new();
    let racer = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../carts/racer.p8");
    assert!(frontend.load(racer.to_str().unwrap()));
    for press in 0..13 {
        frontend.set_input([0, DEVICE_JOYPAD, 0, DEVICE_ID_JOYPAD_B], press % 2);
        frontend.run(16);
    }
    let state = frontend.save_state().unwrap();
    let unbroken = play_on(&frontend, 30);
    assert!(frontend.load(racer.to_str().unwrap()));
    assert!(frontend.load_state(&state));
    assert!(play_on(&frontend, 30) == unbroken);
}

#[test]
fn rewinding_goes_back_frame_by_frame_and_ram_follows_in_its_place() {
    let frontend = Frontend::playing(COUNTS_FRAMES);
    let ram = retro_get_memory_data(MEMORY_SYSTEM_RAM);
    frontend.run(2);
    let mut past = Vec::new();
    for _ in 0..4 {
        frontend.run(1);
        past.push((frontend.save_state().unwrap(), frontend.peek::<1>(0x4300)[0]));
    }
    retro_reset();
    while let Some((state, count)) = past.pop() {
        assert!(frontend.load_state(&state));
        assert_eq!(frontend.peek(0x4300), [count]);
        frontend.run(1);
        assert_eq!(frontend.peek(0x4300), [count + 1]);
    }
    assert_eq!(retro_get_memory_data(MEMORY_SYSTEM_RAM), ram);
}

#[test]
fn a_state_is_padded_with_zeros_and_a_small_buffer_is_refused_once() {
    let frontend = Frontend::playing(COUNTS_FRAMES);
    assert!(frontend.save_state().unwrap().ends_with(&[0; 1000]));
    assert_eq!([frontend.save_state_into(1024), frontend.save_state_into(1024)], [None, None]);
    assert_eq!(frontend.take_messages(), "cannot save the state: it needs over 1 KiB; see the core's options");
}

#[test]
fn the_room_for_a_state_changes_only_between_loads_and_older_states_still_load() {
    let frontend = Frontend::playing(COUNTS_FRAMES);
    HOST.with_borrow_mut(|host| host.options.insert(c"kart8_state_room".into(), c"1 MiB".into()));
    frontend.run(1);
    retro_reset();
    let large = frontend.save_state().unwrap();
    assert_eq!(large.len(), 4 << 20);
    assert!(frontend.load("carts/game.p8") && frontend.load_state(&large));
    assert_eq!(frontend.save_state().unwrap().len(), 1 << 20);
}

#[test]
fn a_bad_state_is_explained_and_the_game_goes_on() {
    let frontend = Frontend::playing(COUNTS_FRAMES);
    frontend.write_cart("other.p8", "function _draw() end");
    assert!(frontend.load("other.p8"));
    let foreign = frontend.save_state().unwrap();
    assert!(frontend.load("carts/game.p8"));
    frontend.run(5);
    let own = frontend.save_state().unwrap();
    for state in [&foreign[..], &own[..200], &[], &[0; 4096]] {
        let [count] = frontend.peek(0x4300);
        assert!(!frontend.load_state(state));
        assert!(frontend.take_messages().starts_with("cannot load the state: "));
        frontend.run(1);
        assert_eq!(frontend.peek(0x4300), [count + 1]);
    }
}
