//! One client's requests, from `initialize` to `disconnect`, and the events that it is sent.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Context, Result, bail, ensure};
use kart8_console::debug::{Step, Stride};
use kart8_player::{Cause, Command, Event, Motion, Notice, Session, Severity, Stopped};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::breakpoints::Breakpoints;
use super::client::{Client, Request};
use super::inspection::{Inspection, plainly, stack_trace};
use super::requests::{Initialize, Launch, SetExceptionBreakpoints, Stepping};
use super::sources::Sources;
use crate::platform::interrupt;
use crate::platform::pacing::FRAME;

/// Coroutines show as part of the one stack.
const THREAD: u32 = 1;
const COROUTINE_FILTER: &str = "coroutine";

pub struct Adapter {
    client: Client,
    sources: Sources,
    breakpoints: Breakpoints,
    inspection: Inspection,
    events: (Sender<Event>, Receiver<Event>),
    /// It is answered once the game is known to start.
    launch: Option<Request>,
    /// It is answered once the saves are written.
    disconnect: Option<Request>,
    /// How the game is to start, until it has.
    start: Option<Motion>,
    is_configured: bool,
    is_debugging: bool,
    stops_on_coroutine_errors: bool,
    /// The cart that the client's breakpoints were last checked against.
    cart: String,
}

impl Adapter {
    pub fn open() -> Self {
        Self {
            client: Client::open(),
            sources: Sources::default(),
            breakpoints: Breakpoints::default(),
            inspection: Inspection::default(),
            events: mpsc::channel(),
            launch: None,
            disconnect: None,
            start: None,
            is_configured: false,
            is_debugging: true,
            stops_on_coroutine_errors: false,
            cart: String::new(),
        }
    }

    /// Serves the client until it asks for a launch. `None` if it leaves first.
    pub fn wait_for_launch(&mut self) -> Option<Launch> {
        while let Some(request) = self.wait_for_request() {
            if request.command != "launch" {
                self.answer(request, None);
                continue;
            }
            match arguments::<Launch>(&request) {
                Ok(launch) => {
                    self.is_debugging = !launch.no_debug;
                    let stops = launch.stop_on_entry && self.is_debugging;
                    self.start = Some(if stops { Motion::Enter } else { Motion::Continue });
                    self.launch = Some(request);
                    return Some(launch);
                }
                Err(error) => self.client.respond(&request, Err(error)),
            }
        }
        self.say_goodbye();
        None
    }

    /// Tells why the game has not started. If it has, the error is given back.
    pub fn refuse_launch(&mut self, error: anyhow::Error) -> Result<()> {
        let Some(request) = self.launch.take() else { return Err(error) };
        self.client.respond(&request, Err(error));
        Ok(())
    }

    /// Takes charge of a session that has yet to run, and gives the place to send its events to.
    pub fn attach(&mut self, session: &mut Session, folder: Option<PathBuf>) -> Sender<Event> {
        self.sources.folder = folder;
        if let Some(request) = self.launch.take() {
            self.client.respond(&request, Ok(json!({})));
        }
        session.send(Command::Pause);
        if self.is_debugging {
            self.breakpoints.install_all(session, &self.sources);
        }
        self.events.0.clone()
    }

    /// Passes on what has happened, and answers the requests that have come.
    pub fn serve(&mut self, session: &mut Session) {
        while let Ok(event) = self.events.1.try_recv() {
            self.pass_on(event, Some(session));
        }
        if let Some(machine) = session.machine().filter(|machine| machine.cart_path() != self.cart) {
            self.cart = machine.cart_path().to_owned();
            self.breakpoints.tell_changes(session, &self.sources, &mut self.client);
        }
        // A request waits for the stop that an earlier one, or an edit, is about to bring.
        while self.disconnect.is_none()
            && !session.is_reloading()
            && let Some(request) = self.client.next_request()
        {
            let was_stopped = session.is_stopped();
            self.answer(request, Some(session));
            if was_stopped && !session.is_stopped() {
                break;
            }
        }
        if self.is_configured
            && let Some(motion) = self.start.take()
        {
            let mut debugger = session.debugger();
            debugger.stop_on_errors(self.is_debugging);
            debugger.stop_on_coroutine_errors(self.is_debugging && self.stops_on_coroutine_errors);
            // A session that has been attached has a cart.
            let _ = debugger.go(motion);
        }
        if self.is_left() {
            session.send(Command::Quit);
        }
    }

