//! What a cart's values count as, and what the collector keeps.

use super::*;

/// The bytes that some code leaves alive in the global `x`.
fn bytes_of(code: &str) -> i32 {
    let measure =
        format!("x=0 local function make() {code} end local before=stat(0) make() printh((stat(0)-before)*1024)");
    finish(&mut boot(&measure)).parse().unwrap()
}

#[test]
fn objects_count_as_they_would_with_32_bit_pointers() {
    assert_eq!(bytes_of("x={}"), 32);
    assert_eq!(bytes_of("x={1,2,3}"), 32 + 3 * 8);
    assert_eq!(bytes_of("x={a=1,b=2,c=3}"), 32 + 4 * 20);
    assert_eq!(bytes_of("x=chr(1,2,3,4,5)"), 17 + 5);
    assert_eq!(bytes_of("local v x=function() return v end"), 16 + 4 + 20);
}

/// Recorded on PICO-8 0.2.6.
#[test]
fn an_empty_cart_takes_23_kib_and_a_hashed_entry_20_bytes() {
    assert_eq!(finish(&mut boot("printh(flr(stat(0)+.5))")), "23");
    let code = "t={} a=stat(0) for k=0x.0001,0x.ffff,0x.0001 do t[k]=true end printh(flr(stat(0)-a))";
    assert_eq!(finish(&mut boot(code)), "1280");
}

#[test]
fn garbage_counts_until_it_is_collected() {
    let code = "a,b=0,0 a=stat(0) for i=1,1024 do local t={} end b=stat(99) printh(flr(b-a)) printh(flr(stat(0)-a+.5))";
    assert_eq!(finish(&mut boot(code)), "32 0");
}

#[test]
fn a_cart_may_keep_nearly_4_mib() {
    let lists = "t={} for i=1,15 do t[i]={} for j=1,32767 do t[i][j]=j end end printh(stat(0)\\1024)";
    let strings = "s='x' for i=1,16 do s..=s end t={} for i=1,62 do t[i]=s..i end printh(stat(0)\\1024)";
    for code in [lists, strings] {
        assert_eq!(finish(&mut boot(code)), "3", "{code}");
    }
}

#[test]
fn memory_freed_at_one_size_serves_for_another() {
    let mut machine = boot(
        "p='' for size=1,38 do
          p..='0123456789abcdef' t={}
          for i=1,2000 do t[i]=p..i t[i+2000]=i..p end
        end",
    );
    finish(&mut machine);
    assert_eq!(*machine.status(), Status::Ended);
    assert!(machine.snapshot().size() < 12 << 20, "{}", machine.snapshot().size());
}

#[test]
fn a_snapshot_spans_a_heap_that_has_grown_since() {
    let mut machine = boot(
        "t={} flip()
        for i=1,15 do t[i]={} for j=1,32767 do t[i][j]=i end end
        flip() printh(t[1][1]+t[15][32767])",
    );
    let small = machine.snapshot();
    play(&mut machine, 20);
    let large = machine.snapshot();
    for snapshot in [&large, &small, &large] {
        assert_eq!(finish(&mut machine), "16");
        machine.restore(snapshot);
    }
}

const COUNT: &str = "function size(t) stat(0) local n=0 for _ in pairs(t) do n+=1 end return n end";

#[test]
fn weak_entries_go_with_their_objects_but_strings_and_numbers_stay() {
    for (mode, left) in [("k", "5"), ("v", "4"), ("kv", "3"), ("", "6")] {
        let code = format!(
            "{COUNT} kept={{}} w=setmetatable({{}},{{__mode='{mode}'}})
            local function fill() w[1],w[{{}}],w.a,w[kept],w['b'..1],w[2]={{}},1,{{}},kept,'c'..1,2 end
            fill() printh(size(w))"
        );
        assert_eq!(finish(&mut boot(&code)), left, "{mode}");
    }
}

#[test]
fn a_chain_of_weak_keys_lasts_as_long_as_its_first() {
    let code = format!(
        "{COUNT} w,first=setmetatable({{}},{{__mode='k'}}),{{}}
        local function fill() local key=first for i=1,30000 do local next={{key}} w[key]=next key=next end end
        fill() printh(size(w)) first=nil printh(size(w))"
    );
    assert_eq!(finish(&mut boot(&code)), "30000 0");
}

#[test]
fn a_variable_outlives_the_coroutine_that_declared_it() {
    let code = "coresume(cocreate(function() local kept,lost={7},{} get=function() return kept[1] end
        local unused=function() return lost end yield() end))
        stat(0) for i=1,5000 do local t={i} end stat(0) printh(get())";
    assert_eq!(finish(&mut boot(code)), "7");
}

#[test]
fn a_traversal_goes_on_from_a_key_that_was_cleared_and_collected() {
    let code = "t={} for i=1,50 do t['k'..i]=i end n=0
        local function step(i) local k,v=next(t,i and 'k'..i) if (k) t[k]=nil n+=1
          return v end
        i=step() while i do stat(0) i=step(i) end printh(n)";
    assert_eq!(finish(&mut boot(code)), "50");
}
