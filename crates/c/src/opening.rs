//! Makes solvers, and ends them.

use std::num::NonZero;
use std::time::Duration;

use retrotable::{Board, Boards, Cache, Puzzle, Table};
use retrotable_binding::{Failure, Plain};

use crate::memory::{In, Out, Text};
use crate::status::{Result, Status, call};

/// Answers questions about one puzzle. Any number of threads may use one at once.
pub struct Solver(pub retrotable::Solver);

/// How a solver works. Zeros give the defaults, and so does a null pointer in place of the whole.
#[repr(C)]
pub struct Options {
    /// A folder in which to keep the tables that get built. By default they stay in memory until the solver is closed.
    cache: Text,
    /// The bytes that a build stays within. By default half of what is available.
    memory: u64,
    /// The seconds to search for one board. By default 300.
    time_limit: f64,
    /// By default as many as the machine runs at once.
    threads: u32,
    /// Whether distances go on past the depth of the definition or the table, as solutions and hints always do.
    exact: bool,
}

impl Options {
    fn for_library(&self) -> Result<retrotable::Options> {
        let mut options = retrotable::Options::default();
        options.cache = self.cache.optional()?.map_or_else(Cache::none, Cache::at);
        options.memory = NonZero::new(self.memory).map(NonZero::get);
        options.threads = NonZero::new(self.threads as usize);
        if self.time_limit.is_nan() || self.time_limit < 0.0 {
            return Err(Failure::input("the time limit must be a number of seconds, from 0 up").into());
        }
        if self.time_limit > 0.0 {
            options.time_limit = Duration::try_from_secs_f64(self.time_limit).ok();
        }
        Ok(options)
    }
}

impl Solver {
    pub fn plain(&self) -> Plain<'_> {
        Plain(self.0.puzzle())
    }

    pub fn board(&self, codes: In<u8>) -> Result<Board> {
        Ok(self.plain().board(self.codes(&codes, 1)?)?)
    }

    pub fn boards(&self, codes: In<u8>, count: usize) -> Result<Boards> {
        let mut boards = Boards::new(self.0.puzzle());
        self.plain().read_boards(self.codes(&codes, count)?, 0, &mut boards)?;
        Ok(boards)
    }

    pub fn codes<'a>(&self, codes: &'a In<u8>, count: usize) -> Result<&'a [u8]> {
        codes.items(count.saturating_mul(self.0.puzzle().cells()))
    }

    pub fn write(&self, boards: &Boards, codes: Out<u8>) -> Result<()> {
        codes.fill(self.plain().codes(boards).into_iter())
    }
}

/// A call on a solver.
pub fn ask(solver: Option<&Solver>, work: impl FnOnce(&Solver) -> Result<()>) -> Status {
    call(|| work(solver.ok_or_else(|| Failure::input("the solver is null"))?))
}

fn open(
    options: Option<&Options>,
    mut opened: Out<Option<Box<Solver>>>,
    make: impl FnOnce(retrotable::Options) -> Result<retrotable::Solver>,
) -> Status {
    call(|| {
        let defaults = Options { cache: Text::NULL, memory: 0, time_limit: 0.0, threads: 0, exact: false };
        let options = options.unwrap_or(&defaults);
        let made = options.for_library().and_then(make);
        let made = made.map(|solver| if options.exact { solver.with_depth(None) } else { solver });
        // Written only now, since the caller may keep it where an input was.
        let opened = opened.room(1)?[0].write(None);
        *opened = Some(Box::new(Solver(made?)));
        Ok(())
    })
}

/// Opens the path of a `.rtab` table or a `.toml` definition, `knights`, `eight`, or a sliding puzzle such as `4x4`.
/// If that fails, `opened` gets null.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_open(puzzle: Text, options: Option<&Options>, opened: Out<Option<Box<Solver>>>) -> Status {
    open(options, opened, |options| Ok(retrotable::Solver::open(puzzle.needed()?, options)?))
}

/// The same for the `length` bytes of a table, which are copied.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_open_bytes(
    bytes: In<u8>,
    length: usize,
    options: Option<&Options>,
    opened: Out<Option<Box<Solver>>>,
) -> Status {
    open(options, opened, |options| {
        let table = Table::from_bytes("the table", bytes.items(length)?.to_vec())?;
        Ok(retrotable::Solver::from_table(table, options))
    })
}

/// The same for the text of a definition.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_define(toml: Text, options: Option<&Options>, opened: Out<Option<Box<Solver>>>) -> Status {
    open(options, opened, |options| Ok(retrotable::Solver::new(Puzzle::from_toml(toml.needed()?)?, options)))
}

/// Frees a solver that no call is using. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_close(solver: Option<Box<Solver>>) {
    call(|| {
        drop(solver);
        Ok(())
    });
}
