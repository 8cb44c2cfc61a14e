//! The page against the console. `tests/manual.rs` runs its examples.

use std::collections::BTreeSet;

use kart8_console::{Input, Machine, MemoryFiles, Options, Status};

use super::*;

fn boot(code: &str) -> Machine {
    let mut machine =
        Machine::new(MemoryFiles::default().with("game.lua", code), "game.lua", Options::default()).unwrap();
    machine.step(&Input::default());
    machine
}

#[test]
fn every_function_is_documented_once_and_nothing_else_is() {
    let mut machine = boot("-- no code");
    let mut existing = machine.names_in(&[]);
    existing.retain(|name| machine.evaluate(&format!("type({name})")).unwrap() != ["\"table\""]);
    let functions = page::entries(PAGE).flat_map(|entry| Vec::from_iter(entry.names()));
    let mut undocumented = BTreeSet::from_iter(existing);
    for name in functions.chain(page::constants(PAGE).map(|(name, _)| name)) {
        assert!(undocumented.remove(name), "{name} does not exist, or is documented twice");
    }
    assert!(undocumented.is_empty(), "undocumented: {undocumented:?}");
}

#[test]
fn every_entry_is_described_and_its_example_calls_it() {
    for entry in page::entries(PAGE) {
        assert!(entry.description.ends_with('.'), "{}", entry.description);
        assert!(entry.names().any(|name| entry.example.contains(&format!("{name}("))), "{}", entry.example);
    }
}

#[test]
fn constants_have_the_values_shown() {
    let mut machine = boot("-- no code");
    for (name, value) in page::constants(PAGE) {
        assert_eq!(machine.evaluate(&format!("{name} == {value}")).unwrap(), ["true"], "{name}");
    }
}

#[test]
fn an_entry_becomes_annotations() {
    let page = "\n### pick\n\n```text\npick, choose(list: T[], test?: fun(a: T, b: T): boolean) -> item: T?, integer\n\
                pick(...: any) -> any\n```\n\nPicks [one](#one).\n\n```lua\npick({})\n```\n";
    let entry = page::entries(page).next().unwrap();
    let shared = "---Picks one.\n---\n---```lua\n---pick({})\n---```\n---@generic T\n---@param list T[]\n\
                  ---@param test? fun(a: T, b: T): boolean\n---@return T? item\n---@return integer\n";
    assert_eq!(
        define(&entry, "pick"),
        format!("{shared}---@overload fun(...: any): any\nfunction pick(list, test) end\n")
    );
    assert_eq!(define(&entry, "choose"), format!("{shared}function choose(list, test) end\n"));
}

#[test]
fn the_definitions_are_code_that_declares_the_api() {
    let definitions = definitions();
    assert!(definitions.starts_with("---@meta\n"));
    assert!(definitions.contains("\nfunction circfill(x, y, radius, colour) end\n"));
    assert_eq!(*boot(&definitions).status(), Status::Ended);
}