    /// Returns as soon as there is a request, and after a frame's time at most.
    pub fn idle(&mut self) {
        self.client.wait(FRAME);
    }

    /// Tells that the game is over, and serves the client until it leaves.
    pub fn finish(&mut self, status: u8) {
        while let Ok(event) = self.events.1.try_recv() {
            self.pass_on(event, None);
        }
        self.client.notify("exited", json!({ "exitCode": status }));
        self.client.notify("terminated", json!({}));
        while let Some(request) = self.wait_for_request() {
            self.answer(request, None);
        }
        self.say_goodbye();
    }

    fn is_left(&self) -> bool {
        self.client.is_lost() || self.disconnect.is_some() || interrupt::requested()
    }

    fn wait_for_request(&mut self) -> Option<Request> {
        while !self.is_left() {
            self.idle();
            if let Some(request) = self.client.next_request() {
                return Some(request);
            }
        }
        None
    }

    fn say_goodbye(&mut self) {
        if let Some(request) = &self.disconnect {
            self.client.respond(request, Ok(json!({})));
        }
    }

    fn answer(&mut self, request: Request, session: Option<&mut Session>) {
        if request.command == "disconnect" {
            self.disconnect = Some(request);
            return;
        }
        let outcome = self.carry_out(&request, session);
        let is_ready = request.command == "initialize" && outcome.is_ok();
        self.client.respond(&request, outcome);
        if is_ready {
            self.client.notify("initialized", json!({}));
        }
    }

    fn carry_out(&mut self, request: &Request, session: Option<&mut Session>) -> Result<Value> {
        match (request.command.as_str(), session) {
            ("initialize", _) => {
                let Initialize { lines_start_at1, columns_start_at1 } = arguments(request)?;
                self.sources.line_shift = u32::from(lines_start_at1 == Some(false));
                self.sources.column_shift = u32::from(columns_start_at1 == Some(false));
                return Ok(capabilities());
            }
            ("setBreakpoints", session) => {
                let session = session.filter(|_| self.is_debugging);
                return Ok(self.breakpoints.set_lines(arguments(request)?, session, &self.sources));
            }
            ("setExceptionBreakpoints", session) => {
                let SetExceptionBreakpoints { filters } = arguments(request)?;
                self.stops_on_coroutine_errors = filters.iter().any(|filter| filter == COROUTINE_FILTER);
                if let Some(session) = session.filter(|_| self.is_debugging) {
                    session.debugger().stop_on_coroutine_errors(self.stops_on_coroutine_errors);
                }
            }
            ("setDataBreakpoints", None) if request.arguments["breakpoints"] == json!([]) => {
                return Ok(json!({ "breakpoints": [] }));
            }
            ("threads", _) => return Ok(json!({ "threads": [{ "id": THREAD, "name": "cart" }] })),
            ("configurationDone", _) => self.is_configured = true,
            ("launch", _) => bail!("a game has been launched already"),
            ("terminate", Some(session)) => session.send(Command::Quit),
            ("terminate", None) => {}
            (_, Some(session)) => return self.carry_out_in(request, session),
            (command, None) => bail!("there is no game for the request {command:.40}"),
        }
        Ok(json!({}))
    }

