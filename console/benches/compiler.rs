//! Starting a cart: parsing, compiling and decoding its code.

use criterion::{Criterion, criterion_group, criterion_main};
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

criterion_group!(benches, compile);
criterion_main!(benches);
