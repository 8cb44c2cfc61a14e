//! The command reference against `--help`.

use std::collections::BTreeSet;

use crate::support::Sandbox;

const PAGE: &str = include_str!("../../docs/commands.md");

fn help(command: &str) -> String {
    Sandbox::default().run(&format!("{command} --help")).printed()
}

fn options<'a>(lines: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let words = lines.flat_map(|line| line.split(|character: char| !character.is_alphanumeric() && character != '-'));
    words.filter(|word| word.starts_with('-') && !["-h", "--help"].contains(word)).collect()
}

fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAGE.split("\n## kart8 ").skip(1).filter_map(|section| section.split_once('\n'))
}

#[test]
fn every_command_has_a_section() {
    let help = help("");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: BTreeSet<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(commands, sections().map(|(command, _)| command).chain(["help"]).collect());
}

#[test]
fn each_section_lists_exactly_its_options() {
    for (command, section) in sections() {
        let help = help(command);
        let offered = help.lines().map(str::trim).filter(|line| line.starts_with('-') && !line.starts_with("- "));
        // `edit` takes the options of `run` as well.
        let inherited = sections().find(|(other, _)| command == "edit" && *other == "run").map_or("", |(_, run)| run);
        let listed =
            section.lines().chain(inherited.lines()).filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
        assert_eq!(options(listed), options(offered.filter_map(|line| line.split("  ").next())), "kart8 {command}");
    }
}
