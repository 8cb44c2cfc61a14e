//! The way back from running code to what its author wrote.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::StackFrame;
use crate::dialect::{Emitted, Program, SymbolTable};
use crate::lua::Site;

/// Each piece of Lua text that has been loaded, by the number that its functions carry.
#[derive(Clone, Default)]
pub struct Chunks {
    loaded: BTreeMap<u32, Rc<Chunk>>,
    last_number: u32,
    /// The number of the whole cart's latest code.
    pub cart: u32,
    /// The preludes of other versions of kart8, in which the calls of a loaded state go on.
    pub former_preludes: Vec<(u32, Rc<Emitted>)>,
}

pub struct Chunk {
    pub version: Rc<Version>,
    pub emitted: Emitted,
}

/// A program, and which functions of earlier ones its own stand for.
pub struct Version {
    pub program: Program,
    /// Rather than a script or a line of the REPL.
    pub is_cart: bool,
    symbols: OnceCell<SymbolTable>,
    /// For each function, a number that it keeps through edits. Until a patch sets them, these are its index.
    pub identities: OnceCell<Vec<u64>>,
}

impl Version {
    pub fn new(program: Program, is_cart: bool) -> Rc<Self> {
        Rc::new(Self { program, is_cart, symbols: OnceCell::new(), identities: OnceCell::new() })
    }

    pub fn symbols(&self) -> &SymbolTable {
        self.symbols.get_or_init(|| SymbolTable::of(&self.program))
    }

    pub fn defines(&self, name: &str) -> bool {
        self.definitions().any(|defined| defined == name)
    }

    /// The globals that it assigns, and the names of its functions.
    pub fn definitions(&self) -> impl Iterator<Item = &str> {
        let symbols = self.symbols();
        let globals = symbols.globals.iter().filter(|global| global.is_assignment).map(|global| global.name.as_str());
        globals.chain(symbols.functions.iter().filter_map(|function| function.name.as_deref()))
    }

    pub fn identity(&self, function: usize) -> u64 {
        self.identities.get().map_or(function as u64, |identities| identities[function])
    }
}

impl Chunk {
    /// The index of the function literal that starts on a line; `None` for the top level.
    pub fn function_on(&self, line: u32) -> Option<usize> {
        (line > 1).then(|| self.version.symbols().function_starting_at(self.emitted.token_on(line)))?
    }
}

impl Chunks {
    pub fn next_number(&self) -> u32 {
        self.last_number + 1
    }

    pub fn insert(&mut self, number: u32, chunk: Chunk) {
        self.insert_shared(number, Rc::new(chunk));
    }

    pub fn insert_shared(&mut self, number: u32, chunk: Rc<Chunk>) {
        self.reserve(number);
        self.loaded.insert(number, chunk);
    }

    /// Keeps later chunks from having this number, or a lower one.
    pub fn reserve(&mut self, number: u32) {
        self.last_number = self.last_number.max(number);
    }

    pub fn get(&self, number: u32) -> Option<&Rc<Chunk>> {
        self.loaded.get(&number)
    }

    /// Roughly how many bytes they hold. Each snapshot that shares one counts its part.
    pub fn size(&self) -> usize {
        /// For its text, its place in the tree and the maps, and what is emitted for it.
        const BYTES_PER_TOKEN: usize = 64;
        let size = |chunk: &Rc<Chunk>| {
            let program = &chunk.version.program;
            (2 * program.source().text().len() + BYTES_PER_TOKEN * program.token_indices().len())
                / Rc::strong_count(chunk)
        };
        self.loaded.values().map(size).sum()
    }

    /// Forgets all but the cart's code and the chunks that are still in use.
    pub fn retain(&mut self, is_in_use: impl Fn(u32) -> bool) {
        self.loaded.retain(|&number, _| number == self.cart || is_in_use(number));
    }

    /// `None` for code that no author wrote.
    pub fn frame(&self, site: Site) -> Option<StackFrame> {
        let chunk = self.get(site.chunk)?;
        let location = chunk.version.program.locate(chunk.emitted.token_on(site.line))?;
        let function = match chunk.function_on(site.function_line) {
            Some(index) => chunk.version.symbols().functions[index].name.as_deref().unwrap_or("anonymous function"),
            None => "top level",
        };
        Some(StackFrame { function: chunk.version.program.source().restore_typed(function), location })
    }

    /// The calls under way, innermost first. Of a very deep stack, only the two ends.
    pub fn stack(&self, sites: &[Site]) -> Vec<StackFrame> {
        const KEPT_AT_EACH_END: usize = 16;
        let (inner, rest) = sites.split_at(sites.len().min(KEPT_AT_EACH_END));
        let outer = &rest[rest.len().saturating_sub(KEPT_AT_EACH_END)..];
        inner.iter().chain(outer).filter_map(|&site| self.frame(site)).collect()
    }
}
