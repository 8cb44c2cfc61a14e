//! Patching, evaluating and snapshots.

use super::*;

struct Session {
    files: SharedFiles,
    code: String,
    machine: Machine,
}

impl Session {
    /// A cart that has run for three frames.
    fn new(code: &str) -> Self {
        let files = SharedFiles::default();
        files.write(Area::Cart, "game.lua", code);
        let mut machine = boot_with(files.clone());
        play(&mut machine, 3);
        Self { files, code: code.to_owned(), machine }
    }

    fn try_edit(&mut self, from: &str, to: &str) -> Result<Patch, PatchError> {
        assert!(self.code.contains(from), "no {from} in {}", self.code);
        self.code = self.code.replace(from, to);
        self.files.write(Area::Cart, "game.lua", self.code.clone());
        self.machine.patch()
    }

    /// Edits, and gives what the next frame prints.
    #[track_caller]
    fn edit(&mut self, from: &str, to: &str) -> String {
        self.try_edit(from, to).unwrap();
        play(&mut self.machine, 1)
    }

    #[track_caller]
    fn reason_for_replay(&mut self, from: &str, to: &str) -> String {
        match self.try_edit(from, to) {
            Err(PatchError::NeedsReplay(reason)) => reason,
            other => panic!("expected a replay, got {other:?}"),
        }
    }
}

#[test]
fn state_is_kept_and_init_does_not_run_again() {
    let mut session = Session::new(
        "g=0 local l=0 function _init() printh'init' end function _update60() g+=1 l+=1 poke(0,@0+1) printh('a'..g..l..@0) end",
    );
    assert_eq!(session.edit("'a'", "'b'"), "b444");
}

#[test]
fn an_edited_function_takes_effect_wherever_it_is_held() {
    let mut session = Session::new(
        "function global() return 'old' end local function lokal() return 'old' end
        function play() printh(global()..lokal()..held()..object.field()..object.inherited..next(keyed)()..bullets[2]()) end
        function shoot(n) add(bullets,function() n+=1 return 'old'..n end) end
        function _init()
          _update60,held,bullets,keyed=play,lokal,{},{[global]=1}
          object=setmetatable({field=function() return 'old' end},{__index=function() return 'old' end})
          shoot(10) shoot(20)
        end",
    );
    assert_eq!(session.edit("'old'", "'x'"), "xxxxxxx24");
    assert_eq!(session.edit("'x'", "'y'"), "yyyyyyy25");
    assert_eq!(ask(&mut session.machine, "held==lokal,keyed[global]"), "true 1");
}

#[test]
fn a_closure_may_come_to_use_more_variables_than_it_had() {
    let mut session =
        Session::new("local a,b=1,2 function f() return 0 end g=f function _update60() a+=1 printh(g()) end");
    assert_eq!(session.edit("return 0", "return a+b+flr(.5)+abs(0)"), "7");
    assert_eq!(session.edit("a+b", "a*b"), "12");
}

#[test]
fn a_suspended_coroutine_finishes_its_call_in_the_old_code() {
    let mut session = Session::new(
        "function inner() for i=1,4 do printh('old'..i) yield() end end
        c=cocreate(function() while true do inner() end end) function _update60() coresume(c) end",
    );
    assert_eq!(session.edit("old", "new"), "old4");
    assert_eq!(play(&mut session.machine, 1), "new1");
}

#[test]
fn only_edited_values_change() {
    let mut session = Session::new(
        "score=0 gravity=1 local speed=1 ship={x=0,move=function(s) s.x+=1 end}
        function _update60() score+=1 ship:move() printh(score..gravity..speed..ship.x) end",
    );
    assert_eq!(session.edit("gravity=1", "gravity=2"), "4214");
    assert_eq!(session.edit("speed=1", "speed=3"), "5235");
    assert_eq!(session.edit("s.x+=1", "s.x+=2"), "6237");
    assert_eq!(session.edit("score=0 ", "-- moved\n"), "7239");
}

#[test]
fn new_locals_and_functions_are_shared_with_old_code() {
    let mut session = Session::new("n=5 function _update60() printh(n) end");
    assert_eq!(
        session.edit(
            "function _update60() printh(n)",
            "local k=n local function up() k+=1 return k end function _update60() printh(up())"
        ),
        "6"
    );
    assert_eq!(session.edit("k+=1", "k+=10"), "16");
    assert_eq!(ask(&mut session.machine, "k"), "16");
    assert_eq!(session.edit("n=5", "n=5 function _draw() printh'draw' end"), "26 draw");
}

#[test]
fn locals_of_one_name_stay_apart() {
    let mut session =
        Session::new("local x=1 function a() return x end local x=x+1 function _update60() printh(a()..x) end");
    assert_eq!(session.edit("x=x+1", "x=x+5"), "16");
}

#[test]
fn anonymous_functions_are_told_apart_when_one_is_added_before() {
    let mut session = Session::new(
        "function _init() t={} add(t,function() return 'a' end) end function _update60() printh(t[1]()) end",
    );
    assert_eq!(
        session.edit("t={} add(t,function() return 'a'", "t={} foreach(t,function() end) add(t,function() return 'b'"),
        "b"
    );
}

#[test]
fn only_edited_data_reaches_ram() {
    let (files, code) = (SharedFiles::default(), "function _init() poke(0,9,9) end function _draw() end");
    files.write(Area::Cart, "game.p8", p8(code, "__gfx__\n1020"));
    let mut machine = Machine::new(files.clone(), "game.p8", Options::default()).unwrap();
    play(&mut machine, 2);
    files.write(Area::Cart, "game.p8", p8(code, "__gfx__\n1030"));
    assert_eq!(machine.patch().unwrap(), Patch { bytes: 1, ..Patch::default() });
    assert_eq!(ask(&mut machine, "peek(0,2)"), "9 3");
}

