//! No cart can panic, hang or exhaust its host.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[test]
fn endless_loops_end_each_frame() {
    let loops = [
        "while true do end",
        "repeat until false",
        "::a:: if (true) goto a",
        "function f() return f() end f()",
        "for _ in max do end",
        "coresume(cocreate(function() while true do end end))",
        "tostr(setmetatable({},{__tostring=function() while true do end end}))",
        "del({setmetatable({},{__index=function() end})},1) foreach({1},function() while true do end end)",
        "t={} for i=1,20000 do t[i]={} end while true do stat(0) end",
        "s='x' for i=1,20 do s..=s end while true do local a=s..'y' end",
        "s='x' for i=1,19 do s..=s end a,b=s..'y',s..'y' while a==b do end",
        "s='x' for i=1,19 do s..=s end t,k={[s..'y']=1},s..'y' while t[k] do end",
        "t={} for i=1,30000 do t[i]=i end while true do count(t,0) add(t,deli(t,1),1) end",
        "while true do cstore() reload(0,0,1,'other') load'nothing' ls() end",
        "run()",
    ];
    for code in loops {
        let mut machine = boot(code);
        play(&mut machine, 12);
        assert_eq!(*machine.status(), Status::Running, "{code}");
    }
}

#[test]
fn endless_growth_ends_in_an_error() {
    let growing = [
        "function f() f() end f()",
        "function f() return 1+f() end coresume(cocreate(f))",
        "t=setmetatable({},{__index=function(t,k) return t[k] end}) x=t.x",
        "function f() coresume(cocreate(f)) end f()",
        "function f(...) f(1,...) end f(peek(0,9000))",
        "while true do t={t} end",
        "t={} while true do add(t,1) end",
        "t={} while true do t[#t+1]={1,2,3,4} end",
        "t,i={},0 while true do i+=1 t[i]={1,2,3,4} end",
        "t={} while true do t[{}]=1 end",
        "s='x' while true do s..=s end",
        "s=',' for i=1,20 do s..=s end t=split(s)",
        "s='x' for i=1,20 do s..=s end t={} while true do t={t,coresume(cocreate(assert),false,s)} end",
        "t={} while true do local c=cocreate(yield) coresume(c,peek(0,30000)) t={t,c} end",
        "while true do local g=f f=function() return g end end",
    ];
    for code in growing {
        assert_runs_out_of_memory(code);
    }
}

/// Also holds the heap to 19.2 MiB on the way.
#[track_caller]
fn assert_runs_out_of_memory(code: &str) {
    let start: String = code.chars().take(200).collect();
    let mut machine = boot(code);
    finish(&mut machine);
    let Status::Failed(error) = machine.status() else { panic!("{start}\nshould fail") };
    assert!(error.message.starts_with("out of memory"), "{start}\n{error}");
    assert!(machine.snapshot().size() < (192 << 20) / 10, "{start}\ntook {} bytes", machine.snapshot().size());
}

/// The deep call leaves frames and stack ready, so that nothing but the constructor allocates.
#[test]
fn large_constructors_in_a_recursion_end_in_an_error() {
    let fields: String = (0..20_000).map(|index| format!(",f{index}=1")).collect();
    for rest in [",1".repeat(32_000), ",1".repeat(30), fields] {
        assert_runs_out_of_memory(&format!(
            "local function deep(n) if n>0 then deep(n-1) end end
            local function f() return {{f(){rest}}} end
            deep(1000) flip() f()"
        ));
    }
}

/// How long each frame takes is for the benchmark to say.
#[test]
fn no_cart_of_the_stalls_benchmark_fails() {
    for line in include_str!("../../benches/stalls.txt").lines().filter(|line| !line.starts_with('#')) {
        let (name, code) = line.split_once(": ").unwrap();
        let mut machine = boot(code);
        play(&mut machine, 12);
        assert_eq!(*machine.status(), Status::Running, "{name}");
    }
}

/// Work that is dear to the host costs a cart frames, so these would not be done in time if their work were quadratic.
#[test]
fn swapping_keys_and_colliding_keys_keep_a_carts_pace() {
    let swapping = "t={} for i=1,16384 do t[i>>16]=i end
        for i=1,30000 do t[i>>16]=nil t[(i>>16)+.25]=i end";
    let numbers = "t={} for i=1,30000 do t[(i>>16)*32767]=i end for i=1,30000 do assert(t[(i>>16)*32767]==i) end";
    let strings = "t,p={},'' for i=1,36 do p..='x' end for i=1,30000 do t[chr(i,0,i>>8,0)..p]=i end";
    let long_strings = "t,p={},'x' for i=1,6 do p..=p end for i=1,16000 do t[chr(i,0,i>>8,0)..p]=i end
        for i=1,16000 do assert(t[chr(i,0,i>>8,0)..p]==i) end";
    for (code, count) in [(swapping, "16384"), (numbers, "30000"), (strings, "30000"), (long_strings, "16000")] {
        let mut machine = boot(&format!("{code} n=0 for _ in pairs(t) do n+=1 end printh(n)"));
        assert_eq!(play(&mut machine, 30), count, "{code}");
    }
}

