//! The imports of the player and of the program: no cycles, and in the program one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module may use its own layer and those after it.
const LAYERS: [&str; 5] = ["cli", "commands", "frontend", "project", "platform"];

type ModulePath = Vec<String>;
type Imports = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

#[test]
fn the_program_imports_in_one_direction() {
    let rank = |module: &ModulePath| module.first().and_then(|top| LAYERS.iter().position(|layer| layer == top));
    for (module, used) in imports("runtime/desktop", "main.rs") {
        assert!(module.is_empty() || rank(&module).is_some(), "{module:?} is in no layer");
        for other in used {
            assert!(rank(&other) >= rank(&module), "{module:?} uses {other:?}");
        }
    }
}

#[test]
fn no_modules_import_each_other() {
    let mut cycles = BTreeSet::new();
    for (folder, root) in [("runtime/desktop", "main.rs"), ("runtime/player/src", "lib.rs")] {
        let imports = imports(folder, root);
        for module in imports.keys().filter(|module| reaches(&imports, module, module)) {
            cycles.insert(format!("{folder}/{}", module.join("/")));
        }
    }
    assert!(cycles.is_empty(), "these modules lie on cycles: {cycles:#?}");
}

fn reaches(imports: &Imports, from: &ModulePath, to: &ModulePath) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = Vec::from_iter(&imports[from]);
    while let Some(module) = waiting.pop() {
        if seen.insert(module) {
            waiting.extend(&imports[module]);
        }
    }
    seen.contains(to)
}

/// For each module with a file of its own, the others that it names.
fn imports(folder: &str, root: &str) -> Imports {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut named = BTreeMap::new();
    let mut waiting = vec![(ModulePath::new(), folder.join(root))];
    while let Some((module, file)) = waiting.pop() {
        let code = without_tests_and_comments(&fs::read_to_string(file).unwrap());
        for child in children(&code) {
            let child = [&module[..], &[child]].concat();
            let place = folder.join(child.join("/"));
            let file = place.with_extension("rs");
            waiting.push((child, if file.exists() { file } else { place.join("mod.rs") }));
        }
        named.insert(module, paths(&code));
    }
    let mut imports = Imports::new();
    for (module, paths) in &named {
        let used = paths.iter().map(|path| resolve(module, path, &named)).filter(|other| other != module);
        imports.insert(module.clone(), used.collect());
    }
    imports
}

/// The module that `path` leads into from `module`. A name from outside the crate leads nowhere, and so gives `module`.
fn resolve<T>(module: &ModulePath, path: &[String], modules: &BTreeMap<ModulePath, T>) -> ModulePath {
    let mut reached = module.clone();
    for name in path {
        match name.as_str() {
            "crate" => reached.clear(),
            "super" => drop(reached.pop()),
            "self" => {}
            _ if modules.contains_key(&[&reached[..], std::slice::from_ref(name)].concat()) => {
                reached.push(name.clone())
            }
            _ => break,
        }
    }
    reached
}

fn without_tests_and_comments(file: &str) -> String {
    let code = file.split(" tests {").next().unwrap();
    Vec::from_iter(code.lines().map(|line| line.split("//").next().unwrap())).join("\n")
}

fn children(code: &str) -> Vec<String> {
    let declared = code.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    declared.filter(|name| *name != "tests" && !name.contains(' ')).map(str::to_owned).collect()
}

/// Every path with `::` in it. A group such as `a::{b, c}` gives a path for each member.
fn paths(code: &str) -> Vec<Vec<String>> {
    let is_in_path = |character: char| character.is_alphanumeric() || "_:".contains(character);
    let mut paths = Vec::from_iter(code.split(|character| !is_in_path(character)).map(str::to_owned));
    for (start, _) in code.match_indices("::{") {
        let prefix = code[..start].rsplit(|character| !is_in_path(character)).next().unwrap();
        let members = code[start + 3..].split('}').next().unwrap();
        paths.extend(members.split(',').map(|member| format!("{prefix}::{}", member.trim())));
    }
    paths.iter().filter(|path| path.contains("::")).map(|path| path.split("::").map(str::to_owned).collect()).collect()
}
