use std::fs::{self, File};
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use retrotable::{Boards, Cache, Options, Solver};
use tempfile::TempDir;

/// Runs some work, and returns the seconds that it took.
pub type Side<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// Quick work is repeated until the clock can be trusted.
pub fn side<'a, T>(mut work: impl FnMut() -> T + 'a) -> Side<'a> {
    let mut repeats = 1;
    Box::new(move || {
        loop {
            let start = Instant::now();
            for _ in 0..repeats {
                black_box(work());
            }
            match start.elapsed().as_secs_f64() {
                ..0.02 => repeats *= 4,
                seconds => return seconds / f64::from(repeats),
            }
        }
    })
}

/// Each side's median, over some rounds in which they take turns.
pub fn race<const N: usize>(rounds: usize, mut sides: [Side; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| sides.each_mut().map(|side| side())).collect();
    std::array::from_fn(|side| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[side]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// Seconds, to about three digits.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| seconds >= *scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", rounded(seconds / scale))
}

pub fn ratio(numerator: f64, denominator: f64) -> String {
    rounded(numerator / denominator) + "x"
}

fn rounded(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 1.0))
}

/// Starts a Markdown table.
pub fn heading(columns: &str) {
    println!("\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

/// A scratch folder with a cache. The current folder is the checkout.
pub struct Lab(TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn open(&self, puzzle: &str) -> Solver {
        let mut options = Options::default();
        options.cache = Cache::at(self.path("cache"));
        Solver::open(self.resolve(puzzle), options).unwrap()
    }

    /// Writes one board a line.
    pub fn write(&self, name: &str, solver: &Solver, boards: &Boards) {
        let mut text = Vec::new();
        for board in boards.iter() {
            solver.puzzle().write_printable(board, &mut text);
            text.push(b'\n');
        }
        fs::write(self.path(name), text).unwrap();
    }

    /// The arguments are split at spaces, and `@name` is a file in the scratch folder.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ').map(|word| self.resolve(word)));
        command.env("RETROTABLE_CACHE_DIR", self.path("cache"));
        command
    }

    /// The whole process, with its output going to a file.
    pub fn process(&self, arguments: &str) -> Side<'_> {
        let mut command = self.command("target/release/retrotable", arguments);
        Box::new(move || {
            let _ = fs::remove_file(self.path("out"));
            command.stdout(File::create(self.path("out")).unwrap()).stderr(Stdio::null());
            let start = Instant::now();
            assert!(command.status().unwrap().success(), "{command:?} failed");
            start.elapsed().as_secs_f64()
        })
    }

    /// A program that times itself, and prints the seconds.
    pub fn printed_seconds(&self, program: &str, arguments: &str) -> Side<'static> {
        let mut command = self.command(program, arguments);
        // NumPy's idle threads would spin on a core for a while.
        command.env("OPENBLAS_NUM_THREADS", "1").stderr(Stdio::inherit());
        Box::new(move || str::from_utf8(&command.output().unwrap().stdout).unwrap().trim().parse().unwrap())
    }

    pub fn resolve(&self, word: &str) -> PathBuf {
        word.strip_prefix('@').map_or_else(|| word.into(), |name| self.path(name))
    }
}

/// `count` boards, drawn from `boards` with replacement.
pub fn drawn(boards: &Boards, count: usize) -> Boards {
    let mut drawn = boards.slice(0..0);
    let mut state = 1u64;
    for _ in 0..count {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        drawn.push_from(boards, (state >> 33) as usize % boards.len());
    }
    drawn
}