#[test]
fn deep_nesting_is_refused_by_name() {
    for (open, close) in [("x=(", ")"), ("x={", "}"), ("do ", " end"), ("x=function() ", " end"), ("if (x) ", "")] {
        let inner = open.strip_prefix("x=").filter(|inner| inner.len() == 1).unwrap_or(open);
        let code = format!("{open}{}{}", inner.repeat(5000), close.repeat(5001));
        assert!(error_of(&code).message.contains("nested more than 220 levels"), "{open}");
    }
}

#[test]
fn endless_recursion_is_named() {
    assert!(error_of("function f() f() end f()").message.contains("call itself"));
}

#[test]
fn code_that_lua_compiles_in_quadratic_time_is_refused_by_name() {
    assert!(error_of(&format!("x=x{}", " or x".repeat(5000))).message.contains("at most 4096"));
    assert!(error_of(&format!("while x do {} end", "break ".repeat(5000))).message.contains("at most 4096"));
}

const ARGUMENTS: [&str; 20] = [
    "nil",
    "true",
    "0",
    "1",
    "-1",
    "-32768",
    "32767",
    "0x7fff.ffff",
    "-0x.0001",
    "127.5",
    "0x5f00",
    "0x1800",
    "''",
    "'12'",
    "'\\^w\\^t\\a\\*z\\^@'",
    "{}",
    "{1,nil,{}}",
    "max",
    "cocreate(yield)",
    "rnd(0x8000)",
];

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(150))]

    /// Each case calls every function once, on RAM full of noise. A coroutine catches the errors that are due.
    #[test]
    fn every_function_survives_any_arguments_and_any_ram(
        seed: i16,
        arguments in prop::collection::vec(select(&ARGUMENTS[..]), 0..11),
        noisy_registers: bool,
    ) {
        let names = boot("--").names_in(&[]);
        let ends_the_cart = |name: &&String| matches!(name.as_str(), "run" | "stop");
        let calls = names.iter().filter(|name| !ends_the_cart(name)).map(|name| format!("try({name},{})", [&arguments[..], &["unpack{}"]].concat().join(",")));
        let code = format!(
            "srand({seed}) for a=0,0x7fff.ffff,4 do if (a&0xff80!=0x5f00) poke4(a,rnd(-1))\nend
            local function try(f,...)
              if ({noisy_registers}) for a=0x5f00,0x5f7f do poke(a,rnd(256)) end
              if (type(f)=='function') coresume(cocreate(f),...)
            end {}",
            calls.collect::<String>()
        );
        let mut machine = boot(&code);
        finish(&mut machine);
        prop_assert_eq!(machine.status(), &Status::Ended);
    }
}

/// An expression as the dialect writes it, fully parenthesised or not, over the variables `a` and `b` and constants.
fn expression() -> impl Strategy<Value = [String; 2]> {
    const BINARY: [(&str, &str); 10] = [
        ("&", "band"),
        ("|", "bor"),
        ("^^", "bxor"),
        ("<<", "shl"),
        (">>", "shr"),
        (">>>", "lshr"),
        ("<<>", "rotl"),
        (">><", "rotr"),
        ("\\", "floor_divide"),
        ("%", "modulo"),
    ];
    let leaf = select(&["a", "b", "2", "16", "0.5", "-3", "0x8000", "31", "0"][..])
        .prop_map(|leaf| [leaf.to_owned(), format!("id({leaf})")]);
    leaf.prop_recursive(4, 16, 2, |inner| {
        let called = (inner.clone(), select(&BINARY[..]), inner.clone()).prop_map(
            |([a, plain_a], (sign, name), [b, plain_b])| {
                [format!("({a}{sign}{b})"), format!("{name}({plain_a},{plain_b})")]
            },
        );
        let written = (inner.clone(), select(&["+", "- ", "*", "/"][..]), inner).prop_map(
            |([a, plain_a], sign, [b, plain_b])| [format!("({a}{sign}{b})"), format!("id({plain_a}{sign}{plain_b})")],
        );
        prop_oneof![called, written]
    })
}

proptest! {
    #![proptest_config(config(400))]

    /// Folding, stand-in operators and the instructions for constants must agree with the plainest way to the result.
    #[test]
    fn compiled_arithmetic_agrees_with_plain_calls([quick, plain] in expression(), a: i32, b: i32) {
        let code = format!(
            "function id(x) return x end function floor_divide(a,b) return flr(a/b) end function modulo(a,b) return a%b end
            local a,b=tonum('{a}',2),tonum('{b}',2) printh(tostr({quick},1)) printh(tostr({plain},1))"
        );
        let printed = finish(&mut boot(&code));
        let (quick, plain) = printed.split_once(' ').unwrap();
        prop_assert_eq!(quick, plain);
    }

    #[test]
    fn any_jumble_of_tokens_compiles_or_is_refused(
        words in prop::collection::vec(select(&[
            "if", "(", ")", "then", "end", "else", "while", "do", "\n", "x", "t.y", "=", "+=", "1", "?", "'s'", "{", "}", "function",
            "return", "local", ",", "@", "&", "..", "...", "goto x", "::x::", "break", "[", "]", "-", "x=1", "f()", "if (x)",
        ][..]), 0..12),
    ) {
        let mut machine = boot(&format!(";{}", words.join(" ")));
        play(&mut machine, 2);
        if let Status::Failed(error) = machine.status() {
            prop_assert!(error.location.is_some(), "{error}");
            prop_assert!(!error.message.contains("expected near") && !error.message.contains("unexpected symbol"), "{error}");
        }
    }
}