    fn carry_out_in(&mut self, request: &Request, session: &mut Session) -> Result<Value> {
        let stride = || {
            let Stepping { granularity } = arguments(request)?;
            anyhow::Ok(if granularity.is_none_or(|unit| unit == "line") { Stride::Line } else { Stride::Statement })
        };
        let motion = match request.command.as_str() {
            "stackTrace" => return stack_trace(arguments(request)?, session, &self.sources),
            "scopes" => return self.inspection.scopes(arguments(request)?, session),
            "variables" => return self.inspection.variables(arguments(request)?, session),
            "evaluate" => return self.inspection.evaluate(arguments(request)?, session),
            "setVariable" => return self.inspection.set_variable(arguments(request)?, session),
            "setExpression" => return self.inspection.set_expression(arguments(request)?, session),
            "setDataBreakpoints" => return Ok(self.breakpoints.set_data(arguments(request)?, session)),
            "dataBreakpointInfo" => {
                return Ok(match self.inspection.data_of(arguments(request)?, session) {
                    Ok((call, expression)) => self.breakpoints.offer_data(call, expression, session),
                    Err(error) => json!({ "dataId": null, "description": error.to_string() }),
                });
            }
            "exceptionInfo" => {
                let detail = session.debugger().stopped().and_then(|stopped| stopped.detail.clone());
                let description = detail.context("the game has not stopped at an error")?;
                return Ok(
                    json!({ "exceptionId": "runtime error", "description": description, "breakMode": "always" }),
                );
            }
            "pause" if session.is_stopped() => return Ok(json!({})),
            "pause" => Motion::Pause,
            "continue" => Motion::Continue,
            "next" => Motion::Step(Step::Over, stride()?),
            "stepIn" => Motion::Step(Step::In, stride()?),
            "stepOut" => Motion::Step(Step::Out, stride()?),
            "stepBack" => Motion::Back(stride()?),
            "reverseContinue" => Motion::Reverse,
            command => bail!("there is no request {command:.40}"),
        };
        ensure!(self.is_configured, "the game waits for configurationDone");
        ensure!(session.is_stopped() || matches!(motion, Motion::Pause | Motion::Continue), "the game is running");
        session.debugger().go(motion).map_err(plainly)?;
        self.inspection.forget();
        Ok(json!({ "allThreadsContinued": true }))
    }

    fn pass_on(&mut self, event: Event, session: Option<&mut Session>) {
        let folder = self.sources.folder.clone().unwrap_or_default();
        match event {
            Event::Print(bytes) => self.output("stdout", &String::from_utf8_lossy(&bytes)),
            Event::Notice(Notice { severity, full: Some(text), .. }) => match severity {
                Severity::Information => self.output("console", &format!("{text}\n")),
                Severity::Warning => self.output("console", &format!("warning: {text}\n")),
                Severity::Error => self.output("stderr", &format!("error: {text}\n")),
            },
            Event::Failure(error) => self.output("stderr", &format!("{error}\n")),
            Event::Profile(profile) => self.output("console", &(profile.report(&folder) + "\n")),
            Event::Stopped(stopped) => {
                self.inspection.forget();
                if let (Some(detail), Cause::Write | Cause::Breakpoint) = (&stopped.detail, stopped.cause) {
                    self.output("console", &format!("frame {}: {detail}\n", stopped.frame));
                }
                self.client.notify("stopped", describe(&stopped));
            }
            Event::Continued => {
                self.client.notify("continued", json!({ "threadId": THREAD, "allThreadsContinued": true }))
            }
            Event::Reloaded => {
                if let Some(session) = session {
                    self.breakpoints.tell_changes(session, &self.sources, &mut self.client);
                }
            }
            _ => {}
        }
    }

    fn output(&mut self, category: &str, text: &str) {
        self.client.notify("output", json!({ "category": category, "output": text }));
    }
}

fn arguments<T: DeserializeOwned>(request: &Request) -> Result<T> {
    T::deserialize(&request.arguments).with_context(|| format!("bad arguments for {:.40}", request.command))
}

fn describe(stopped: &Stopped) -> Value {
    let reason = match stopped.cause {
        Cause::Entry | Cause::OldestMoment => "entry",
        Cause::Pause | Cause::Halt => "pause",
        Cause::Step | Cause::Goal | Cause::Edit => "step",
        Cause::Breakpoint => "breakpoint",
        Cause::Write => "data breakpoint",
        Cause::Error | Cause::CoroutineError => "exception",
    };
    json!({
        "reason": reason,
        "description": stopped.describe(),
        "text": stopped.detail,
        "hitBreakpointIds": stopped.breakpoints,
        "threadId": THREAD,
        "allThreadsStopped": true,
    })
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsDataBreakpoints": true,
        "supportsStepBack": true,
        "supportsSteppingGranularity": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsSetExpression": true,
        "supportsExceptionInfoRequest": true,
        "supportsDelayedStackTraceLoading": true,
        "supportsTerminateRequest": true,
        "exceptionBreakpointFilters": [{
            "filter": COROUTINE_FILTER,
            "label": "Errors in coroutines",
            "description": "Stop at an error that coresume would swallow",
            "default": false,
        }],
    })
}
