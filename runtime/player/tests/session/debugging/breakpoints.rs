//! Conditions, hit counts, log messages and errors in coroutines.

use kart8_player::{Cause, Motion};

use super::rig::*;

const LOOP: &str = "t={n=2,s='hi'}\nfunction _update60()\n -- count\n for i=1,3 do\n  last=i\n end\nend";

#[test]
fn a_breakpoint_moves_to_the_next_statement() {
    let mut player = debug(LOOP);
    for (line, bound) in [(2, Some(4)), (3, Some(4)), (5, Some(5)), (6, None)] {
        player.break_at(line, |_| {});
        assert_eq!(player.session().debugger().location_of(line, None).map(|at| at.line), bound);
    }
}

#[test]
fn a_condition_means_the_same_with_or_without_a_call_in_it() {
    for condition in ["i==t.n", "i>1 and t.s=='hi'", "not (i<2) and t[i]==nil", "i*2==4", "i==abs(-2)", "last==1"] {
        let mut player = debug(LOOP);
        player.break_if(5, condition);
        assert_eq!(player.go(Motion::Continue).breakpoints, [5]);
        assert_eq!(player.look("i"), "2", "{condition}");
    }
}

#[test]
fn a_condition_that_fails_stops_and_says_why() {
    let mut player = debug(LOOP);
    player.break_if(5, "nope.x");
    assert!(player.go(Motion::Continue).detail.unwrap().contains("global 'nope'"));
}

#[test]
fn hit_counts_hold_in_both_directions() {
    let mut player = debug(LOOP);
    player.break_at(5, |rule| rule.hits = Some("%4".parse().unwrap()));
    let mut stop = |motion| (player.go(motion).frame, player.look("i"));
    assert_eq!(
        [Motion::Continue, Motion::Continue, Motion::Reverse, Motion::Continue].map(&mut stop),
        [(1, "1".into()), (2, "2".into()), (1, "1".into()), (2, "2".into())]
    );
}

#[test]
fn a_log_message_is_printed_in_place_of_a_stop() {
    let mut player = debug(LOOP);
    player.break_at(5, |rule| rule.message = Some("{t.s} {i*2} {nope()".into()));
    player.run(1);
    assert_eq!(player.printed(), "hi 2 {nope()\nhi 4 {nope()\nhi 6 {nope()\n");
}

const DYING: &str = "function fly(speed)\n yield()\n speed+=wind\nend\nc=cocreate(fly)\nfunction _update60()\n printh((coresume(c,5)))\nend";

#[test]
fn an_error_in_a_coroutine_stops_on_request_and_is_then_swallowed() {
    let mut player = debug(DYING);
    player.session().debugger().stop_on_coroutine_errors(true);
    assert_eq!(
        (player.go(Motion::Continue).cause, player.stack()),
        (Cause::CoroutineError, "fly:3 _update60:7".into())
    );
    assert_eq!(player.look("speed"), "5");
    player.go(OUT);
    assert_eq!(player.printed(), "true\nfalse\n");
}

#[test]
fn a_watched_run_tells_of_a_coroutine_that_dies() {
    let mut player = debug(DYING);
    player.session().detach_debugger();
    player.run(5);
    assert!(
        player.notices().contains("a coroutine died of an error in fly at game.lua:3: attempt"),
        "{}",
        player.notices()
    );

    let mut unwatched = crate::support::Player::new(DYING);
    unwatched.run(5);
    assert_eq!(unwatched.notices(), "");
}
