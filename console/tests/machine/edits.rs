//! Edits to a running cart, from the cases in `edits.txt`.

use super::*;

#[test]
fn each_edit_has_its_effect_and_its_notice() {
    let mut failures = Vec::new();
    for case in include_str!("edits.txt").split("\n== ").skip(1) {
        let (name, rest) = case.split_once('\n').unwrap();
        let (code, steps) = rest.split_once("\n> ").unwrap();
        let mut game = Game::start(code);
        for step in steps.trim_end().split("\n> ") {
            if let Err(failure) = game.perform(step) {
                failures.push(format!("{name}: `{step}` {failure}"));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

struct Game {
    files: SharedFiles,
    code: String,
    machine: Machine,
    /// Of the last save.
    notice: String,
}

impl Game {
    fn start(code: &str) -> Self {
        let has_update = code.contains("_update");
        let code = format!("{}{code}\n", if has_update { "" } else { "function _update60() end\n" });
        let files = SharedFiles::default();
        files.write(Area::Cart, "game.lua", code.as_str());
        let mut machine = boot_with(files.clone());
        play(&mut machine, 30);
        Self { files, code, machine, notice: String::new() }
    }

    fn perform(&mut self, step: &str) -> Result<(), String> {
        let (verb, rest) = step.split_once(' ').unwrap_or((step, ""));
        let expect = |holds: bool, found: &str| if holds { Ok(()) } else { Err(format!("met {found}")) };
        match verb {
            "edit" | "save" | "try" => {
                let (from, to) = rest.split_once(" =>").unwrap();
                expect(self.code.contains(from), &self.code)?;
                self.code = self.code.replace(from, to.strip_prefix(' ').unwrap_or(to));
                match verb {
                    "save" => self.save().map_err(|error| format!("met {error:?}")),
                    "try" => {
                        self.notice = self.save().err().ok_or("was patched")?.to_string();
                        Ok(())
                    }
                    _ => Ok(()),
                }
            }
            "do" => self.machine.evaluate(rest).map(drop).map_err(|error| error.to_string()),
            "true" => {
                let answers = self.machine.evaluate(rest).map_err(|error| error.to_string())?;
                expect(answers.iter().all(|answer| answer == "true"), &format!("{answers:?} after {:?}", self.notice))
            }
            "notice" => expect(self.notice == rest, &self.notice),
            "says" => expect(self.notice.contains(rest), &self.notice),
            _ => panic!("there is no step called {verb}"),
        }
    }

    fn save(&mut self) -> Result<(), PatchError> {
        self.files.write(Area::Cart, "game.lua", self.code.as_str());
        let pending = self.machine.begin_patch()?;
        let report = self.machine.finish_patch(pending)?;
        self.notice = report.changes.join(", ");
        for miss in report.misses {
            self.notice += &format!("; {miss}");
        }
        play(&mut self.machine, 10);
        match self.machine.status() {
            Status::Failed(error) => Err(error.clone().into()),
            _ => Ok(()),
        }
    }
}
