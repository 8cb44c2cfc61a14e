//! The code in a save state.
//!
//! A call that is under way has its place and its registers only in the instructions that it began in. So a state holds
//! the Lua text that was emitted, the prelude's too, and that is what is compiled again: only Lua's own compiler must
//! stay as it is. The author's source comes along for error messages, the debugger and hot reload.

use std::rc::Rc;

use crate::api::{self, Api};
use crate::archive::{Archive, Flaw, Stored};
use crate::board::Board;
use crate::board::chunks::{Chunk, Chunks, Version};
use crate::cart::Source;
use crate::dialect::{Emitted, Program};
use crate::lua::{GraphReader, Runtime};
use crate::machine::boot::run_prelude;

const PRELUDE: u32 = 0;
/// Chunks are numbered for as long as an author edits, which is never this long.
const LAST_NUMBER: u32 = 1 << 30;

#[derive(Default)]
struct StoredChunk {
    number: u32,
    emitted: Emitted,
    /// `None` for a prelude.
    authored: Option<Authored>,
}

struct Authored {
    source: Source,
    is_cart: bool,
    identities: Option<Vec<u64>>,
}

/// Writes the cart's latest code, and the chunks in `used`.
pub fn write(archive: &mut Archive, chunks: &Chunks, used: &[u32]) {
    archive.begin("code");
    let latest = Some(chunks.cart).filter(|&cart| chunks.get(cart).is_some() && !used.contains(&cart));
    let mut stored = Vec::new();
    for number in used.iter().copied().chain(latest) {
        let former = chunks.former_preludes.iter().find(|(former, _)| *former == number);
        let (emitted, version) = match (chunks.get(number), former) {
            (Some(chunk), _) => (&chunk.emitted, Some(&chunk.version)),
            (None, Some((_, prelude))) => (&**prelude, None),
            (None, None) => {
                archive.require(number == PRELUDE);
                (api::emitted_prelude(), None)
            }
        };
        let authored = version.map(|version| Authored {
            source: version.program.source().clone(),
            is_cart: version.is_cart,
            identities: version.identities.get().cloned(),
        });
        stored.push(StoredChunk { number, emitted: emitted.clone(), authored });
    }
    archive.each(&mut [&mut chunks.cart.clone(), &mut (chunks.next_number() - 1), &mut stored]);
}

/// Fills an empty runtime, and the board's chunks. What is among the `known` ones is not parsed again.
pub fn read_with_graph(
    archive: &mut Archive,
    lua: &mut Runtime,
    board: &mut Board,
    known: &Chunks,
) -> Result<(), Flaw> {
    archive.begin("code");
    let (mut chunks, mut last_number, mut stored) = (Chunks::default(), 0, Vec::<StoredChunk>::new());
    archive.within(&mut chunks.cart, 0..=LAST_NUMBER);
    archive.within(&mut last_number, 0..=LAST_NUMBER);
    stored.transfer(archive);
    archive.require(stored.iter().all(|chunk| chunk.number <= last_number));
    archive.check()?;
    chunks.reserve(last_number);

    // The API's functions hand calls on to the prelude's helpers, so those must be of this version.
    let is_former =
        |chunk: &StoredChunk| chunk.number == PRELUDE && !chunk.emitted.is_same_code(api::emitted_prelude());
    let has_former_prelude = stored.iter().any(is_former);
    if has_former_prelude {
        run_prelude(lua, board);
    }
    let mut graph = GraphReader::new(lua);
    for chunk in stored {
        let number = if is_former(&chunk) { chunks.next_number() } else { chunk.number };
        let mut compile =
            |emitted: &Emitted| graph.compile(&emitted.text, chunk.number, number, &|line| emitted.operator_on(line));
        let has_compiled = match chunk.authored {
            None if number == PRELUDE => compile(&chunk.emitted),
            None => {
                let has_compiled = chunk.emitted.is_within_limits() && compile(&chunk.emitted);
                chunks.reserve(number);
                chunks.former_preludes.push((number, Rc::new(chunk.emitted)));
                has_compiled
            }
            Some(authored) => {
                let loaded = authored.into_chunk(chunk.emitted, known.get(number)).ok_or("code")?;
                chunks.insert_shared(number, loaded.clone());
                number != PRELUDE && compile(&loaded.emitted)
            }
        };
        archive.require(has_compiled);
        archive.check()?;
    }
    board.chunks = chunks;
    graph.finish(archive, &Api, if has_former_prelude { &[b"helpers"] } else { &[] })
}

