//! Running without a window, as fast as the cart allows unless somebody is working on it.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::RunArgs;
use crate::frontend::live::{Command, Live, Pace};
use crate::frontend::session::Session;
use crate::frontend::settings::Settings;
use crate::platform::interrupt;
use crate::platform::pacing::Pacer;
use crate::platform::terminal;

/// Shorter runs show no progress.
const PATIENCE: Duration = Duration::from_secs(1);
const FRAMES_BETWEEN_REPORTS: u64 = 16;

pub fn run(args: &RunArgs) -> Result<ExitCode> {
    // The player's own settings are left out, so that a run gives the same files for everyone.
    let settings = args.settings.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
    let mut session = Session::new(args, &settings)?;
    interrupt::listen();
    session.open_outputs(args)?;
    if session.has_picker() && args.input.is_none() {
        session.notices.warn("the folder has no game.p8, so this run shows only the picker; name one of its carts");
    }
    if args.live.watch.is_some() || args.live.repl {
        return run_in_real_time(Live::new(session, args)?, args.frames.is_some());
    }
    let mut progress = io::stderr().is_terminal().then(|| Progress::new(args.frames));
    while !session.is_over() && !session.is_played_out() {
        session.step(None);
        if let Some(progress) = progress.as_mut().filter(|_| session.frame().is_multiple_of(FRAMES_BETWEEN_REPORTS)) {
            progress.reach(session.frame());
        }
    }
    drop(progress);
    session.finish()
}

fn run_in_real_time(mut live: Live, has_frame_limit: bool) -> Result<ExitCode> {
    let mut pacer = Pacer::new(Instant::now());
    while !live.session.is_over() && (live.is_attended() || has_frame_limit && !live.session.is_played_out()) {
        if !live.is_attended() {
            live.perform(Command::Resume);
        }
        thread::sleep(pacer.deadline().saturating_duration_since(Instant::now()));
        for _ in 0..pacer.take_due(Instant::now()) {
            live.tick(None, Pace::Normal);
        }
    }
    live.finish()
}

struct Progress {
    started: Instant,
    total: Option<u64>,
    bar: Option<ProgressBar>,
}

impl Progress {
    fn new(total: Option<u64>) -> Self {
        Self { started: Instant::now(), total, bar: None }
    }

    fn reach(&mut self, frame: u64) {
        match &self.bar {
            Some(bar) => bar.set_position(frame),
            None if self.started.elapsed() < PATIENCE => {}
            None => {
                let (bar, template) = match self.total {
                    Some(total) => (ProgressBar::new(total), "{bar:30} frame {pos} of {len}, {eta} left"),
                    None => (ProgressBar::no_length(), "frame {pos} (Ctrl-C ends the run)"),
                };
                let style = ProgressStyle::with_template(template).expect("the templates are valid");
                self.bar = Some(bar.with_style(style).with_position(frame));
                self.bar.iter().for_each(ProgressBar::reset_eta);
                terminal::set_progress(self.bar.clone());
            }
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        terminal::set_progress(None);
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
