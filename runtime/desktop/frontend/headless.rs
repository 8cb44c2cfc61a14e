//! Running without a window, as fast as the cart allows unless somebody is working on it.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use kart8_player::{Command, NoDeadline, Pace, Session};

use super::host::Host;
use super::live::Live;
use crate::platform::pacing::{Pacer, Slice};
use crate::platform::terminal;

/// Shorter runs show no progress.
const PATIENCE: Duration = Duration::from_secs(1);
const FRAMES_BETWEEN_REPORTS: u64 = 16;

pub fn play(mut session: Session, mut host: Host, live: Live, frame_limit: Option<u64>) -> Result<ExitCode> {
    if live.is_debugged() {
        play_debugged(&mut session, &mut host, live);
    } else if live.is_attended() {
        play_in_real_time(&mut session, &mut host, live, frame_limit);
    } else {
        play_flat_out(&mut session, &mut host, frame_limit);
    }
    host.finish(session)
}

fn play_flat_out(session: &mut Session, host: &mut Host, frame_limit: Option<u64>) {
    let mut progress = io::stderr().is_terminal().then(|| Progress::new(frame_limit));
    while !session.is_over() && !session.is_played_out() {
        session.tick(None, Pace::Normal, &NoDeadline);
        host.serve(session);
        if let Some(progress) = &mut progress
            && session.frame().is_multiple_of(FRAMES_BETWEEN_REPORTS)
        {
            progress.reach(session.frame());
        }
    }
}

/// Flat out, apart from the stops.
fn play_debugged(session: &mut Session, host: &mut Host, mut live: Live) {
    while !session.is_over() && !session.is_played_out() {
        live.look_for_saves(session);
        live.serve_adapter(session);
        let was_paused = session.is_paused();
        session.tick(None, Pace::Normal, &Slice::begin());
        host.serve(session);
        if was_paused && !session.is_reloading() {
            live.wait_for_adapter();
        }
    }
}

/// Once nobody attends, only a frame limit keeps the run going.
fn play_in_real_time(session: &mut Session, host: &mut Host, mut live: Live, frame_limit: Option<u64>) {
    let mut pacer = Pacer::new(Instant::now());
    while !session.is_over() && (live.is_attended() || frame_limit.is_some() && !session.is_played_out()) {
        if !live.is_attended() {
            host.tells_positions = false;
            session.send(Command::Resume);
        }
        thread::sleep(pacer.deadline().saturating_duration_since(Instant::now()));
        for _ in 0..pacer.take_due(Instant::now()) {
            let slice = Slice::begin();
            live.look_for_saves(session);
            while live.serve_repl(session, &slice) {
                host.serve(session);
            }
            session.tick(None, Pace::Normal, &slice);
            host.serve(session);
        }
    }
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
                self.bar.insert(bar.with_style(style).with_position(frame)).reset_eta();
                terminal::set_progress(self.bar.clone());
            }
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        terminal::set_progress(None);
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
