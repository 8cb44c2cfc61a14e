//! A player under a debugger.

use kart8_console::debug::{Breakpoint, Container, Rule, Step, Stride};
use kart8_player::{Config, Motion, ReloadMethod, Stopped};

use crate::support::{CART, Player};

pub const IN: Motion = Motion::Step(Step::In, Stride::Line);
pub const OVER: Motion = Motion::Step(Step::Over, Stride::Line);
pub const OUT: Motion = Motion::Step(Step::Out, Stride::Line);
pub const BACK: Motion = Motion::Back(Stride::Line);

pub fn debug(code: &str) -> Player {
    let config = Config { keeps_history: true, watch: Some(ReloadMethod::Patch), ..Config::default() };
    let mut player = Player::with_config(code, config);
    player.session().debugger().stop_on_errors(true);
    player
}

impl Player {
    /// Its number is its line.
    pub fn break_at(&mut self, line: u32, set_rule: impl FnOnce(&mut Rule)) {
        let mut breakpoint = Breakpoint::new(CART, line);
        set_rule(&mut breakpoint.rule);
        self.session().debugger().add_breakpoint(line, breakpoint).unwrap();
    }

    pub fn break_if(&mut self, line: u32, condition: &str) {
        self.break_at(line, |rule| rule.condition = Some(condition.to_owned()));
    }

    #[track_caller]
    pub fn go(&mut self, motion: Motion) -> Stopped {
        self.session().debugger().go(motion).unwrap();
        for _ in 0..400 {
            self.run(1);
            if let Some(stopped) = self.session().debugger().stopped() {
                return stopped.clone();
            }
        }
        panic!("it does not stop");
    }

    /// The line on which each motion ends.
    #[track_caller]
    pub fn lines(&mut self, motions: &[Motion]) -> Vec<u32> {
        let mut lines = Vec::new();
        for motion in motions {
            self.go(motion.clone());
            lines.push(self.line());
        }
        lines
    }

    #[track_caller]
    pub fn line(&mut self) -> u32 {
        self.session().machine().unwrap().calls(0..1)[0].location.line
    }

    pub fn stack(&mut self) -> String {
        let calls = self.session().machine().unwrap().calls(0..99);
        calls.iter().map(|call| format!("{}:{}", call.function, call.location.line)).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn look(&mut self, code: &str) -> String {
        let values = self.session().debugger().look(Some(0), code).unwrap();
        values.into_iter().map(|variable| variable.value).collect::<Vec<_>>().join(" ")
    }

    pub fn list(&mut self, container: &Container) -> String {
        let variables = self.session().debugger().variables(container).unwrap();
        variables.iter().map(|variable| format!("{}={}", variable.name, variable.value)).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn enter(&mut self, call: usize, code: &str) {
        self.session().debugger().enter(Some(call), code).unwrap();
    }

    #[track_caller]
    pub fn watch(&mut self, code: &str) {
        self.session().debugger().add_watch(100, Some(0), code, Rule::default()).unwrap();
    }
}
