//! `kart8 dap` through its protocol, and the debugger at the prompt.

pub mod support;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use support::{PROGRAM, Process, Run, Sandbox};

const MAIN: &str = "#include enemy.lua
frame=0
function _init() bat={x=0,target={x=100}} end
function _update60()
 frame+=1
 chase(bat,2)
 if (frame==60) forget(bat)
end";

const ENEMY: &str = "function chase(enemy,speed)
 local gap=enemy.target.x-enemy.x
 enemy.x+=sgn(gap)*speed
 printh('x '..enemy.x)
end

function forget(enemy)
 enemy.target=nil
end
";

struct Editor {
    sandbox: Sandbox,
    process: Process,
    input: Option<ChildStdin>,
    messages: Receiver<Value>,
    events: VecDeque<Value>,
    seq: u64,
}

impl Editor {
    fn open(main: &str) -> Self {
        let sandbox = Sandbox::with_cart(main);
        sandbox.write("enemy.lua", ENEMY);
        let mut process = Process::spawn(sandbox.command(PROGRAM).arg("dap").stdin(Stdio::piped()));
        let mut output = BufReader::new(process.child().stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length: usize = header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap();
                let mut body = vec![0; 2 + length];
                output.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let input = process.child().stdin.take();
        let mut editor = Self { sandbox, process, input, messages, events: VecDeque::new(), seq: 0 };
        assert_eq!(editor.ask("initialize", json!({ "adapterID": "kart8" }))["supportsStepBack"], true);
        editor.event("initialized");
        editor
    }

    fn launch(&mut self) {
        self.ask("launch", json!({ "program": self.sandbox.path("game.p8"), "headless": true, "seed": 1 }));
    }

    fn write(&mut self, body: &str) -> Value {
        write!(self.input.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        loop {
            let message = self.receive();
            if message["type"] == "response" {
                return message;
            }
            self.events.push_back(message);
        }
    }

    fn receive(&self) -> Value {
        self.messages.recv_timeout(Duration::from_secs(60)).expect("the adapter has gone silent")
    }

    fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.seq += 1;
        let request = json!({ "seq": self.seq, "type": "request", "command": command, "arguments": arguments });
        let response = self.write(&request.to_string());
        assert_eq!(response["request_seq"], self.seq);
        response
    }

    #[track_caller]
    fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    /// The next event of a kind. Others are kept.
    fn event(&mut self, name: &str) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(|event| event["event"] == name) {
                return self.events.remove(index).unwrap()["body"].take();
            }
            self.events.push_back(self.receive());
        }
    }

    fn set_breakpoints(&mut self, file: &str, breakpoints: Value) -> Value {
        let source = json!({ "path": self.sandbox.path(file) });
        self.ask("setBreakpoints", json!({ "source": source, "breakpoints": breakpoints }))["breakpoints"].take()
    }

    /// Why and where a request leads to a stop.
    #[track_caller]
    fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({ "threadId": 1 }));
        self.stop()
    }

    fn stop(&mut self) -> String {
        let reason = self.event("stopped")["reason"].take();
        let frame = self.ask("stackTrace", json!({ "threadId": 1 }))["stackFrames"][0].take();
        let name = frame["source"]["name"].as_str().unwrap();
        assert_eq!(frame["source"]["path"].as_str().map(Into::into), Some(self.sandbox.path(name)));
        format!("{} {name}:{}", reason.as_str().unwrap(), frame["line"])
    }

    fn evaluate(&mut self, expression: &str) -> Value {
        self.ask("evaluate", json!({ "expression": expression, "frameId": 1, "context": "watch" }))["result"].take()
    }

    fn locals(&mut self) -> (Value, Value) {
        let reference = self.ask("scopes", json!({ "frameId": 1 }))["scopes"][0]["variablesReference"].take();
        (self.ask("variables", json!({ "variablesReference": reference }))["variables"].take(), reference)
    }

    fn hang_up(mut self) -> (Run, Sandbox) {
        self.input = None;
        (self.process.wait(), self.sandbox)
    }
}

