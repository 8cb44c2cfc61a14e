//! The guides, followed from top to bottom in an empty folder.

use std::path::Path;

use crate::blocks;
use crate::support::{PROGRAM, Run, Sandbox};

/// Saves each Lua block under the name in its opening comment and plays the result, and types each shell block.
/// Gives the folder as it ends up, and all that the commands printed.
fn follow(guide: &str) -> (Sandbox, String) {
    let (sandbox, mut folder, mut printed) = (Sandbox::default(), ".", String::new());
    for (language, block) in blocks(guide) {
        if language == "lua" {
            let name = block.lines().next().and_then(|line| line.strip_prefix("-- ")).expect("a file's name");
            sandbox.write(&format!("{folder}/{name}"), block);
            if name == "main.lua" {
                kart8(&sandbox, folder, &["run", "."]);
            }
        }
        for line in block.lines().filter(|_| language == "sh") {
            match &Vec::from_iter(line.split_whitespace().take_while(|&word| word != "#"))[..] {
                ["cd", name] => folder = name,
                ["kart8", arguments @ ..] => printed += &kart8(&sandbox, folder, arguments),
                _ => panic!("cannot follow `{line}`"),
            }
        }
    }
    (sandbox, printed)
}

/// Runs a command that must succeed. One that would open a window plays for a second without.
fn kart8(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> String {
    let mut command = sandbox.command(PROGRAM);
    command.current_dir(sandbox.path(folder));
    // The editors need a window, and the rest of `edit` is `run`.
    let arguments = Vec::from_iter(arguments.iter().map(|&word| if word == "edit" { "run" } else { word }));
    for &argument in &arguments {
        let root = if argument.starts_with("examples/") { env!("CARGO_MANIFEST_DIR") } else { "" };
        command.arg(Path::new(root).join(argument));
    }
    if arguments.first().is_none_or(|&first| first == "run" || first.contains(['.', '/'])) {
        command.arg("--data-dir").arg(sandbox.path("data"));
        if !arguments.contains(&"--headless") {
            command.args(["--headless", "--frames", "60"]);
        }
    }
    Run::from(command.output().unwrap()).printed()
}

#[test]
fn getting_started_can_be_followed() {
    let (sandbox, _) = follow(include_str!("../../docs/getting-started.md"));
    assert!(sandbox.read("try.lua").contains("hello!"));
}

#[test]
fn the_first_cart_is_made_tested_and_shared() {
    let (sandbox, printed) = follow(include_str!("../../docs/first-cart.md"));
    assert!(printed.contains("0 errors, 0 warnings") && printed.contains("3 passed, 0 failed"), "{printed}");
    for name in ["tests/screens/game_over.png", "juggle.p8.png", "juggle.gif"] {
        assert!(sandbox.path("juggle").join(name).exists(), "{name}");
    }
}
