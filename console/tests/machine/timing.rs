use super::*;

/// Lua that spends this share of a 30 fps frame: an empty loop takes 2 cycles a turn.
fn burn(share: f64) -> String {
    format!("for i=1,100 do for j=1,{} do end end", (share * 279_620.0 / 200.0) as i32)
}

#[test]
fn time_starts_at_one_thirtieth_and_moves_before_each_update() {
    let code = "printh(t()) function _init() printh(t()) end function _update() printh(t()) end function _draw() printh(t()) end";
    assert_eq!(play(&mut boot(code), 4), "0.0333 0.0333 0.0667 0.0667 0.1 0.1");
    assert_eq!(play(&mut boot("function _update60() printh(t()) end"), 2), "0.05 0.0667");
    assert_eq!(play(&mut boot("::a:: printh(t()) flip() goto a"), 4), "0.0333 0.0667");
    assert_eq!(play(&mut boot("_set_fps(60) ::a:: printh(t()) flip() goto a"), 2), "0.0333 0.05");
}

#[test]
fn callbacks_may_be_local_and_swapped() {
    let code = "local _update local function b() printh'b' end function _update() printh'a' _update=b end";
    assert_eq!(play(&mut boot(code), 4), "a b");
}

#[test]
fn a_carts_own_flip_is_called_and_the_frame_still_ends() {
    assert_eq!(play(&mut boot("function flip() printh'f' end function _draw() printh'd' end"), 4), "d f d f");
    assert_eq!(
        play(&mut boot("local f=flip function flip() f() end function _draw() printh(t()) end"), 4),
        "0.0667 0.1"
    );
}

#[test]
fn a_loop_around_pset_takes_the_recorded_nine_cycles_a_turn() {
    let code = "local x,y=1,1 local a=stat(1) for i=1,20000 do pset(x,y,2) end printh(flr((stat(1)-a)*279.62/20+.5))";
    assert_eq!(finish(&mut boot(code)), "9");
}

/// The cycles that a statement adds to each turn of a loop.
fn cycles_of(setup: &str, statement: &str) -> i32 {
    let code = format!(
        "{setup} local a=stat(1) for i=1,100 do end local b=stat(1) for i=1,100 do {statement} end
        printh(flr((stat(1)-b-(b-a))*2796.2+.5))"
    );
    finish(&mut boot(&code)).parse().unwrap()
}