#[test]
fn a_crash_is_walked_back_to_its_cause() {
    let mut editor = Editor::open(MAIN);
    editor.launch();
    let set = editor.set_breakpoints("enemy.lua", json!([{ "line": 3, "condition": "frame==10 or frame==40" }]));
    assert_eq!((&set[0]["verified"], &set[0]["line"]), (&json!(true), &json!(3)));
    assert_eq!(editor.go("configurationDone"), "breakpoint enemy.lua:3");
    assert_eq!(editor.event("output"), json!({ "category": "stdout", "output": "x 2\n" }));
    assert_eq!(editor.go("continue"), "breakpoint enemy.lua:3");

    let (locals, _) = editor.locals();
    let shown = |local: &Value| format!("{}={}", local["name"].as_str().unwrap(), local["value"].as_str().unwrap());
    let shown: Vec<_> = locals.as_array().unwrap().iter().map(shown).collect();
    assert_eq!(shown, ["enemy={target={...}, x=78}", "speed=2", "gap=22"]);
    assert_eq!((editor.go("next"), editor.evaluate("enemy.x")), ("step enemy.lua:4".into(), json!("80")));
    assert_eq!(editor.go("stepOut"), "step game.p8:10");
    assert_eq!(editor.go("stepBack"), "step game.p8:9");
    assert_eq!(editor.go("stepIn"), "step enemy.lua:2");
    assert_eq!(
        (editor.go("reverseContinue"), editor.evaluate("frame")),
        ("breakpoint enemy.lua:3".into(), json!("10"))
    );

    editor.set_breakpoints("enemy.lua", json!([]));
    assert_eq!(editor.go("continue"), "exception enemy.lua:2");
    let line = editor.ask("scopes", json!({ "frameId": 1 }))["scopes"][3]["variablesReference"].take();
    let named = editor.ask("variables", json!({ "variablesReference": line }))["variables"].take();
    assert_eq!((&named[2]["name"], &named[2]["value"]), (&json!("enemy.target"), &json!("nil")));
    let enemy = editor.locals().0[0]["variablesReference"].take();
    let data = editor.ask("dataBreakpointInfo", json!({ "variablesReference": enemy, "name": "target" }));
    editor.ask("setDataBreakpoints", json!({ "breakpoints": [{ "dataId": data["dataId"] }] }));
    assert_eq!(
        (editor.go("reverseContinue"), editor.evaluate("frame")),
        ("data breakpoint enemy.lua:8".into(), json!("60"))
    );

    assert_eq!(editor.go("continue"), "exception enemy.lua:2");
    editor.ask("continue", json!({ "threadId": 1 }));
    assert_eq!(editor.event("exited")["exitCode"], 1);
    editor.event("terminated");
    editor.ask("disconnect", json!({}));
    editor.hang_up().0.expect(0, &[]);
}

#[test]
fn values_can_be_set_and_a_save_moves_the_stop_and_its_breakpoint() {
    let mut editor = Editor::open(MAIN);
    assert_eq!(
        editor.set_breakpoints("enemy.lua", json!([{ "line": 4, "hitCondition": ">=5" }]))[0]["verified"],
        false
    );
    editor.launch();
    assert_eq!(editor.event("breakpoint")["breakpoint"]["line"], 4);
    assert_eq!(editor.go("configurationDone"), "breakpoint enemy.lua:4");
    let reference = editor.locals().1;
    let set = editor.ask("setVariable", json!({ "variablesReference": reference, "name": "gap", "value": "speed*3" }));
    assert_eq!((&set["value"], editor.evaluate("gap")), (&json!("6"), json!("6")));

    editor.sandbox.write("enemy.lua", format!("-- bats\n{}", ENEMY.replace("*speed", "*speed*10")));
    assert_eq!(editor.stop(), "step enemy.lua:5");
    assert_eq!(editor.event("breakpoint")["breakpoint"]["line"], 5);
    assert_eq!(editor.evaluate("enemy.x"), "28");
    assert_eq!(editor.go("continue"), "breakpoint enemy.lua:5");
}

#[test]
fn a_malformed_request_gets_an_error_and_the_session_goes_on() {
    let mut editor = Editor::open(MAIN);
    for body in ["{", "[]", "null", r#"{"seq":1,"type":"request"}"#] {
        assert_eq!(editor.write(body)["success"], false, "{body}");
    }
    for launch in [json!({}), json!({ "program": "gone.p8" }), json!({ "program": "game.p8", "args": ["--repl"] })] {
        assert_eq!(editor.request("launch", launch)["success"], false);
    }
    editor.ask("launch", json!({ "program": "game.p8", "headless": true, "stopOnEntry": true }));
    editor.ask("configurationDone", Value::Null);
    assert_eq!(editor.event("stopped")["reason"], "entry");
    for (command, arguments) in [
        ("dance", json!({})),
        ("scopes", json!({ "frameId": 99 })),
        ("variables", json!({ "variablesReference": "one" })),
        ("variables", json!({ "variablesReference": 99 })),
        ("evaluate", json!({ "expression": "1+" })),
        ("evaluate", json!({ "expression": "frame=9", "context": "hover" })),
        ("setBreakpoints", json!({ "source": {} })),
    ] {
        assert!(editor.request(command, arguments)["message"].is_string(), "{command}");
    }
    let set = editor
        .set_breakpoints("game.p8", json!([{ "line": 8, "condition": "a=1" }, { "line": 8, "hitCondition": "x" }]));
    assert_eq!((&set[0]["verified"], &set[1]["verified"]), (&json!(false), &json!(false)));
    assert_eq!(editor.go("continue"), "exception enemy.lua:2");
}

