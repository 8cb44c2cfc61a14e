//! Runs the `kart8` program in a scratch folder that is also its home.
//!
//! To test another platform's build, name it in `KART8`, and the emulator that runs it in `KART8_RUNNER`.

pub mod console;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};
use std::{env, fs};

use kart8_console::cart::Image;
use tempfile::TempDir;

/// For [`Sandbox::command`] alone. See [`program_file`] and [`program_in_shell`].
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_kart8");
/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// The kart8 that is being tested.
pub fn program_file() -> PathBuf {
    env::var_os("KART8").map_or(PROGRAM.into(), PathBuf::from)
}

/// The words that start it in a shell.
pub fn program_in_shell() -> String {
    format!("{} '{}'", env::var("KART8_RUNNER").unwrap_or_default(), program_file().display())
}

/// A whole path is a kart8, or a game that it has exported. A bare name is one of this machine's own tools.
fn command_for(program: &Path) -> Command {
    let program = if program == Path::new(PROGRAM) { &program_file() } else { program };
    let Some(runner) = env::var_os("KART8_RUNNER").filter(|_| program.is_absolute()) else {
        return Command::new(program);
    };
    let mut command = Command::new(runner);
    command.arg(program);
    command
}

pub struct Sandbox(TempDir);

impl Default for Sandbox {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Sandbox {
    /// A sandbox with `code` in `game.p8`.
    pub fn with_cart(code: &str) -> Self {
        let sandbox = Self::default();
        sandbox.cart("game.p8", code);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Writes a `.p8` file, whose code starts on line 4.
    pub fn cart(&self, name: &str, code: &str) {
        self.write(name, format!("pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n{code}\n"));
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn image(&self, name: &str) -> Image {
        Image::from_png(&fs::read(self.path(name)).unwrap(), 32).unwrap()
    }

    /// The sorted names in a folder, which need not exist.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Any program, with no display and with the sandbox as its home and working folder.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = command_for(program.as_ref());
        command.current_dir(self.0.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(variable, self.0.path());
        }
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs `kart8` with `arguments`, split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.command(PROGRAM).args(arguments.split_whitespace()).output().unwrap().into()
    }

    /// Like [`Self::run`], headless and with the data folder `data`.
    pub fn play(&self, arguments: &str) -> Run {
        self.start(arguments).wait()
    }

    /// Like [`Self::play`], without waiting.
    pub fn start(&self, arguments: &str) -> Process {
        Process::spawn(self.command(PROGRAM).args(arguments.split_whitespace()).args([
            "--headless",
            "--data-dir",
            "data",
        ]))
    }
}

/// A child process that does not outlive its test.
pub struct Process(Option<Child>);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(Some(command.spawn().unwrap_or_else(|error| panic!("{:?}: {error}", command.get_program()))))
    }

    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    /// Sends a signal, named as `kill` names it.
    pub fn signal(&mut self, name: &str) {
        assert!(
            Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.child().id())).status().unwrap().success()
        );
    }

    pub fn wait(mut self) -> Run {
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    /// Checks the exit status, and that standard error holds each of `phrases`.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no {phrase:?} in:\n{}", self.stderr);
        }
        self
    }

    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn printed(self) -> String {
        self.expect(0, &[]).stdout
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < TIMEOUT, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