/// The readings are those in docs/compatibility.md.
#[test]
fn costs_agree_with_readings_from_pico_8() {
    let locals = "local x,y,s,sqrt=3,4,'abc',sqrt";
    let extra = |statement: &str, plain: &str| cycles_of(locals, statement) - cycles_of(locals, plain);
    assert_eq!(extra("sqrt(x)", "local f=sin(x)") + 1, 28, "a local function is a cycle nearer than a captured one");
    assert_eq!(extra("flr(x)", "cos(x)"), -1);
    assert_eq!(extra("ord(s)", "cos(s)"), 5);
    assert_eq!(extra("tline(0,0,9,0)", "pset(0,0,9,0)"), 6 + 4 * 10);
    assert_eq!(extra(&format!("poke(0x8000{})", ",1".repeat(16)), &format!("cos(0x8000{})", ",1".repeat(16))), 28);
    assert_eq!(extra(r#"print("\^:447cb67c3e7f0106",0,0)"#, r#"print("\fa\65",0,0)"#), 70);
    assert_eq!(cycles_of("function f(c,a,b,d) if c then return pack(a,b,d) end end", "f(true,1,2,3)"), 29);
}

#[test]
fn api_calls_count_in_both_cpu_figures() {
    let mut machine = boot("function _draw() for i=1,68 do cls() end a,b=stat(1),stat(2) end");
    play(&mut machine, 4);
    assert_eq!(ask(&mut machine, "flr(a*10+.5),flr(b*10+.5),a>b"), "5 5 true");
}

#[test]
fn an_overrunning_cart_draws_half_as_often_but_updates_as_usual() {
    let mut machine = boot(&format!("u,d=0,0 function _update() u+=1 end function _draw() d+=1 {} end", burn(1.5)));
    play(&mut machine, 120);
    assert_eq!(ask(&mut machine, "u,d,stat(7)"), "59 30 15");
}

#[test]
fn an_unfinished_draw_is_not_shown_but_a_loop_without_flip_is() {
    let mut drawing = boot(&format!("function _draw() cls(8) {} cls(7) end", burn(1.5)));
    let shown = (0..8).map(|_| (play(&mut drawing, 1), drawing.picture().pixel(0, 0)).1);
    assert_eq!(shown.collect::<Vec<_>>(), [0, 0, 7, 7, 7, 7, 7, 7]);

    let mut looping = boot("cls(8) while t()<1 do end printh'late'");
    assert_eq!((play(&mut looping, 1).as_str(), looping.picture().pixel(0, 0)), ("", 8));
    assert_eq!(play(&mut looping, 60), "late");

    let mut holding = boot("holdframe() cls(8) while true do end");
    assert_eq!((play(&mut holding, 4).as_str(), holding.picture().pixel(0, 0)), ("", 0));
}

#[test]
fn printing_can_wait_for_frames() {
    assert_eq!(finish(&mut boot(r#"x=print("a\^3b",0,0) printh(x..' '..flr(t()*30+.5))"#)), "8 5");
}

#[test]
fn the_date_follows_console_time() {
    let options = Options { clock: Clock { unix_seconds: 951_868_799, utc_offset: -3600 }, ..Options::default() };
    let files = MemoryFiles::default().with("game.lua", "function _draw() end");
    let mut machine = Machine::new(files, "game.lua", options).unwrap();
    play(&mut machine, 60);
    assert_eq!(ask(&mut machine, "stat(80),stat(81),stat(82),stat(83),stat(92),stat(93)"), "2000 3 1 0 29 23");
}

#[test]
fn tables_keyed_by_strings_tables_and_functions_iterate_alike_on_every_machine() {
    let code = "t={} for i=1,40 do t['k'..i]=i t[{}]=-i t[function() return i end]=i+50 end t[print]=0
        for k,v in pairs(t) do printh(v) end printh(tostr(t,1)) printh(rnd())";
    let mut machines = [boot(code), boot(code)];
    let [first, second] = machines.each_mut().map(finish);
    assert_eq!(first, second);
}

#[test]
fn objects_that_are_merely_made_change_neither_the_order_of_pairs_nor_what_is_printed() {
    let code = "t={} for i=1,40 do t[{}]=i t[function() return i end]=-i t[cocreate(cos)]=i+50 end t[print]=0
        for i=1,20000 do local key='k'..i%97 t[key]=not t[key] and i or nil end
        for k,v in pairs(t) do printh(v) end printh(tostr(t,1)) printh(tostring(cos))";
    let unused = "function unused() return 'constant' end spare={{},cocreate(unused),all{}}";
    assert_eq!(finish(&mut boot(code)), finish(&mut boot(&format!("{unused} {code}"))));
}

#[test]
fn objects_print_by_a_number_counted_apart_for_each_type() {
    let code = "a,b={},{} foreach({b,cos,function() end,cocreate(cos),a,b},function(x) printh(tostring(x)) end)";
    let expected = "table: 0x00000001 function: 0x00000001 function: 0x00000002 thread: 0x00000001 table: 0x00000002";
    assert_eq!(finish(&mut boot(code)), format!("{expected} table: 0x00000001"));
}

#[test]
fn the_profile_blames_the_function_that_spent_the_cycles() {
    let code = format!(
        "function heavy() {} end\nfunction light() {} end\nfunction _draw() light() heavy() end",
        burn(0.6),
        burn(0.2)
    );
    let mut machine = boot(&code);
    machine.start_profile();
    play(&mut machine, 20);
    let profile = machine.profile();
    assert_eq!((profile[0].function.as_str(), profile[1].location.line), ("heavy", 2));
    assert_eq!((profile[0].cycles as f64 / profile[1].cycles as f64).round(), 3.0);
    assert_eq!((machine.usage().cpu * 10.0).round(), 8.0);
}
