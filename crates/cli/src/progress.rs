//! Shows the library's events on standard error.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use retrotable::{Event, Observer};

use crate::note;

const STEPS: u64 = 1000;
/// A shorter search shows nothing.
const QUIET_SEARCH: Duration = Duration::from_millis(500);
const LONG_SEARCH: Duration = Duration::from_secs(5);
const REDRAW: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Display {
    /// Hidden unless standard error is a terminal.
    bar: Option<ProgressBar>,
    said: Vec<String>,
    /// When searching began, and when it was last drawn.
    searching: Option<(Instant, Instant)>,
    other_goal: bool,
}

pub fn observer(other_goal: bool) -> Observer {
    let display = Mutex::new(Display { other_goal, ..Display::default() });
    Arc::new(move |event| {
        // Searching threads report often, and none should wait for another to draw.
        let locked = if let Event::Searching { .. } = event { display.try_lock().ok() } else { display.lock().ok() };
        locked.into_iter().for_each(|mut display| display.show(event));
        true
    })
}

impl Display {
    fn show(&mut self, event: Event) {
        match event {
            Event::Building { table, first_use: true } => self.say_once(format!("First use: building {table}.")),
            Event::Blocked { table } => self.say_once(format!("Waiting for another process to build {table}.")),
            Event::Progress(progress) => {
                if progress.resumed > 0 {
                    self.say_once(format!("Resuming after distance {}.", progress.resumed - 1));
                }
                let bar = self.bar("{bar:30} {percent:>3}%  {wide_msg}");
                if !bar.is_hidden() {
                    bar.set_position(bar.position().max((progress.fraction * STEPS as f64) as u64));
                    bar.set_message(format!("distance {}, {} found", progress.distance, HumanCount(progress.boards)));
                }
            }
            Event::Searching { bound, elapsed, large_patterns_help } => {
                let now = Instant::now();
                let (began, drawn) = *self.searching.get_or_insert((now, now));
                if now - drawn > REDRAW && now - began > QUIET_SEARCH {
                    self.searching = Some((began, now));
                    let message = format!("searching for {} s: at least {bound} moves", elapsed.as_secs());
                    self.bar("{spinner} {wide_msg}").set_message(message);
                    if large_patterns_help && now - began > LONG_SEARCH {
                        let goal = if self.other_goal { " --goal BOARD" } else { "" };
                        self.say_once(format!(
                            "Tip: `retrotable build PUZZLE{goal} --patterns large` speeds up searches."
                        ));
                    }
                }
            }
            Event::Finished => self.bar.take().into_iter().for_each(|bar| bar.finish_and_clear()),
            _ => {}
        }
    }

    fn bar(&mut self, template: &str) -> &ProgressBar {
        let style = || ProgressStyle::with_template(template).expect("the templates are valid");
        self.bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style()))
    }

    fn say_once(&mut self, message: String) {
        if !self.said.contains(&message) {
            self.bar.as_ref().map_or_else(|| note(&message), |bar| bar.suspend(|| note(&message)));
            self.said.push(message);
        }
    }
}