#[test]
fn what_cannot_be_patched_asks_for_a_replay_and_changes_nothing() {
    assert!(Session::new("x=1 ::a:: flip() goto a").reason_for_replay("x=1", "x=2").contains("main loop"));
    assert!(Session::new("function _update() end").reason_for_replay("_update", "_update60").contains("frame rate"));

    let mut session = Session::new(
        "function make(a,b) return function() return a end end function _update60() f=f or make(1,2) printh(f()) end",
    );
    assert!(session.reason_for_replay("return a", "return b").contains("local 'b'"));
    assert_eq!(play(&mut session.machine, 1), "1");
    session.machine.replay().unwrap();
    assert_eq!(play(&mut session.machine, 1), "2");
}

#[test]
fn a_syntax_error_leaves_the_old_code_running() {
    let mut session = Session::new("function _update60()\nprinth'a' end");
    assert!(
        matches!(session.try_edit("'a'", "('a'"), Err(PatchError::Syntax(error)) if error.location.as_ref().unwrap().line == 2)
    );
    assert_eq!(play(&mut session.machine, 1), "a");
    assert_eq!(session.edit("('a'", "'b'"), "b");
}

#[test]
fn errors_follow_lines_that_a_comment_has_moved() {
    let mut session = Session::new("function _update60() if (fail) x.y=1\nend");
    assert_eq!(session.try_edit("function", "-- note\nfunction").unwrap(), Patch::default());
    ask(&mut session.machine, "fail=true");
    play(&mut session.machine, 1);
    assert!(matches!(session.machine.status(), Status::Failed(error) if error.location.as_ref().unwrap().line == 2));
}

#[test]
fn the_repl_sees_locals_and_spells_out_tables() {
    let mut machine = boot("local hero={x=1,bag={'key',2.5},[true]=max} hero.me=hero ::a:: flip() goto a");
    play(&mut machine, 1);
    assert_eq!(ask(&mut machine, "hero.x+=1"), "");
    assert_eq!(ask(&mut machine, "hero,nil"), r#"{[true]=[function], bag={"key", 2.5}, me=[cycle], x=2} nil"#);
    assert_eq!(machine.names_in(&["hero", "me"]), ["bag", "me", "x"]);
    assert!(machine.names_in(&[]).contains(&"hero".to_owned()));
}

#[test]
fn an_entry_that_stops_short_is_told_from_a_wrong_one() {
    for code in ["function f()", "if x then", "t={1,", "x=", "1+", "f(1", "s=[[a", "--[[", "for i=1,2 do\nx=1"] {
        assert!(Machine::is_unfinished_entry(code), "{code}");
    }
    for code in ["", "x", "x=1", "x==1", "end", "x=)", "s='a", ":step 2", "x=1 end", "f(1 'found the end of the code"] {
        assert!(!Machine::is_unfinished_entry(code), "{code}");
    }
}

#[test]
fn a_failed_or_endless_entry_is_undone() {
    let mut machine = boot("x=1 function _update() end");
    play(&mut machine, 1);
    assert!(machine.evaluate("x=2 y.z=1").unwrap_err().message.contains("global 'y'"));
    assert!(machine.evaluate("x=3 while true do flip() end").unwrap_err().message.contains("endless"));
    assert_eq!(ask(&mut machine, "x"), "1");
}

#[test]
fn a_restored_snapshot_repeats_the_run_even_across_a_restart() {
    let mut machine = boot(
        "t={} c=cocreate(function() while true do t[{}]=rnd() yield() end end) sfx(0)
        function _update60() coresume(c) for k,v in pairs(t) do printh(v) end if (rnd(9)<1) run()\nend",
    );
    play(&mut machine, 3);
    let snapshot = machine.snapshot();
    let first = play(&mut machine, 40);
    machine.restore(&snapshot);
    assert_eq!((machine.frame(), play(&mut machine, 40)), (3, first));
}

#[test]
fn snapshots_stay_small_when_light_frames_make_garbage() {
    let mut machine = boot("function _update60() for i=1,50 do t={i} end end");
    play(&mut machine, 2000);
    assert!(machine.snapshot().size() < 1 << 20, "{}", machine.snapshot().size());
}

#[test]
fn the_profile_counts_even_a_brief_function_and_leaves_the_run_alone() {
    let code = "function brief() for i=1,50 do end end function long() for i=1,500 do end end
        function _update60() brief() long() for i=1,999 do t={i} end printh(stat(1)..stat(99)..tostr(t,1)) end";
    let mut machine = boot(code);
    machine.start_profile();
    assert_eq!(play(&mut machine, 30), play(&mut boot(code), 30));
    let profile = machine.profile();
    let cycles = |name| profile.iter().find(|cost| cost.function == name).unwrap().cycles;
    assert!((8..=10).contains(&(cycles("long") / cycles("brief"))), "{profile:?}");
}

#[test]
fn a_script_takes_turns_with_the_cart() {
    let mut machine = boot("local n=0 function _update60() n+=1 end");
    play(&mut machine, 1);
    machine.start_script(cart::Source::plain("test.lua", b"yield('step')\nreturn n==2".to_vec())).unwrap();
    assert_eq!(machine.resume_script().unwrap(), ScriptStep::Yielded(vec![ScriptValue::Text("step".into())]));
    assert_eq!(machine.script_error("no").to_string(), "test.lua:1:1: runtime error: no");
    play(&mut machine, 1);
    assert_eq!(machine.resume_script().unwrap(), ScriptStep::Returned(vec![ScriptValue::Boolean(true)]));
}
