//! Edits and the end of the run, while the game is stopped.

use kart8_player::{Cause, Command, Motion};

use super::rig::*;
use crate::support::{CART, Player};

const CODE: &str = "f=0\nfunction _update60()\n f+=1\n for i=1,3 do\n  x=i*10\n  y=x\n end\nend";

fn save(player: &mut Player, code: &str) {
    player.carts.insert(CART, code);
    player.send(Command::Reload);
    player.run(3);
}

#[test]
fn an_edit_runs_the_frame_again_to_the_same_stop_and_breakpoints_follow_their_lines() {
    let mut player = debug(CODE);
    player.break_if(6, "f>=20 and i==2");
    player.go(Motion::Continue);
    save(&mut player, &format!("-- two\n-- more\n{}", CODE.replace("i*10", "i*100")));
    assert_eq!(player.session().debugger().stopped().unwrap().cause, Cause::Edit);
    assert_eq!((player.line(), player.look("f,i,x")), (8, "20 2 200".into()));
    assert_eq!((player.go(Motion::Continue).frame, player.line()), (20, 8));
    assert_eq!(player.go(Motion::Reverse).frame, 19);
}

#[test]
fn an_edit_that_does_not_compile_leaves_the_stop_as_it_was() {
    let mut player = debug(CODE);
    player.break_if(6, "f==20 and i==2");
    let stopped = player.go(Motion::Continue);
    player.enter(0, "x=7");
    save(&mut player, "f=(");
    assert_eq!(player.session().debugger().stopped(), Some(&stopped));
    assert_eq!(player.look("i,x"), "2 7");
}

#[test]
fn a_fix_saved_at_a_crash_lets_the_game_go_on() {
    for frame in [1, 30] {
        let code = format!("f=0\nfunction _update60()\n f+=1\n if (f=={frame}) f+=nope\nend");
        let mut player = debug(&code);
        assert_eq!(player.go(Motion::Continue).cause, Cause::Error);
        save(&mut player, &code.replace("nope", "1000"));
        assert_eq!((player.line(), player.session().failure().is_none()), (4, true));
        player.send(Command::Resume);
        player.run(1);
        assert_eq!(player.ask("f"), (frame + 1000).to_string());
    }
}

#[test]
fn a_run_that_ends_at_a_stop_finishes_its_frame_before_saving() {
    let mut player = debug("cartdata('pair')\ndset(0,1)\ndset(1,2)\nfunction _update() end");
    player.break_at(3, |_| {});
    player.go(Motion::Continue);
    player.finish();
    let mut next =
        Player::with_carts(&[(CART, "cartdata('pair') printh(dget(0)+dget(1))")], Default::default(), player.saves);
    next.run(1);
    assert_eq!(next.printed(), "3\n");
}
