//! Puts an edit into the running game, once both start-ups are known.

use std::borrow::Cow;
use std::collections::HashSet;
use std::rc::Rc;

use super::bonds::Bonds;
use super::calls::{self, CallPlace};
use super::copy::Copier;
use super::edit::Edit;
use super::live::Live;
use super::matching::{self, Matching};
use super::merge::Merge;
use super::new_code::NewCode;
use super::pairing::Pairing;
use super::report::{Findings, Patch, PatchError, PatchReport};
use super::retired::Retired;
use super::startup::{Baseline, Boot, Originals};
use super::{closures, diff, memory};
use crate::Request;
use crate::board::Rom;
use crate::board::chunks::{Chunk, Version};
use crate::cart::p8scii;
use crate::lua::Function;
use crate::machine::{Machine, boot};

/// All that is known of an edit before it meets the game.
pub struct Prepared {
    pub chunk: Chunk,
    pub data: Rc<Rom>,
    pub edit: Box<Edit>,
    pub old: Rc<Boot>,
    pub new: Rc<Boot>,
}

/// The versions in the running machine, whose functions have the same indices as those of the two boots.
struct Versions {
    old: Rc<Version>,
    new: Rc<Version>,
    matching: Matching,
}

impl Machine {
    /// On an error the machine is left half patched.
    pub(super) fn apply_patch(&mut self, prepared: Prepared, running: Rc<Version>) -> Result<PatchReport, PatchError> {
        let Prepared { chunk, data, edit, old, new } = prepared;
        let matching = Matching::between(&old.version, &chunk.version, &edit);
        let versions = Versions { old: running, new: chunk.version.clone(), matching };
        let mut findings = Findings::default();
        for (was, is) in edit.renames.variables.iter().chain(&edit.renames.fields) {
            findings.direct_change(|| format!("{} renamed {}", p8scii::encode(was), p8scii::encode(is)));
        }

        self.lua.collect();
        let originals = self.merge_values(chunk, &edit, [&old, &new], &versions, &mut findings)?;
        let board = &mut self.state.board;
        let bytes = memory::patch_data(board, &data);
        memory::merge_memory(board, &old, &new, &mut findings);
        memory::merge_menu(board, &old, &new, &mut findings);
        // A `printh` that has been added is there to be read. The rest were heard when the cart started.
        for hunk in diff::hunks(old.printed.iter().map(String::as_str), new.printed.iter().map(String::as_str)) {
            let added = hunk.new.start + hunk.old.len().min(hunk.new.len())..hunk.new.end;
            board.requests.extend(new.printed[added].iter().cloned().map(Request::Print));
        }
        if let Some(startup) = &mut self.state.startup {
            startup.baseline = Some(Rc::new(Baseline { boot: new, originals }));
        }

        self.lua.collect();
        self.forget_unused_chunks();
        Ok(self.report(&versions, bytes, findings))
    }

    /// Loads the new code and merges the Lua values.
    fn merge_values(
        &mut self,
        chunk: Chunk,
        edit: &Edit,
        [old, new]: [&Boot; 2],
        versions: &Versions,
        findings: &mut Findings,
    ) -> Result<Originals, PatchError> {
        let originals = self.originals(old);
        let (lua, chunks, matching) = (&self.lua, &mut self.state.board.chunks, &versions.matching);
        chunks.cart = chunks.next_number();
        versions.new.identities.get_or_init(|| matching.identities(&versions.old, chunks.cart));
        // Compiling leaves garbage.
        let objects = lua.every_object().collect();
        let top_level = boot::load(lua, chunks, chunk.version, chunk.emitted)?;
        let code = NewCode::new(chunks.get(chunks.cart).expect("it has just been loaded"), top_level);

        let live = Live::new(lua, objects, chunks, &edit.renames);
        live.rename(&calls::old_calls(lua, chunks).iter().flat_map(|call| call.names()).collect());
        let mut old_graph = Cow::Borrowed(&old.graph);
        if !edit.renames.is_empty() {
            old_graph.to_mut().rename(&edit.renames, |function| matching.successor(function), &versions.new);
        }
        let pairing = Pairing::between(&old_graph, &new.graph, matching, edit);
        let bonds = Bonds::find(&live, &old_graph, &versions.old, &originals.by_node);
        let mut copier = Copier::new(&live, &pairing, &bonds, &code, originals.retired);
        let ambiguous = matching.ambiguous.iter().map(|&function| versions.old.identity(function)).collect();
        closures::recode(&live, &code, &mut copier, &ambiguous).map_err(PatchError::NeedsReplay)?;

        let mut merge = Merge {
            live: &live,
            pairing: &pairing,
            bonds: &bonds,
            edit,
            code: &code,
            old_text: &old.version,
            old_version: &versions.old,
            new_version: &versions.new,
            copier,
            findings,
            applied: Vec::new(),
            object_names: new.graph.nodes.iter().flat_map(|node| &node.names).map(|name| &**name).collect(),
        };
        merge.run().map_err(PatchError::NeedsReplay)?;
        merge.remove_methods();
        merge.add_methods();
        merge.find_misses();
        Ok(merge.copier.into_originals())
    }