#[test]
fn a_lost_client_ends_the_game_with_its_saves_whole() {
    let mut editor = Editor::open("cartdata('lost')\nprinth(dget(0)+dget(1))\ndset(0,40)\ndset(1,2)");
    editor.launch();
    editor.set_breakpoints("game.p8", json!([{ "line": 7 }]));
    assert_eq!(editor.go("configurationDone"), "breakpoint game.p8:7");
    let (run, sandbox) = editor.hang_up();
    run.expect(0, &[]);
    assert_eq!(sandbox.run("game.p8 --headless").printed(), "42\n");
}

fn at_the_prompt(lines: &str) -> Run {
    let sandbox = Sandbox::with_cart(MAIN);
    sandbox.write("enemy.lua", ENEMY.replace("printh", "tostr"));
    sandbox.write("lines", lines);
    let mut command = sandbox.command(PROGRAM);
    command.args(["game.p8", "--headless", "--repl"]).stdin(File::open(sandbox.path("lines")).unwrap());
    command.output().unwrap().into()
}

#[test]
fn the_prompt_stops_steps_and_finds_a_write() {
    let lines = ":pause\n:break enemy.lua:3 if frame==30\n:continue\ngap\n:next\n:where\n:back\nenemy.x\n:delete
        :until frame==50\nframe\n:until 10\n:continue\nspeed\n:watch enemy.target\n:reverse\nframe\n:break 99\n:quit";
    let run = at_the_prompt(lines).expect(
        0,
        &[
            "1: break at enemy.lua:3",
            "1: in _update60 at game.p8:9",
            "    gap = 42",
            "after a write: enemy.target: a table -> nil\n  in forget at enemy.lua:8",
            "no statement at 99",
        ],
    );
    assert_eq!(run.stdout, "42\n58\n50\n2\n60\n");
}

#[test]
fn a_traceback_shows_locals() {
    let sandbox = Sandbox::with_cart(MAIN);
    sandbox.write("enemy.lua", ENEMY);
    sandbox.play("game.p8").expect(1, &["in chase at enemy.lua:2", "enemy = {x=100}", "speed = 2"]);
}

#[test]
fn the_profile_names_the_function_behind_one_slow_frame() {
    let code = "function spike() for i=1,30000 do end end function rare() spike() end
        f=0 function _update60() f+=1 if (f==900) rare()\nend";
    let report = Sandbox::with_cart(code).play("game.p8 --profile --frames 2000").expect(0, &[]).stderr;
    let peak: Vec<Vec<_>> =
        report.split("at the peak").nth(1).unwrap().lines().map(|line| line.split_whitespace().collect()).collect();
    // 30,000 turns of 2 cycles, out of 139,810.
    assert_eq!(peak[1][..3], ["42.9%", "42.9%", "spike"], "{report}");
    assert!(peak.iter().any(|row| row.starts_with(&["0.0%", "42.9%", "rare"])), "{report}");
    at_the_prompt(":pause\n:profile\n:step 5\n:profile\n:quit").expect(0, &["profile of 5 frames", "chase"]);
}

#[test]
fn the_manuals_bug_is_found_as_it_says() {
    let page = include_str!("../docs/debugging.md");
    let between = |opening| page.split_once(opening).unwrap().1.split_once("```").unwrap().0;
    let sandbox = Sandbox::default();
    sandbox.write("bat.lua", between("```lua\n"));
    sandbox.write("lines", ":continue\n:watch who.target\n:reverse\n:quit");
    let mut command = sandbox.command(PROGRAM);
    command.args(["bat.lua", "--headless", "--repl"]).stdin(File::open(sandbox.path("lines")).unwrap());
    Run::from(command.output().unwrap()).expect(0, &[between("> :reverse\n")]);
}
