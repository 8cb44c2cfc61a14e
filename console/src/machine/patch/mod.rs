//! Hot reload: bringing an edited cart into the run as it stands.

mod matching;
mod scope;

use std::collections::HashMap;
use std::rc::Rc;

use super::boot::{self, outer_names, top_level_variable};
use super::{Machine, Status};
use crate::board::chunks::{Chunk, Chunks, Version};
use crate::board::timing::Stage;
use crate::board::{Board, Rom};
use crate::cart::{Cart, p8scii};
use crate::dialect::{HIDDEN_PREFIX, IMPLIED_NAMES};
use crate::hardware::address::MAP;
use crate::lua::{Code, Function, Runtime, Task, Variable};
use crate::{CartError, LoadError};
use matching::Matching;
use scope::Scope;

/// What a patch changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// Function literals whose own code, or that of one inside them, was edited.
    pub functions: usize,
    /// Top-level statements that were run.
    pub statements: usize,
    /// Bytes of sprites, map, flags, sfx and music.
    pub bytes: usize,
    /// `_init` is among the functions, and has not run again.
    pub has_new_init: bool,
    /// The main loop is inside a call of one of the functions, which goes on in the old code.
    pub is_under_way: bool,
}

/// Why a patch was not made. The machine is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum PatchError {
    /// The cart cannot be read.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The new code does not compile.
    #[error(transparent)]
    Syntax(#[from] CartError),
    /// The new code is sound, but has to start from the beginning. The text says why.
    #[error("{0}")]
    NeedsReplay(String),
}

impl Machine {
    /// Reads the running cart and its includes again, and applies what has changed without losing the cart's state.
    pub fn patch(&mut self) -> Result<Patch, PatchError> {
        self.settle_profile();
        let before = self.snapshot();
        self.try_patch().inspect_err(|_| self.restore(&before))
    }

    /// Goes back to frame 0 with the files as they are now, and the seed and saves as they were then. The same input
    /// then leads to the same place. If the cart cannot be read, the old run goes on.
    pub fn replay(&mut self) -> Result<(), LoadError> {
        self.begin(&self.origin.clone())
    }

    /// The files that the run has read or looked for, relative to the cart's folder: what a host should watch.
    pub fn dependencies(&self) -> Vec<String> {
        self.state.board.library.dependencies()
    }

    fn try_patch(&mut self) -> Result<Patch, PatchError> {
        let board = &mut self.state.board;
        board.library.forget_carts();
        let cart = board.library.cart(&board.cart.path)?;
        let new = boot::parse_cart(board, &cart)?;
        let emitted = new.program.emit(&outer_names());
        let bytes = patch_data(board, &cart);

        let old = board.chunks.get(board.chunks.cart).cloned();
        if let Some(old) = old.as_ref().filter(|old| old.emitted.text == emitted.text) {
            // Only comments or layout differ. The Lua heap is left untouched, so the run goes on exactly as it would have.
            new.identities
                .get_or_init(|| (0..new.outline().functions.len()).map(|index| old.version.identity(index)).collect());
            board.chunks.insert(board.chunks.cart, Chunk { version: new, emitted });
            return if bytes > 0 && self.state.status != Status::Running {
                Err(PatchError::NeedsReplay("the cart has stopped".into()))
            } else {
                Ok(Patch { bytes, ..Patch::default() })
            };
        }

        // Garbage would only be patched in vain, or stand in the way.
        self.lua.collect();
        self.forget_unused_chunks();
        let (lua, board) = (&self.lua, &mut self.state.board);
        let number = board.chunks.next_number();
        let code = boot::load(lua, &mut board.chunks, new.clone(), emitted)?;
        let old = match (old, &self.state.status, board.timing.stage) {
            (Some(old), Status::Running, stage) if stage != Stage::OwnCode => old,
            (_, Status::Running, _) => return Err(PatchError::NeedsReplay("the cart is not in the main loop".into())),
            _ => return Err(PatchError::NeedsReplay("the cart has stopped".into())),
        };
        if old.version.defines("_update60") != new.defines("_update60") {
            return Err(PatchError::NeedsReplay("the frame rate has changed".into()));
        }
        board.chunks.cart = number;
        let matching = Matching::between(&old.version, &new, number);
        new.identities.get_or_init(|| matching.identities.clone());
        let scope = Scope::of(&new.program);
        patch_closures(lua, &board.chunks, code, &matching, &scope).map_err(PatchError::NeedsReplay)?;
        let is_under_way = lua.sites(Task::Cart).iter().any(|site| {
            let chunk = board.chunks.get(site.chunk).filter(|chunk| chunk.version.is_cart);
            let identity = chunk.and_then(|chunk| Some(chunk.version.identity(chunk.function_on(site.function_line)?)));
            identity.is_some_and(|identity| matching.edited.contains(&identity))
        });
        for &statement in &matching.new_statements {
            self.run_statement(&new, statement, &scope).map_err(|error| {
                PatchError::NeedsReplay(format!("a changed statement cannot run on its own ({error})"))
            })?;
        }
        Ok(Patch {
            functions: matching.edited.len(),
            statements: matching.new_statements.len(),
            bytes,
            has_new_init: matching.has_new_init,
            is_under_way,
        })
    }