    fn originals(&self, old: &Boot) -> Originals {
        if let Some(baseline) = self.state.startup.as_ref().and_then(|startup| startup.baseline.as_ref()) {
            return baseline.originals.clone();
        }
        // Start-up may have read a file that has changed since, and serial numbers then mean nothing.
        let is_faithful = old.table_count == self.state.board.cart.tables_made_by_startup;
        let by_node = old.graph.nodes.iter().map(|node| node.object.filter(|_| is_faithful)).collect();
        Originals { by_node, retired: Retired::default() }
    }

    fn report(&self, versions: &Versions, bytes: usize, mut findings: Findings) -> PatchReport {
        let functions = &versions.new.symbols().functions;
        let names: Vec<_> =
            versions.matching.edited.iter().filter_map(|&index| functions[index].name.as_deref()).collect();
        let old_calls = calls::old_calls(&self.lua, &self.state.board.chunks);
        let patch = Patch {
            functions: versions.matching.edited.len(),
            statements: matching::changed_statement_count(&versions.old, &versions.new),
            bytes,
            has_new_init: names.contains(&"_init"),
            is_under_way: old_calls.iter().any(|call| call.place == CallPlace::MainLoop),
        };
        // The edit is to something that start-up does, such as drawing, rather than to what it leaves behind.
        if findings.is_empty() && patch.has_new_init {
            findings.miss(|| "_init runs again only on a restart or replay".to_owned());
        } else if findings.is_empty() && patch.statements > 0 {
            findings.miss(|| "the top level runs again only on a restart or replay".to_owned());
        }
        for call in &old_calls {
            findings.miss(|| format!("a call of {} finishes in the old code", call.title()));
        }
        let held = self.held_functions();
        for (index, function) in versions.old.symbols().functions.iter().enumerate() {
            // The main loop keeps the last callbacks that it found, and calls them no more.
            let is_callback = matches!(function.name.as_deref(), Some("_init" | "_update" | "_update60" | "_draw"));
            if versions.matching.successor(index).is_none()
                && !is_callback
                && held.contains(&versions.old.identity(index))
            {
                findings.miss(|| format!("{} is deleted, but the game still holds it", function.title()));
            }
        }
        let mut report = findings.into_report(patch, &names);
        for phrase in report.changes.iter_mut().chain(&mut report.misses) {
            *phrase = versions.new.program.source().restore_typed(phrase);
        }
        report
    }

    /// The identities of the functions of which there is a closure.
    fn held_functions(&self) -> HashSet<u64> {
        let chunks = &self.state.board.chunks;
        let identity = |closure: Function| {
            let site = closure.code().site();
            let chunk = chunks.get(site.chunk).filter(|chunk| chunk.version.is_cart)?;
            Some(chunk.version.identity(chunk.function_on(site.line)?))
        };
        self.lua.every_object().filter_map(Function::of).filter_map(identity).collect()
    }
}