impl Authored {
    fn into_chunk(self, stored: Emitted, known: Option<&Rc<Chunk>>) -> Option<Rc<Chunk>> {
        if let Some(known) = known
            && known.emitted.is_same_code(&stored)
            && known.version.program.source().text() == self.source.text()
            && known.version.is_cart == self.is_cart
            && known.version.identities.get() == self.identities.as_ref()
        {
            return Some(known.clone());
        }
        let program = if self.is_cart { Program::parse_cart(self.source) } else { Program::parse_entry(self.source) };
        let version = Version::new(program.ok()?, self.is_cart);
        if let Some(identities) = self.identities {
            (identities.len() == version.symbols().functions.len()).then_some(())?;
            version.identities.get_or_init(|| identities);
        }
        // Only what is emitted here has the places at which a debugger stops.
        let fresh = version.program.emit(&stored.variables());
        let emitted = if fresh.is_same_code(&stored) {
            fresh
        } else {
            (stored.maps_into(&version.program) && stored.is_within_limits()).then_some(stored)?
        };
        Some(Rc::new(Chunk { version, emitted }))
    }
}

impl Default for Authored {
    fn default() -> Self {
        Self { source: Source::plain("", Vec::new()), is_cart: false, identities: None }
    }
}

impl Stored for StoredChunk {
    fn transfer(&mut self, archive: &mut Archive) {
        archive.each(&mut [&mut self.number, &mut self.emitted, &mut self.authored]);
    }
}

impl Stored for Authored {
    fn transfer(&mut self, archive: &mut Archive) {
        archive.each(&mut [&mut self.source, &mut self.is_cart, &mut self.identities]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Input, Machine, Options, Status};

    const CODE: &str = "t=setmetatable({},{__index={}}) c=cocreate(function() for i=1,99 do n=i\\1 yield() end end)
        function _update60() coresume(c) add(t,n) poke(0x4300,#t,n) if (n==20) crash() end";

    /// A state of the cart as another version would have written it, whose emitter spaced its text otherwise.
    fn respaced(state: &[u8], texts: &[&[u8]]) -> Vec<u8> {
        let mut state = state.to_vec();
        for text in texts {
            let start = state.windows(text.len()).position(|window| window == *text).unwrap();
            state[start + text.iter().rposition(|&byte| byte == b' ').unwrap()] = b'\t';
        }
        super::super::envelope::seal(state).unwrap()
    }

    #[test]
    fn calls_go_on_in_the_text_of_another_emitter_and_another_prelude() {
        let boot = || Machine::from_bytes("game.lua", CODE, Options::default()).unwrap();
        let step = |machine: &mut Machine| (0..5).for_each(|_| machine.step(&Input::default()));
        let mut machine = boot();
        step(&mut machine);
        let chunk = machine.state.board.chunks.get(1).unwrap();
        let mut state = respaced(&machine.save_state().unwrap(), &[&chunk.emitted.text, &api::emitted_prelude().text]);
        for count in [10, 15] {
            machine = boot();
            machine.load_state(&state).unwrap();
            assert_eq!(machine.state.board.chunks.former_preludes.len(), 1);
            assert!(machine.state.board.chunks.get(1).unwrap().emitted.statements.is_empty());
            step(&mut machine);
            assert_eq!(machine.ram()[0x4300..][..2], [count, count]);
            state = machine.save_state().unwrap();
        }
        step(&mut machine);
        let Status::Failed(error) = machine.status() else { panic!("the cart should have failed") };
        assert_eq!(error.location.as_ref().unwrap().line, 2);
    }

    #[test]
    fn the_order_of_the_operators_is_the_stored_one() {
        let names = crate::hardware::fix::Operator::ALL.map(|operator| format!("{operator:?}")).join(" ");
        assert!(names.starts_with(
            "Add Subtract Multiply Divide Modulo Power FloorDivide And Or Xor ShiftLeft ShiftRight ShiftRightLogical \
             RotateLeft RotateRight Negate Complement Peek Peek2 Peek4"
        ));
    }
}
