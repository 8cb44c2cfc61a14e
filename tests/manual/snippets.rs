//! The short examples are run, and the results that they show are checked.

use kart8_console::{Input, Machine, MemoryFiles, Options, Request, Status};

use crate::blocks;

const API: &str = include_str!("../../docs/api.md");
const LANGUAGE: &str = include_str!("../../docs/language.md");

/// Spells values as the manual does after `-->`.
const SHOW: &str = r#"
local function spell(...)
  local text = ""
  for index = 1, select('#', ...) do
    local value = select(index, ...)
    if (index > 1) text ..= ", "
    text ..= type(value) == "table" and "{" .. spell(unpack(value)) .. "}"
      or type(value) == "string" and '"' .. value .. '"' or tostring(value)
  end
  return text
end
local function show(...) printh("--> " .. spell(...)) end
"#;

/// Runs a cart for a second, and gives the results that it showed.
fn run(name: &str, code: &str) -> Result<Vec<String>, String> {
    let mut machine = Machine::new(MemoryFiles::default().with(name, code), name, Options::default()).unwrap();
    for _ in 0..60 {
        machine.step(&Input::default());
    }
    if let Status::Failed(error) = machine.status() {
        return Err(error.message.clone());
    }
    let shown = machine.take_requests().into_iter().filter_map(|request| match request {
        Request::Print(line) => line.trim_end().strip_prefix("--> ").map(str::to_owned),
        _ => None,
    });
    Ok(shown.collect())
}

/// Runs an example as it stands, then again with each `-->` line made to report. Gives what is wrong, if anything.
fn fault_in(name: &str, example: &str) -> Option<String> {
    let mut expected = Vec::new();
    let lines = example.lines().map(|line| match line.split_once(" --> ") {
        Some((code, result)) => {
            expected.push(result.to_owned());
            format!("show({})", code.trim().trim_start_matches('?'))
        }
        None => line.to_owned(),
    });
    let reporting = lines.collect::<Vec<_>>().join("\n");
    let (heading, code) = reporting.split_at(reporting.find("__lua__").map_or(0, |start| start + "__lua__".len()));
    let actual = run(name, example).and_then(|_| run(name, &format!("{heading}{SHOW}{code}")));
    (actual != Ok(expected)).then(|| format!("{example}gave {actual:?}\n"))
}

fn check_examples(page: &str, at_least: usize) {
    let examples = blocks(page).filter(|(language, _)| ["lua", "p8"].contains(language));
    let faults: Vec<_> = examples.map(|(language, example)| fault_in(&format!("try.{language}"), example)).collect();
    assert!(faults.len() >= at_least, "found only {} examples", faults.len());
    let faults: Vec<_> = faults.into_iter().flatten().collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_reference_examples_give_the_results_shown() {
    check_examples(API, API.matches("\n### ").count());
}

#[test]
fn the_language_examples_give_the_results_shown() {
    check_examples(LANGUAGE, 5);
}

#[test]
fn a_wrong_example_is_noticed() {
    assert_eq!(fault_in("try.lua", "abs(-1) --> 1"), None);
    for wrong in ["abs(-1) --> 2", "no_such_function()", "if false then\nabs(1) --> 1\nend"] {
        assert!(fault_in("try.lua", wrong).is_some(), "{wrong}");
    }
}
