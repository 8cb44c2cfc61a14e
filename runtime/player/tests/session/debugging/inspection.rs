//! Stacks, variables, and setting them.

use kart8_console::debug::Container;
use kart8_player::Motion;

use super::rig::*;

const NESTED: &str = "local lives=3
meta={__add=function(a,b)
 local sum=a.n+b+lives
 return sum
end}
hero=setmetatable({n=1,bag={'key',[0.5]=true,['end']=2}},meta)
function work(...)
 local n=1
 local n=hero+n
 printh(n..' '..lives)
end
function _update60()
 local turn=7
 coresume(cocreate(work),'x')
 printh(turn)
end";

#[test]
fn a_stack_runs_through_metamethods_and_coroutines() {
    let mut player = debug(NESTED);
    player.break_at(4, |_| {});
    player.go(Motion::Continue);
    assert!(player.stack().ends_with(":4 work:9 _update60:14"), "{}", player.stack());
    assert_eq!(player.list(&Container::locals(0)), "a={bag={...}, n=1} b=1 sum=5");
    assert_eq!(player.list(&Container::captured(0)), "lives=3");
    assert_eq!(player.list(&Container::locals(2)), "turn=7");
    player.go(OVER);
    assert_eq!(player.list(&Container::locals(0)), "n (hidden)=1 n=5 ...[1]=\"x\"");
}

#[test]
fn tables_open_to_any_depth_and_each_entry_has_an_expression() {
    let mut player = debug(NESTED);
    player.break_at(4, |_| {});
    player.go(Motion::Continue);
    let mut debugger = player.session().debugger();
    let globals = debugger.variables(&Container::globals()).unwrap();
    assert_eq!(globals.iter().map(|global| &global.name).collect::<Vec<_>>(), ["hero", "meta", "_update60", "work"]);
    let hero = debugger.variables(globals[0].contents.as_ref().unwrap()).unwrap();
    assert_eq!(hero.iter().map(|field| &field.name).collect::<Vec<_>>(), ["bag", "n", "(metatable)"]);
    let bag = debugger.variables(hero[0].contents.as_ref().unwrap()).unwrap();
    assert_eq!(bag.len(), 3);
    for item in bag {
        assert_eq!(debugger.look(None, &item.expression.unwrap()).unwrap()[0].value, item.value);
    }
}

#[test]
fn what_a_look_does_is_undone() {
    let mut player = debug("function spoil() n=9 printh('no') poke(0x4300,1) return {rnd()} end\nn=1\nn=2");
    player.break_at(3, |_| {});
    player.go(Motion::Continue);
    assert_eq!(player.look("spoil()"), player.look("spoil()"));
    assert!(player.session().debugger().look(Some(0), "(function() while true do end end)()").is_err());
    assert_eq!(player.look("n,@0x4300"), "1 0");
    player.run(1);
    assert_eq!(player.printed(), "");
}

#[test]
fn a_value_that_is_set_lasts_until_the_run_goes_back_before_it() {
    let mut player = debug(NESTED);
    player.break_at(4, |rule| rule.hits = Some("1".parse().unwrap()));
    player.go(Motion::Continue);
    player.enter(0, "sum,lives=50,8");
    player.enter(2, "turn+=1");
    assert_eq!(player.lines(&[OVER, OVER, OVER, OVER, BACK, BACK, BACK]), [10, 15, 13, 14, 13, 15, 14]);
    assert_eq!(player.printed(), "50 8\n8\n");
    assert_eq!(player.look("turn,lives"), "7 3");
}

#[test]
fn a_value_that_is_set_is_part_of_the_past_of_later_frames() {
    let mut player = debug("n=0\nfunction _update60()\n n+=1\nend");
    player.break_if(3, "n==5");
    player.go(Motion::Continue);
    player.enter(0, "n=100");
    player.break_if(3, "n==110 or n==120");
    player.go(Motion::Continue);
    player.go(Motion::Continue);
    assert_eq!((player.go(Motion::Reverse).frame, player.look("n")), (15, "110".into()));
}
