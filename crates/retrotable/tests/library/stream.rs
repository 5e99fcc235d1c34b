//! `Solver::stream`, with the text in pieces of every size.

use std::io::{self, Read, Write};
use std::num::NonZero;
use std::sync::{Arc, Mutex};

use retrotable::{Error, Pace, Result, Solver};

use crate::uncached;

#[derive(Clone, Default)]
struct Written(Arc<Mutex<Vec<u8>>>);

impl Write for Written {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives at most this many bytes at a time.
struct Trickle(io::Cursor<String>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn eight() -> Solver {
    let mut options = uncached();
    options.threads = NonZero::new(3);
    Solver::open("eight", options).unwrap()
}

fn lines(solver: &Solver, count: usize) -> String {
    solver.sample(count, 1).unwrap().iter().map(|pieces| solver.puzzle().text(pieces) + "\n").collect()
}

/// Writes each board back, and has `check` see it first.
fn echo(text: &str, piece: usize, pace: Pace, check: fn(&str) -> Result<()>) -> (String, Result<()>) {
    let solver = eight();
    let puzzle = solver.puzzle().clone();
    let written = Written::default();
    let input = Trickle(io::Cursor::new(text.into()), piece);
    let outcome = solver.stream(input, &Default::default(), written.clone(), pace, move |batch, out| {
        for board in batch.boards.iter().map(|pieces| puzzle.text(pieces)) {
            check(&board)?;
            writeln!(out, "{board}").unwrap();
        }
        Ok(())
    });
    (String::from_utf8(written.0.lock().unwrap().clone()).unwrap(), outcome)
}

#[test]
fn boards_come_out_in_order_up_to_a_bad_one() {
    let text = lines(&eight(), 60_000);
    for pace in [Pace::Quick, Pace::Slow] {
        for piece in [7, 1001, 1 << 20] {
            let (echoed, outcome) = echo(&format!("{text}28310476\n{text}"), piece, pace, |_| Ok(()));
            assert!(echoed == text);
            assert!(matches!(outcome, Err(Error::Board(error)) if error.line == 60_001));
        }
    }
}

#[test]
fn an_answer_that_fails_or_panics_ends_the_stream() {
    const GOAL: &str = "123804765";
    let before = lines(&eight(), 60_000).replace(GOAL, "283104765");
    let text = format!("{before}{GOAL}\n{before}");
    let (echoed, outcome) =
        echo(&text, 5000, Pace::Quick, |board| if board == GOAL { Err(Error::Interrupted) } else { Ok(()) });
    assert!(echoed == before && matches!(outcome, Err(Error::Interrupted)));

    let (echoed, outcome) = echo(&text, 5000, Pace::Quick, |board| if board == GOAL { panic!() } else { Ok(()) });
    assert!(before.starts_with(&echoed) && matches!(outcome, Err(Error::Threads(_))));
}
