//! Who changed this?

use kart8_console::debug::Rule;
use kart8_player::{Cause, Motion};

use super::rig::*;

#[test]
fn the_write_that_made_a_field_nil_is_found_backwards_and_forwards() {
    let mut player = debug(
        "hero={target={hp=1}} f=0
        function forget(who)
         who.target=nil
        end
        function _update()
         f+=1
         if (f==20) foreach({hero},forget)
         if (f==50) hero.target.hp=0
        end",
    );
    player.go(Motion::Continue);
    player.watch("hero.target");
    let write = player.go(Motion::Reverse);
    assert_eq!((write.cause, write.detail.as_deref()), (Cause::Write, Some("hero.target: a table -> nil")));
    assert_eq!((player.stack(), player.look("f")), ("forget:3 _update:7".into(), "20".into()));
    assert_eq!((player.go(Motion::Reverse).frame, player.line()), (0, 1));
    assert_eq!(player.go(Motion::Continue), write);
}

#[test]
fn every_kind_of_variable_can_be_watched() {
    let code = "local top=0
        function counter() local count=0 return function()
         count+=1 end end
        tick,list=counter(),{1,2}
        function _update60()
         local own=0
         tick()
         top+=1
         own=tostr(own)
         global=true
         deli(list,1)
         own=nil
        end";
    for (name, line) in [("top", 8), ("own", 9), ("global", 10), ("list[#list]", 11)] {
        let mut player = debug(code);
        player.break_at(7, |rule| rule.hits = Some("1".parse().unwrap()));
        player.go(Motion::Continue);
        player.watch(name);
        assert_eq!((player.go(Motion::Continue).cause, player.line()), (Cause::Write, line), "{name}");
    }
    let mut player = debug(code);
    player.break_at(3, |rule| rule.hits = Some("3".parse().unwrap()));
    player.go(Motion::Continue);
    player.watch("count");
    assert_eq!(player.go(Motion::Reverse).detail.unwrap(), "count: 1 -> 2");
}

#[test]
fn a_watch_follows_its_table_through_collections_and_refuses_what_has_no_place() {
    let mut player =
        debug("e={x=0} f=0\nfunction _update60()\n f+=1 for i=1,500 do junk={i,i,i} end\n if (f==90) e.x=1\nend");
    player.go(Motion::Until("f==1".into()));
    for code in ["1+2", "nope.x", "({}).x", "f()"] {
        assert!(player.session().debugger().add_watch(1, None, code, Rule::default()).is_err(), "{code}");
    }
    player.watch("e.x");
    assert_eq!((player.go(Motion::Continue).frame, player.line()), (89, 4));
}
