//! Shows the library's events on standard error.

use std::io::{self, IsTerminal};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use retrotable::{Event, Observer, Progress};

use crate::output::note;

const SPINNER: &str = "{spinner} {wide_msg}";
const STEPS: u64 = 1000;
/// A shorter search shows nothing.
const QUIET_SEARCH: Duration = Duration::from_millis(500);
const LONG_SEARCH: Duration = Duration::from_secs(5);
/// Where there is no terminal, a build says this often how far it is.
const BETWEEN_LINES: Duration = Duration::from_secs(30);
/// Before a build is this far, the time left would be a wild guess.
const FORESEEABLE: f64 = 0.15;
const REDRAW: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Display {
    /// Hidden unless standard error is a terminal.
    bar: Option<ProgressBar>,
    said: Vec<String>,
    build_began: Option<Instant>,
    /// How many lines the build has said.
    build_lines: u32,
    search_began: Option<Instant>,
    search_drawn: Option<Instant>,
    other_goal: bool,
    answered: u64,
    first_answer: Option<Instant>,
}

static DISPLAY: LazyLock<Mutex<Display>> = LazyLock::new(Mutex::default);

/// Counts boards that have been answered, and shows their number once a batch has run for a while.
pub fn answered(boards: usize) {
    // Answers that go to the terminal are progress enough.
    static IS_WANTED: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal() && !io::stdout().is_terminal());
    if *IS_WANTED && let Ok(mut display) = DISPLAY.lock() {
        display.answered += boards as u64;
        if display.first_answer.get_or_insert_with(Instant::now).elapsed() > QUIET_SEARCH {
            let message = format!("{} boards answered", HumanCount(display.answered));
            display.bar(SPINNER).set_message(message);
        }
    }
}

/// Takes whatever is shown off the terminal.
pub fn clear() {
    if let Ok(mut display) = DISPLAY.lock() {
        display.show(Event::Finished);
    }
}

pub fn observer(other_goal: bool) -> Observer {
    DISPLAY.lock().expect("no panic").other_goal = other_goal;
    Arc::new(|event| {
        // Searching threads report often, and none should wait for another to draw.
        let locked = if let Event::Searching { .. } = event { DISPLAY.try_lock().ok() } else { DISPLAY.lock().ok() };
        if let Some(mut display) = locked {
            display.show(event);
        }
        true
    })
}

impl Display {
    fn show(&mut self, event: Event) {
        match event {
            Event::Building { table, first_use } => {
                self.build_began = Some(Instant::now());
                self.build_lines = 0;
                if first_use {
                    self.say_once(format!("First use: building {table}."));
                }
            }
            Event::Blocked { table } => self.say_once(format!("Waiting for another process to build {table}.")),
            Event::Progress(progress) => self.show_build(progress),
            Event::Searching { bound, elapsed, large_patterns_help } => {
                self.show_search(bound, elapsed, large_patterns_help)
            }
            Event::Finished if let Some(bar) = self.bar.take() => bar.finish_and_clear(),
            _ => {}
        }
    }

    fn show_build(&mut self, progress: Progress) {
        if progress.resumed > 0 {
            self.say_once(format!("Resuming after distance {}.", progress.resumed - 1));
        }
        let elapsed = self.build_began.map_or(Duration::ZERO, |began| began.elapsed());
        let bar = self.bar("{bar:30} {percent:>3}%  {wide_msg}");
        if !bar.is_hidden() {
            bar.set_position(bar.position().max((progress.fraction * STEPS as f64) as u64));
            bar.set_message(build_status(progress, elapsed));
        } else if elapsed > BETWEEN_LINES * (self.build_lines + 1) {
            self.build_lines += 1;
            note(format_args!("Building: {}.", build_status(progress, elapsed)));
        }
    }

    fn show_search(&mut self, bound: u16, elapsed: Duration, large_patterns_help: bool) {
        let now = Instant::now();
        let searching = now - *self.search_began.get_or_insert(now);
        if searching < QUIET_SEARCH || self.search_drawn.is_some_and(|drawn| now - drawn < REDRAW) {
            return;
        }
        self.search_drawn = Some(now);
        let mut message = format!("searching for {} s: at least {bound} moves", elapsed.as_secs());
        if self.answered > 0 {
            message += &format!("; {} boards answered", HumanCount(self.answered));
        }
        self.bar(SPINNER).set_message(message);
        if large_patterns_help && searching > LONG_SEARCH {
            let goal = if self.other_goal { " --goal BOARD" } else { "" };
            self.say_once(format!("Tip: `retrotable build PUZZLE{goal} --patterns large` speeds up searches."));
        }
    }

    fn bar(&mut self, template: &str) -> &ProgressBar {
        let style = || ProgressStyle::with_template(template).expect("the templates are valid");
        self.bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style()))
    }

    fn say_once(&mut self, message: String) {
        if !self.said.contains(&message) {
            match &self.bar {
                Some(bar) => bar.suspend(|| note(&message)),
                None => note(&message),
            }
            self.said.push(message);
        }
    }
}

fn build_status(progress: Progress, elapsed: Duration) -> String {
    let status = format!("distance {}, {} found", progress.distance, HumanCount(progress.boards));
    if progress.fraction < FORESEEABLE || elapsed < LONG_SEARCH {
        return status;
    }
    let left = elapsed.mul_f64((1.0 - progress.fraction).max(0.0) / progress.fraction);
    format!("{status}, about {} left", HumanDuration(left))
}
