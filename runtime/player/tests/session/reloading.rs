//! Edits, with stepping, rewinding and quick-loading around them.

use kart8_player::input::Key;
use kart8_player::{Command, Config, Deadline, Event, Pace, ReloadMethod};

use crate::support::{CART, Player};

const WALKER: &str = "hero={pace=1,x=0} function _update60() hero.x+=hero.pace end";

/// Each tick has time for the least that it can do.
struct NoTime;

impl Deadline for NoTime {
    fn has_passed(&self) -> bool {
        true
    }
}

/// A watched cart, paused after ten frames.
fn watch(code: &str) -> Player {
    let config = Config { watch: Some(ReloadMethod::Patch), keeps_history: true, ..Config::default() };
    let mut player = Player::with_config(code, config);
    player.run(10);
    player.send(Command::Pause);
    player
}

fn save(player: &mut Player, path: &str, code: &str) {
    player.carts.insert(path, code);
    perform(player, Command::Reload);
}

fn perform(player: &mut Player, command: Command) {
    player.send(command);
    player.run(2);
    assert!(player.session().is_ready_for_command());
}

#[test]
fn a_step_counts_updates_however_slow_the_frames() {
    for rate in ["_update", "_update60"] {
        let code =
            format!("n=0 function {rate}() n+=1 if (slow) slow=false for i=1,9 do for j=1,30000 do end end\nend");
        let mut player = watch(&code);
        player.ask("slow=true");
        perform(&mut player, Command::Step(1));
        player.ask("n=0");
        perform(&mut player, Command::Step(100));
        assert_eq!(player.ask("n"), "100");
    }
}

#[test]
fn a_step_ends_even_if_the_update_does_not() {
    let mut player = watch("function _update60() while stuck do end end");
    player.ask("stuck=true");
    perform(&mut player, Command::Step(3));
}

#[test]
fn the_game_plays_on_while_a_slow_start_up_is_run_again() {
    let code = "function _init() for i=1,40 do flip() end pace=1 x=0 end function _update60() x+=pace end";
    let mut player = watch(code);
    player.send(Command::Resume);
    player.run(100);
    player.carts.insert(CART, code.replace("pace=1", "pace=0"));
    player.send(Command::Reload);
    let mut ticks = 0;
    let frame = player.session().frame();
    while !player.session().is_ready_for_command() {
        player.session().tick(None, Pace::Normal, &NoTime);
        ticks += 1;
    }
    // The old start-up and the new take 80 frames each.
    assert!((160..170).contains(&ticks), "{ticks}");
    assert_eq!(player.session().frame(), frame + ticks);
    assert_eq!(player.ask("pace,x>160"), "0 true");
}

#[test]
fn a_start_up_that_waited_for_a_button_gets_it_again() {
    let code = "function _init() repeat flip() until btn(4) hero={pace=1} end function _update60() end";
    let mut player = watch(code);
    player.send(Command::Resume);
    player.press(&[Key::Z]);
    player.run(10);
    player.release(&[Key::Z]);
    save(&mut player, CART, &code.replace("pace=1", "pace=2"));
    assert!(player.notices().contains("hero.pace 1 -> 2"), "{}", player.notices());
}

#[test]
fn going_back_across_several_edits_keeps_them_all() {
    let mut player = watch(WALKER);
    player.send(Command::QuickSave);
    perform(&mut player, Command::Step(10));
    save(&mut player, CART, &WALKER.replace("pace=1", "pace=2,hat=8"));
    perform(&mut player, Command::Step(10));
    save(&mut player, CART, &WALKER.replace("pace=1", "pace=3,hat=8").replace("hero", "ada"));
    for (command, x) in
        [(Command::Rewind(Some(5)), "33"), (Command::Rewind(Some(11)), "18"), (Command::QuickLoad, "13")]
    {
        perform(&mut player, command);
        perform(&mut player, Command::Step(1));
        assert_eq!(player.ask("ada.x,ada.hat,hero"), format!("{x} 8 nil"));
    }
}

#[test]
fn quick_load_uses_the_last_good_edit_while_the_file_has_a_syntax_error() {
    let in_own_loop = "hero={pace=1,x=0} _set_fps(60) ::_:: hero.x+=hero.pace flip() goto _";
    for code in [WALKER, in_own_loop] {
        let mut player = watch(code);
        player.send(Command::QuickSave);
        perform(&mut player, Command::Step(5));
        save(&mut player, CART, &code.replace("pace=1", "pace=5"));
        save(&mut player, CART, &code.replace("pace=1", "pace=7*"));
        perform(&mut player, Command::QuickLoad);
        assert_eq!((player.session().frame(), player.ask("hero.pace")), (10, "5".to_owned()));
        assert!(player.session().complaint().is_some());
    }
}

#[test]
fn an_edit_to_data_mends_an_error() {
    let code = "names={'a'} n=0 function _update60() n+=1 said=names[n\\20+1]..'!' end";
    let mut player = watch(code);
    perform(&mut player, Command::Step(20));
    assert!(player.session().failure().is_some());
    save(&mut player, CART, &code.replace("'a'", "'a','b'"));
    perform(&mut player, Command::Step(1));
    assert_eq!(player.ask("n,said"), "20 \"b!\"");
}

#[test]
fn a_loaded_cart_is_patched_from_the_memory_that_it_began_with() {
    let level = "function _init() hero={pace=@0x8000*2,x=0} poke(0x8000,0) end function _update60() hero.x+=1 end";
    let cart = |code: &str| format!("pico-8 cartridge\nversion 43\n__lua__\n{code}\n");
    let mut player = watch("function _update60() if (go) poke(0x8000,5) load('level.p8')\nend");
    player.carts.insert("level.p8", cart(level));
    player.ask("go=true");
    perform(&mut player, Command::Step(10));
    save(&mut player, "level.p8", &cart(&level.replace("*2", "*3")));
    assert_eq!(player.ask("hero.pace,hero.x"), "15 9");
}

#[test]
fn the_notice_names_the_key_that_replays() {
    let code = "function _update60() shot=shot or {pace=1,x=0} end";
    let mut player = watch(code);
    save(&mut player, CART, &code.replace("pace=1", "pace=2"));
    let brief = player.events.iter().rev().find_map(|event| match event {
        Event::Notice(notice) => notice.brief.clone(),
        _ => None,
    });
    let expected = "patched: 1 function (_update60); 1 object made earlier keeps its pace; ctrl-b replays";
    assert_eq!(brief.unwrap(), expected);
    player.tap(&[Key::LeftCtrl, Key::B]);
    player.run(2);
    assert_eq!((player.session().frame(), player.ask("shot.pace")), (10, "2".to_owned()));
}

#[test]
fn a_step_from_the_very_start_waits_for_the_first_update() {
    let mut player =
        Player::new("n=0 function _init() for i=1,9 do for j=1,30000 do end end end function _update60() n+=1 end");
    perform(&mut player, Command::Step(100));
    assert_eq!(player.ask("n"), "100");
}
