//! The example carts pass their own tests, draw no warnings, and survive being shared.

pub mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::{PROGRAM, Run, Sandbox};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

/// The folders at or below `folder` that hold a `game.p8`.
fn projects_in(folder: &Path) -> Vec<PathBuf> {
    if folder.join("game.p8").exists() {
        return vec![folder.to_owned()];
    }
    fs::read_dir(folder).into_iter().flatten().flat_map(|entry| projects_in(&entry.unwrap().path())).collect()
}

fn projects() -> Vec<PathBuf> {
    let projects = projects_in(Path::new(EXAMPLES));
    assert!(!projects.is_empty());
    projects
}

/// What a command that must succeed prints about a path.
fn kart8(sandbox: &Sandbox, command: &str, path: &Path, rest: &str) -> String {
    Run::from(sandbox.command(PROGRAM).arg(command).arg(path).args(rest.split_whitespace()).output().unwrap()).printed()
}

#[test]
fn each_passes_its_tests() {
    for project in projects() {
        assert!(kart8(&Sandbox::default(), "test", &project, "").ends_with(" passed, 0 failed\n"));
    }
}

#[test]
fn each_checks_without_a_warning() {
    for project in projects() {
        let report: serde_json::Value = kart8(&Sandbox::default(), "check", &project, "--json").parse().unwrap();
        assert_eq!(report["warnings"], serde_json::json!([]), "{}", project.display());
    }
}

#[test]
fn each_plays_the_same_as_one_picture() {
    for project in projects() {
        let (sandbox, cart) = (Sandbox::default(), project.join("game.p8"));
        sandbox.write("buttons", "10 right o x\n40 left up right:1\n");
        kart8(&sandbox, "convert", &cart, "shared.p8.png");
        let options = "--headless --data-dir data --seed 1 --frames 90 --input buttons --trace";
        kart8(&sandbox, "run", &cart, &format!("{options} source"));
        kart8(&sandbox, "run", Path::new("shared.p8.png"), &format!("{options} shared"));
        assert_eq!(sandbox.read("source"), sandbox.read("shared"), "{}", project.display());
    }
}

#[test]
fn each_is_in_the_readme() {
    for project in projects() {
        let name = project.strip_prefix(EXAMPLES).unwrap().to_string_lossy().replace('\\', "/");
        assert!(include_str!("../examples/README.md").contains(&format!("[{name}]")), "{name}");
    }
}
