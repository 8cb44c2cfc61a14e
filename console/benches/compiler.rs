//! Starting a cart, which parses, compiles and decodes its code; and analysing it, as an editor does at each key.

use criterion::{Criterion, criterion_group, criterion_main};
use kart8_console::analysis::Analysis;
use kart8_console::cart::Source;
use kart8_console::dialect::{TOKEN_LIMIT, counted_tokens};
use kart8_console::{Machine, MemoryFiles, Options, Status};

/// Typical game code, repeated under new names until there are at least this many tokens.
fn code_of(tokens: usize) -> String {
    let unit = |n: usize| {
        format!(
            "-- moves actor {n}
            function update_{n}(a)
              if (btn(0)) a.dx-=0.25
              a.x+=a.dx a.y=mid(0,a.y+sin(t()/4)*2,127)
              for b in all(bullets) do
                if abs(b.x-a.x)<4 and fget(mget(b.x\\8,b.y\\8))&1>0 then
                  add(sparks,{{x=b.x,y=b.y,draw=function(s) print('hit '..s.x,s.x,s.y,7) end}})
                end
              end
            end\n"
        )
    };
    let tokens_each = counted_tokens(&Source::plain("unit", unit(0).into_bytes())).expect("the unit lexes").len();
    (0..tokens.div_ceil(tokens_each)).map(unit).collect()
}

fn compile(criterion: &mut Criterion) {
    for tokens in [TOKEN_LIMIT, 10 * TOKEN_LIMIT] {
        let files = MemoryFiles::default().with("game.lua", code_of(tokens));
        criterion.bench_function(&format!("compile {tokens} tokens"), |bencher| {
            bencher.iter(|| {
                let machine = Machine::new(files.clone(), "game.lua", Options::default()).expect("the cart loads");
                assert_eq!(*machine.status(), Status::Running);
            });
        });
    }
}

/// From the file's bytes to every error and warning, the compressed size included.
fn diagnose(criterion: &mut Criterion) {
    for tokens in [TOKEN_LIMIT, 10 * TOKEN_LIMIT] {
        let clean = code_of(tokens);
        // An unused local, a misspelt name of its own and a syntax error in every function.
        let spoil = |(n, rest)| format!("local unused=bulets_{n}\n a.dy=*2\n{rest}");
        let broken: String = clean.split("a.x+=a.dx").enumerate().map(spoil).collect();
        for (name, code) in [("clean", clean), ("broken", broken)] {
            let files = MemoryFiles::default().with("game.lua", code);
            criterion.bench_function(&format!("diagnose {tokens} {name} tokens"), |bencher| {
                bencher.iter(|| Analysis::of(&files, "game.lua").diagnostics());
            });
        }
    }
}

criterion_group!(benches, compile, diagnose);
criterion_main!(benches);
