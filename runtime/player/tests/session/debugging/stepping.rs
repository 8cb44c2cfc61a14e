//! Steps and searches, in both directions.

use kart8_console::debug::{Step, Stride};
use kart8_player::input::Key;
use kart8_player::{Cause, Command, Motion};

use super::rig::*;

const CALLS: &str = "function double(n)
 local twice=n*2
 return twice
end
function _update60()
 x=double(x) y=0
 if x<0 then
  y=1
 elseif x>0 then
  y=2
 end
end
function _draw()
 z=1
 z=2
end
x=1";

#[test]
fn steps_go_in_over_and_out_and_on_into_the_next_callback() {
    let mut player = debug(CALLS);
    assert_eq!((player.go(Motion::Enter).cause, player.line()), (Cause::Entry, 1));
    assert_eq!(player.lines(&[OVER, OVER, OVER, OVER, IN, OVER, OVER]), [5, 13, 17, 6, 2, 3, 7]);
    assert_eq!(player.lines(&[OVER, OVER, OVER, OUT, IN, OUT]), [9, 10, 14, 6, 2, 7]);
    assert_eq!(player.look("x"), "4");
}

#[test]
fn steps_back_retrace_steps_over_across_frames_to_the_first_line() {
    let mut player = debug(CALLS);
    player.go(Motion::Enter);
    let mut lines = vec![1];
    lines.extend(player.lines(&vec![OVER; 20]));
    lines.pop();
    lines.reverse();
    assert_eq!(player.lines(&vec![BACK; 20]), lines);
    assert_eq!((player.go(BACK).cause, player.line()), (Cause::OldestMoment, 1));
}

#[test]
fn a_step_can_take_one_statement_of_a_line() {
    let mut player = debug("a=1 b=2 c=3\nd=4");
    player.go(Motion::Enter);
    player.go(Motion::Step(Step::Over, Stride::Statement));
    assert_eq!(player.look("a,b"), "1 nil");
    assert_eq!(player.lines(&[OVER, Motion::Back(Stride::Statement)]), [2, 1]);
    assert_eq!(player.look("b,c"), "2 nil");
}

#[test]
fn every_turn_of_a_loop_is_stepped_through() {
    let code = "i=0\nwhile i<2 do\n i+=1\nend\nrepeat\n i-=1\nuntil i==0\nfor k=1,2 do\n i=k\nend\nwhile true do\n i=9\n break\nend\ni=0";
    let mut player = debug(code);
    player.go(Motion::Enter);
    assert_eq!(player.lines(&vec![OVER; 15]), [2, 3, 2, 3, 2, 6, 7, 6, 7, 8, 9, 9, 12, 13, 15]);
}

#[test]
fn a_step_ends_even_in_a_cart_of_one_line() {
    for code in ["n=0::_::n+=1 flip()goto _", "n=0 while true do n+=1 flip()end", "n=0 repeat n+=1 until n<0"] {
        let mut player = debug(code);
        player.go(Motion::Enter);
        player.lines(&[OVER, OVER, OVER]);
        assert_eq!(player.look("n"), "2", "{code}");
    }
}

#[test]
fn going_forwards_again_repeats_the_input_that_followed() {
    let mut player = debug("f,x=0,0\nfunction _update60()\n f+=1\n if (btn(1)) x+=1\nend");
    player.break_if(3, "f==10 or f==90");
    player.go(Motion::Continue);
    player.press(&[Key::Right]);
    player.send(Command::Resume);
    player.run(25);
    player.release(&[Key::Right]);
    assert_eq!(player.go(Motion::Continue).frame, 90);
    assert_eq!(player.look("x"), "24");
    assert_eq!((player.go(Motion::Reverse).frame, player.look("x")), (10, "0".into()));
    assert_eq!((player.go(Motion::Continue).frame, player.look("x")), (90, "24".into()));
}

#[test]
fn a_crash_keeps_its_locals_and_can_be_walked_back_from() {
    let code = "f=0\nfunction hit(who)\n local armour=3\n who.hp-=armour\nend\nfunction _update()\n f+=1\n hit(f<40 and {hp=1} or nil)\nend";
    let mut player = debug(code);
    let stopped = player.go(Motion::Continue);
    assert_eq!((stopped.cause, player.stack()), (Cause::Error, "hit:4 _update:8".into()));
    assert_eq!(player.look("armour,who"), "3 nil");
    assert_eq!(player.lines(&[BACK, BACK, BACK, BACK, BACK]), [4, 3, 8, 7, 8]);
    assert_eq!(player.look("f"), "39");
    assert_eq!(player.go(Motion::Continue), stopped);
}

#[test]
fn a_crash_that_no_debugger_saw_can_be_walked_back_from_too() {
    let mut player = crate::support::Player::new("function _update60()\n local n=t()\n assert(n<1)\nend");
    player.run(100);
    assert_eq!(player.ask("n>=1"), "true");
    assert_eq!(player.lines(&[BACK, BACK]), [3, 2]);
}

#[test]
fn stop_can_be_resumed() {
    let mut player = debug("function _update()\n printh('a')\n stop('here')\n printh('b')\nend");
    assert_eq!((player.go(Motion::Continue).cause, player.line()), (Cause::Halt, 3));
    assert_eq!(player.lines(&[OVER]), [4]);
    assert_eq!(player.go(Motion::Continue).cause, Cause::Halt);
    assert_eq!(player.printed(), "a\nb\na\n");
}

#[test]
fn a_pause_stops_even_a_cart_that_runs_no_statement() {
    for code in ["while true do end", "x=1", "function _update() end"] {
        let mut player = debug(code);
        player.run(5);
        assert_eq!(player.go(Motion::Pause).cause, Cause::Pause, "{code}");
    }
}

#[test]
fn until_waits_for_a_condition() {
    let mut player = debug("f=0 function _update60() f+=1 end");
    assert_eq!(player.go(Motion::Until("f>=20".into())).frame, 19);
}

#[test]
fn the_picture_is_the_half_drawn_screen_until_the_frame_ends() {
    let mut player = debug("function _draw()\n cls(1)\n pset(0,0,8)\n cls(2)\nend");
    player.break_at(4, |_| {});
    player.go(Motion::Continue);
    player.run(3);
    let picture = player.session().picture().clone();
    assert_eq!((picture.pixel(0, 0), picture.pixel(1, 0)), (8, 1));
    player.go(BACK);
    assert_eq!(player.session().picture().pixel(0, 0), 1);
}
