//! Best laps and their ghosts.

use kart8_console::Area;
use kart8_console::Button::{O, Right};

use crate::game::{CIRCUIT, Class, Game, Mode, RACER, cart_files};

#[test]
fn the_first_releases_records_stay_with_their_tracks() {
    // Places in today's list, with the slots and checksums that the first release gave those roads. The circuit is 1290.
    let records = [(1, 1, 0x9bee_90ec), (3, 2, 0xda04_ef09), (4, 3, 0x701b_851b), (6, 4, 0x7651_3d8a)];
    let records = [&records[..], &[(CIRCUIT, 8 + 1290 % 24, 0x79b1_75b7)]].concat();
    let mut numbers = [0_u32; 64];
    for &(track, slot, checksum) in &records {
        numbers[2 * slot] = (20 + track as u32) << 16;
        numbers[2 * slot + 1] = checksum;
    }
    let lines =
        numbers.chunks(8).map(|row| row.iter().map(|number| format!("{number:08x}")).collect::<String>() + "\n");
    let mut files = cart_files();
    files.insert(Area::Data, "cdata/kart8_racer.p8d.txt", lines.collect::<String>());

    let mut game = Game::start(files, RACER);
    game.open_mode(Mode::TimeTrial);
    for (track, _, _) in records {
        game.run(&format!("game.seed=1290 choose_track({track})"));
        assert_eq!(game.number("best_lap"), 20.0 + track as f64);
    }
}

#[test]
fn every_track_has_a_place_of_its_own_for_a_record_and_a_ghost() {
    let mut game = Game::on_the_grid(Mode::TimeTrial, Class::Ace, 1);
    game.run("roms={} for listing in all(tracks) do track.slot=listing.slot open_ghost() add(roms,ghost_rom) end");
    game.run("for slot=8,11 do track.slot=slot open_ghost() add(roms,ghost_rom) end");
    let mut places = game.numbers("unpack(roms)");
    places.sort_by(f64::total_cmp);
    let size = game.number("ghost_size");
    assert!(places.windows(2).all(|pair| pair[1] - pair[0] >= size), "{places:?}");
    assert!(places[0] >= f64::from(0x1800) && places[places.len() - 1] + size <= f64::from(0x4300));
}

#[test]
fn the_ghost_drives_the_best_lap_again_after_a_restart() {
    let mut game = Game::on_the_grid(Mode::TimeTrial, Class::Ace, 2);
    assert!(game.is("#cars==1 and not place_ghost()"));
    game.hand_over_to("expert");
    game.race_until("#player.laps==1");
    let mut spots = Vec::new();
    for steps in [200, 611, 1000] {
        game.race_until(&format!("player.steps=={steps}"));
        spots.push((steps, game.numbers("player.z,player.x")));
    }
    game.race_until("#player.laps==2");
    game.hand_over_to("steerer");
    game.race_until("#player.laps==3");
    let best = game.number("player.laps[2]");
    assert_eq!(game.numbers("best_lap,ghost_time"), [best, best]);

    let mut game = game.reopen(RACER);
    game.open_mode(Mode::TimeTrial);
    game.tap(&[O]);
    assert!(game.is("not best_lap"), "the first track has a record of its own");
    game.tap(&[Right, O]);
    game.skip_countdown();
    assert_eq!(game.numbers("best_lap,ghost_time"), [best, best]);
    for (steps, spot) in spots {
        game.race_until(&format!("player.steps=={steps}"));
        let ghost = game.numbers("place_ghost().z,ghost.x");
        assert!((ghost[0] - spot[0]).abs() < 0.6 && (ghost[1] - spot[1]).abs() < 0.4, "{ghost:?} for {spot:?}");
    }
    game.run("track.road[1].ct+=1 open_record() open_ghost()");
    assert!(game.is("not best_lap and not place_ghost()"), "a changed road starts afresh");
}

#[test]
fn the_computer_sets_no_record() {
    let mut game = Game::on_the_grid(Mode::SingleRace, Class::Ace, 1);
    game.race_until("#cars[1].laps==1");
    assert!(game.is("not best_lap and not ghost_time"));
}