    fn run_statement(&mut self, version: &Rc<Version>, statement: usize, scope: &Scope) -> Result<(), CartError> {
        let program = &version.program;
        let mut ordinals: HashMap<Vec<u8>, (&[u8], usize)> = HashMap::new();
        for name in program.names_in(program.statement_tokens(statement)).chain(IMPLIED_NAMES) {
            ordinals.extend(scope.ordinal(name, statement).map(|ordinal| (name.to_vec(), (name, ordinal))));
        }
        for (index, name) in program.declared_by(statement).0.into_iter().enumerate() {
            let hidden = [&[HIDDEN_PREFIX], index.to_string().as_bytes()].concat();
            ordinals.insert(hidden, (name, scope.ordinal_after(name, statement)));
        }
        let mut names: Vec<_> = ordinals.keys().map(Vec::as_slice).collect();
        names.sort_unstable();
        let lua = &self.lua;
        let code =
            boot::load(lua, &mut self.state.board.chunks, version.clone(), program.emit_statement(statement, &names))?;
        let variable = |captured| top_level_variable(lua, ordinals[captured].0, ordinals[captured].1);
        lua.start(Task::Evaluation, lua.closure(code, &code.captured_names().map(variable).collect::<Vec<_>>()), &[]);
        self.run_to_end()
    }
}

/// Writes the bytes that the author has changed, and no others, so that what the game has altered stays altered.
fn patch_data(board: &mut Board, cart: &Cart) -> usize {
    let mut authored: Rom = *cart.data;
    let mut is_whole = true;
    for import in &board.cart.imports {
        is_whole &= import.paste(&board.library, [&mut authored]).is_ok();
    }
    if !is_whole {
        // A picture that is half saved must not wipe the sprites that came from it.
        let sheet = ..MAP;
        authored[sheet].copy_from_slice(&board.cart.authored[sheet]);
    }
    let changed: Vec<usize> =
        (0..authored.len()).filter(|&address| authored[address] != board.cart.authored[address]).collect();
    for &address in &changed {
        (board.ram[address], Rc::make_mut(&mut board.cart.rom)[address]) = (authored[address], authored[address]);
    }
    board.cart.authored = Rc::new(authored);
    changed.len()
}

/// Gives every live closure the new code of its literal. It keeps the variables that it had, found by name.
fn patch_closures<'v>(
    lua: &'v Runtime,
    chunks: &Chunks,
    code: Code<'v>,
    matching: &Matching,
    scope: &Scope,
) -> Result<(), String> {
    let literal_of = |code: Code| {
        let chunk = chunks.get(code.site().chunk)?;
        Some((&chunk.version, chunk.function_on(code.site().line)?))
    };
    let mut by_identity = HashMap::new();
    let mut pending = vec![code];
    while let Some(code) = pending.pop() {
        pending.extend(code.children());
        by_identity.extend(
            literal_of(code)
                .map(|(version, index)| (version.identity(index), (code, &version.outline().functions[index]))),
        );
    }
    let forwarder = Code::of(lua.helper("forwarder")).expect("the prelude made a forwarder");
    for closure in lua.closures_for_patching() {
        let Some((version, index)) = literal_of(closure.code()).filter(|(version, _)| version.is_cart) else {
            continue;
        };
        let (old, identity) = (&version.outline().functions[index], version.identity(index));
        let name = old.name.as_deref().map_or_else(|| "an anonymous function".into(), |name| format!("'{name}'"));
        if matching.ambiguous.contains(&identity) {
            return Err(format!("it is unclear which of the new functions takes the place of {name}"));
        }
        let Some(&(code, new)) = by_identity.get(&identity) else { continue };
        let variable = |captured: &[u8]| {
            if new.captured_locals.iter().any(|local| local == captured) {
                return held_local(closure, captured)
                    .filter(|_| old.captured_locals.iter().any(|local| local == captured));
            }
            Some(top_level_variable(lua, captured, scope.ordinal(captured, new.top_level_statement)?))
        };
        let lacking = |captured| {
            format!("{name} now uses the local '{}', which its closures do not hold", p8scii::encode(captured))
        };
        let variables: Result<Vec<_>, _> =
            code.captured_names().map(|captured| variable(captured).ok_or_else(|| lacking(captured))).collect();
        lua.recode(closure, code, &variables?, forwarder);
    }
    Ok(())
}

fn held_local<'v>(closure: Function<'v>, name: &[u8]) -> Option<Variable<'v>> {
    closure.variables().find(|&(held, _)| held == name).map(|(_, variable)| variable)
}
