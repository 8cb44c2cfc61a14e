//! Stacks, variables and expressions.

use anyhow::{Context, Result, anyhow, ensure};
use kart8_console::debug::{Container, Variable};
use kart8_console::{CartError, Location, Machine};
use kart8_player::Session;
use serde_json::{Value, json};

use super::requests::{DataBreakpointInfo, Evaluate, Scopes, SetExpression, SetVariable, StackTrace, Variables};
use super::sources::Sources;

/// The containers that the client has been shown at this stop.
#[derive(Default)]
pub struct Inspection {
    listings: Vec<Listing>,
    /// Numbers are not used again, so that one from an earlier stop is refused.
    forgotten: usize,
}

enum Listing {
    Container(Container),
    /// The variables and fields that a call's line names. Only here can a field that is nil be picked to be watched.
    Line(usize),
}

impl Listing {
    fn variables(&self, session: &mut Session) -> Result<Vec<Variable>> {
        let call = match self {
            Self::Container(container) => return session.debugger().variables(container).map_err(plainly),
            Self::Line(call) => *call,
        };
        let line = session.machine().and_then(|machine| machine.calls(call..call + 1).pop());
        let mut variables = Vec::new();
        for path in line.iter().flat_map(|line| paths_in(&line.location)) {
            if let Ok(mut values) = session.debugger().look(Some(call), &path)
                && let Some(mut variable) = values.pop().filter(|variable| variable.type_name != "function")
            {
                variable.expression = Some(path);
                variables.push(variable);
            }
        }
        Ok(variables)
    }
}

/// The likes of `a` and `a.b` in the code around a place, outside strings and comments.
fn paths_in(location: &Location) -> Vec<String> {
    const REACH: usize = 100;
    let near: String =
        location.source_line.chars().skip((location.column as usize).saturating_sub(REACH)).take(2 * REACH).collect();
    let code: Vec<_> = near.split("--").next().unwrap_or_default().split(['"', '\'']).step_by(2).collect();
    let code = code.join(" ").replace("..", " ");
    let mut paths: Vec<String> = Vec::new();
    for word in code.split(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '.') {
        if word.starts_with(|first: char| first.is_ascii_digit() || first == '.')
            || ["nil", "true", "false", ""].contains(&word)
        {
            continue;
        }
        for end in word.match_indices('.').map(|(dot, _)| dot).chain([word.len()]) {
            if !paths.iter().any(|known| *known == word[..end]) {
                paths.push(word[..end].to_owned());
            }
        }
    }
    paths
}

impl Inspection {
    pub fn forget(&mut self) {
        self.forgotten += self.listings.len();
        self.listings.clear();
    }

    pub fn scopes(&mut self, request: Scopes, session: &Session) -> Result<Value> {
        let mut scopes = Vec::new();
        let call = call_of(Some(request.frame_id), session)?;
        if let Some(call) = call {
            let locals = self.refer_to(Container::locals(call));
            scopes.push(json!({ "name": "Locals", "presentationHint": "locals", "variablesReference": locals }));
            scopes.push(json!({ "name": "Captured", "variablesReference": self.refer_to(Container::captured(call)) }));
        }
        scopes.push(json!({ "name": "Globals", "variablesReference": self.refer_to(Container::globals()) }));
        if let Some(call) = call {
            scopes.push(json!({ "name": "This line", "variablesReference": self.add(Listing::Line(call)) }));
        }
        for scope in &mut scopes {
            scope["expensive"] = false.into();
        }
        Ok(json!({ "scopes": scopes }))
    }

    pub fn variables(&mut self, request: Variables, session: &mut Session) -> Result<Value> {
        let all = self.listing(request.variables_reference)?.variables(session)?;
        let count = request.count.filter(|&count| count > 0).unwrap_or(usize::MAX);
        let mut variables = Vec::new();
        for variable in all.into_iter().skip(request.start.unwrap_or(0)).take(count) {
            let mut shown = self.show(&variable, "value");
            shown["name"] = variable.name.into();
            shown["evaluateName"] = variable.expression.into();
            variables.push(shown);
        }
        Ok(json!({ "variables": variables }))
    }

    /// Only what is typed at the debug console may change the game.
    pub fn evaluate(&mut self, request: Evaluate, session: &mut Session) -> Result<Value> {
        let (call, code) = (call_of(request.frame_id, session)?, &request.expression);
        let is_meant_to_last = match request.context.as_deref() {
            Some("repl") => true,
            Some(_) => false,
            None => Machine::check_expression(code).is_err(),
        };
        if is_meant_to_last && Machine::is_statement(code) {
            let values = session.debugger().enter(call, code).map_err(plainly)?;
            return Ok(json!({ "result": values.join(", "), "variablesReference": 0 }));
        }
        Machine::check_expression(code).map_err(plainly)?;
        Ok(match &session.debugger().look(call, code).map_err(plainly)?[..] {
            [only] => self.show(only, "result"),
            several => {
                let values: Vec<_> = several.iter().map(|variable| variable.value.as_str()).collect();
                json!({ "result": values.join(", "), "variablesReference": 0 })
            }
        })
    }

