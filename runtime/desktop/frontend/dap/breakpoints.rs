//! The client's breakpoints on lines and on data, and what it has been told of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kart8_console::Machine;
use kart8_console::debug::{Breakpoint, Rule};
use kart8_player::Session;
use serde_json::{Value, json};

use super::client::Client;
use super::inspection::plainly;
use super::requests::{Conditions, SetBreakpoints, SetDataBreakpoints, SourceBreakpoint};
use super::sources::{Sources, contents_of};

#[derive(Default)]
pub struct Breakpoints {
    last_id: u32,
    lines: BTreeMap<PathBuf, Vec<LineBreakpoint>>,
    /// By number, which is also the `dataId`.
    data: BTreeMap<u32, DataBreakpoint>,
}

struct LineBreakpoint {
    id: u32,
    wanted: SourceBreakpoint,
    /// Why the session does not have it.
    refusal: Option<String>,
    told: Value,
}

struct DataBreakpoint {
    call: Option<usize>,
    expression: String,
    /// `None` while it is only on offer.
    conditions: Option<Conditions>,
}

impl Breakpoints {
    pub fn set_lines(
        &mut self,
        request: SetBreakpoints,
        mut session: Option<&mut Session>,
        sources: &Sources,
    ) -> Value {
        let path = request.source.path;
        for old in self.lines.remove(&path).unwrap_or_default() {
            if let Some(session) = &mut session {
                session.debugger().remove(old.id);
            }
        }
        let contents = contents_of(&path);
        let mut breakpoints = Vec::new();
        for wanted in request.breakpoints {
            self.last_id += 1;
            let refusal = Some("the game has yet to be launched".to_owned());
            let mut breakpoint = LineBreakpoint { id: self.last_id, wanted, refusal, told: Value::Null };
            if let Some(session) = &mut session {
                breakpoint.install(&path, contents.as_deref(), session, sources);
            }
            breakpoint.told = breakpoint.describe(contents.as_deref(), session.as_deref_mut(), sources);
            breakpoints.push(breakpoint);
        }
        let told: Vec<_> = breakpoints.iter().map(|breakpoint| breakpoint.told.clone()).collect();
        self.lines.insert(path, breakpoints);
        json!({ "breakpoints": told })
    }

    /// Gives a session that has just been launched those that were set before.
    pub fn install_all(&mut self, session: &mut Session, sources: &Sources) {
        for (path, breakpoints) in &mut self.lines {
            let contents = contents_of(path);
            for breakpoint in breakpoints {
                breakpoint.install(path, contents.as_deref(), session, sources);
            }
        }
    }

    /// Tells of those that an edit, or another cart, has moved.
    pub fn tell_changes(&mut self, session: &mut Session, sources: &Sources, client: &mut Client) {
        for (path, breakpoints) in &mut self.lines {
            let contents = contents_of(path);
            for breakpoint in breakpoints {
                let now = breakpoint.describe(contents.as_deref(), Some(session), sources);
                if now != breakpoint.told {
                    client.notify("breakpoint", json!({ "reason": "changed", "breakpoint": now }));
                    breakpoint.told = now;
                }
            }
        }
    }

    /// Answers whether an expression can be watched.
    pub fn offer_data(&mut self, call: Option<usize>, expression: String, session: &mut Session) -> Value {
        self.last_id += 1;
        let id = self.last_id;
        let mut debugger = session.debugger();
        if let Err(error) = debugger.add_watch(id, call, &expression, Rule::default()) {
            return json!({ "dataId": null, "description": error.message });
        }
        debugger.remove(id);
        let answer = json!({ "dataId": id.to_string(), "description": expression, "accessTypes": ["write"] });
        self.data.insert(id, DataBreakpoint { call, expression, conditions: None });
        answer
    }

    pub fn set_data(&mut self, request: SetDataBreakpoints, session: &mut Session) -> Value {
        for (id, known) in &mut self.data {
            if request.breakpoints.iter().all(|wanted| wanted.data_id != id.to_string()) {
                known.conditions = None;
                session.debugger().remove(*id);
            }
        }
        let mut answers = Vec::new();
        for wanted in request.breakpoints {
            answers.push(match self.watch(&wanted.data_id, wanted.conditions, session) {
                Ok(id) => json!({ "id": id, "verified": true }),
                Err(error) => json!({ "verified": false, "message": error.to_string() }),
            });
        }
        json!({ "breakpoints": answers })
    }

    /// One that is set already stays on its table or its call, whatever its name has come to mean.
    fn watch(&mut self, data_id: &str, conditions: Conditions, session: &mut Session) -> Result<u32> {
        let id = data_id.parse().unwrap_or(0);
        let known = self.data.get_mut(&id).context("that data breakpoint is of another run")?;
        let rule = rule(&conditions)?;
        match &known.conditions {
            None => session.debugger().add_watch(id, known.call, &known.expression, rule).map_err(plainly)?,
            Some(old) if *old != conditions => session.debugger().set_rule(id, rule),
            Some(_) => {}
        }
        known.conditions = Some(conditions);
        Ok(id)
    }
}

impl LineBreakpoint {
    fn install(&mut self, path: &Path, contents: Option<&[u8]>, session: &mut Session, sources: &Sources) {
        let mut install = || {
            let name = session.machine().and_then(|machine| sources.name_of(path, machine));
            let name = name.context("the file is no part of the cart")?;
            let mut breakpoint = Breakpoint::new(name, self.wanted.line.saturating_add(sources.line_shift));
            breakpoint.column = self.wanted.column.map(|column| column.saturating_add(sources.column_shift));
            breakpoint.contents = contents.map(<[u8]>::to_vec);
            breakpoint.rule = rule(&self.wanted.conditions)?;
            session.debugger().add_breakpoint(self.id, breakpoint).map_err(plainly)
        };
        self.refusal = install().err().map(|error| error.to_string());
    }

    fn describe(&self, contents: Option<&[u8]>, session: Option<&mut Session>, sources: &Sources) -> Value {
        match session.and_then(|session| session.debugger().location_of(self.id, contents)) {
            Some(location) => json!({
                "id": self.id,
                "verified": true,
                "line": location.line - sources.line_shift,
                "column": self.wanted.column.map(|_| location.column - sources.column_shift),
            }),
            None => {
                let message = self.refusal.as_deref().unwrap_or("the running cart has no statement here or below");
                json!({ "id": self.id, "verified": false, "message": message })
            }
        }
    }
}

fn rule(conditions: &Conditions) -> Result<Rule> {
    let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
    let mut rule = Rule::default();
    rule.condition = given(&conditions.condition);
    if let Some(condition) = &rule.condition {
        Machine::check_expression(condition).map_err(plainly)?;
    }
    rule.hits = given(&conditions.hit_condition).map(|text| text.parse()).transpose().map_err(plainly)?;
    rule.message = given(&conditions.log_message);
    Ok(rule)
}