    pub fn set_variable(&mut self, request: SetVariable, session: &mut Session) -> Result<Value> {
        let (call, expression) = self.expression_of(request.variables_reference, &request.name, session)?;
        self.assign(call, &expression, &request.value, session)
    }

    pub fn set_expression(&mut self, request: SetExpression, session: &mut Session) -> Result<Value> {
        self.assign(call_of(request.frame_id, session)?, &request.expression, &request.value, session)
    }

    fn assign(&mut self, call: Option<usize>, target: &str, value: &str, session: &mut Session) -> Result<Value> {
        Machine::check_expression(value).map_err(plainly)?;
        let assignment = format!("{target}={value}");
        ensure!(Machine::is_statement(&assignment), "{target} cannot be assigned");
        session.debugger().enter(call, &assignment).map_err(plainly)?;
        let values = session.debugger().look(call, target).map_err(plainly)?;
        Ok(self.show(values.first().context("it has no value")?, "value"))
    }

    /// The call and the expression that a data breakpoint would watch.
    pub fn data_of(&self, request: DataBreakpointInfo, session: &mut Session) -> Result<(Option<usize>, String)> {
        match request.variables_reference.filter(|&reference| reference > 0) {
            Some(reference) => self.expression_of(reference, &request.name, session),
            None => Ok((call_of(request.frame_id, session)?, request.name)),
        }
    }

    fn expression_of(&self, reference: usize, name: &str, session: &mut Session) -> Result<(Option<usize>, String)> {
        let container = match self.listing(reference)? {
            Listing::Container(container) => container,
            Listing::Line(call) => return Ok((Some(*call), name.to_owned())),
        };
        let listed = session.debugger().variables(container).map_err(plainly)?;
        let expression = match listed.into_iter().find(|variable| variable.name == name) {
            Some(variable) => variable.expression,
            None => container.expression_for(name),
        };
        Ok((container.call(), expression.with_context(|| format!("no code can name {name} from here"))?))
    }

    fn show(&mut self, variable: &Variable, field: &str) -> Value {
        let reference = variable.contents.clone().map_or(0, |contents| self.refer_to(contents));
        json!({ field: variable.value, "type": variable.type_name, "variablesReference": reference })
    }

    fn refer_to(&mut self, container: Container) -> usize {
        self.add(Listing::Container(container))
    }

    fn add(&mut self, listing: Listing) -> usize {
        self.listings.push(listing);
        self.forgotten + self.listings.len()
    }

    fn listing(&self, reference: usize) -> Result<&Listing> {
        let known = reference.checked_sub(self.forgotten + 1).and_then(|index| self.listings.get(index));
        known.with_context(|| format!("there is no variablesReference {reference} at this stop"))
    }
}

pub fn stack_trace(request: StackTrace, session: &Session, sources: &Sources) -> Result<Value> {
    let machine = session.machine().filter(|_| session.is_stopped()).context("the game is running")?;
    let start = request.start_frame.unwrap_or(0);
    let end = start.saturating_add(request.levels.filter(|&levels| levels > 0).unwrap_or(usize::MAX));
    let (calls, total) = match (machine.call_count(), session.failure()) {
        // An edit that was only tried has failed, and its calls are gone.
        (0, Some(error)) => (error.stack.iter().take(end).skip(start).cloned().collect(), error.stack.len()),
        (count, _) => (machine.calls(start..end), count),
    };
    let mut frames = Vec::new();
    for (index, call) in calls.into_iter().enumerate() {
        frames.push(json!({
            "id": start + index + 1,
            "name": call.function,
            "source": sources.describe(&call.location.file),
            "line": call.location.line - sources.line_shift,
            "column": call.location.column - sources.column_shift,
        }));
    }
    Ok(json!({ "stackFrames": frames, "totalFrames": total }))
}

/// A frame's id is its call's index plus one.
fn call_of(frame_id: Option<usize>, session: &Session) -> Result<Option<usize>> {
    let Some(id) = frame_id else { return Ok(None) };
    let count = session.machine().filter(|_| session.is_stopped()).map_or(0, Machine::call_count);
    if count == 0 && session.failure().is_some() {
        return Ok(None);
    }
    ensure!((1..=count).contains(&id), "there is no frame {id} at this stop");
    Ok(Some(id - 1))
}

/// An error in what the client has typed, without its place.
pub fn plainly(error: CartError) -> anyhow::Error {
    anyhow!(error.message)
}
