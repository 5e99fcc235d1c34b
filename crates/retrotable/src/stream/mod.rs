//! Answers a stream of board text on all threads, in input order and in bounded memory.
//!
//! Each thread takes the next piece of text, guesses from the form of earlier boards where a board starts in it,
//! and reads and answers from there. Then it waits its turn at the one general reader, which takes the bytes around
//! that span and accepts the span only if a board did end just before it. A wrong guess costs time and nothing else.

mod input;
mod output;

use std::io::{Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use retrotable_platform::threads::{self, Turns};
use retrotable_text::{Batch, BoardError, Guess, Puzzle, ReadOptions, Reader, Span};

use self::input::Input;
pub use self::output::Output;
use crate::error::{Error, Result};
use crate::solver::Solver;
use crate::source;

/// Bytes in a piece of text. With its boards and answers, it stays in a core's cache.
const PIECE: usize = 1 << 18;
/// Input is read by one thread at a time, so more than this would only wait.
const MAX_WORKERS: usize = 16;
/// At a slow pace, the boards of a batch for each thread. The threads wait for each other at its end.
const SLOW_SHARE: usize = 256;

/// How much work an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Little: thousands of boards make a batch, and batches are answered on all threads.
    Quick,
    /// A search, or a long answer: a few hundred boards make a batch, and each is written out before the next.
    Slow,
}

type Answer = dyn Fn(&Batch, &mut Output) -> Result<()> + Send + Sync;

struct Stream {
    puzzle: Puzzle,
    answer: Box<Answer>,
    pace: Pace,
    /// The most boards in a batch that is answered in turn.
    batch_limit: usize,
    input: Mutex<Input>,
    guess: Mutex<Option<Guess>>,
    turns: Turns<InTurn>,
}

/// What only the piece whose turn it is may use.
struct InTurn {
    reader: Reader,
    output: Box<dyn Write + Send>,
    /// `None` until the stream ends, and if a panic ends it.
    outcome: Option<Result<()>>,
}

/// A thread's buffers.
struct Worker {
    text: Vec<u8>,
    batch: Batch,
    answers: Vec<u8>,
}

/// The boards of a piece that were read and answered before its turn.
struct Ahead<'a> {
    span: Span,
    answers: &'a mut Vec<u8>,
    outcome: Result<()>,
}

impl Solver {
    /// The pace of answers within `depth`: slow if they may need a long search.
    pub fn pace(&self, depth: Option<u16>) -> Result<Pace> {
        Ok(if self.may_search_long(depth)? { Pace::Slow } else { Pace::Quick })
    }

    /// Reads boards from `input`, and writes to `output` what `answer` appends for each batch of them.
    ///
    /// The text may be UTF-8, or UTF-16 with a byte-order mark. Boards are answered as soon as they arrive. An error
    /// ends the stream after the answers before it, including what a failing `answer` has appended. `answer` may also
    /// be called for boards whose answers are then dropped.
    pub fn stream(
        &self,
        input: impl Read + Send + 'static,
        options: &ReadOptions,
        output: impl Write + Send + 'static,
        pace: Pace,
        answer: impl Fn(&Batch, &mut Output) -> Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let reader = Reader::new(self.puzzle(), options).map_err(Error::Options)?;
        // Counting them reads several files, which a short input is spared.
        let threads = || self.options().thread_count();
        let stream = Arc::new(Stream {
            puzzle: self.puzzle().clone(),
            answer: Box::new(answer),
            pace,
            batch_limit: if pace == Pace::Slow { SLOW_SHARE * threads() } else { usize::MAX },
            input: Mutex::new(Input::new(source::decoded(input))),
            guess: Mutex::new(None),
            turns: Turns::new(InTurn { reader, output: Box::new(output), outcome: None }),
        });
        // A short input is done before a thread would have started, or a whole piece's pages been cleared.
        let mut worker = Worker::new(self.puzzle(), PIECE / 16);
        while stream.take_piece(&mut worker) {
            if lock(&stream.input).bytes > PIECE as u64 / 8 {
                stream.hand_over(if pace == Pace::Slow { 1 } else { threads().min(MAX_WORKERS) })?;
                break;
            }
        }
        let outcome = stream.turns.after_the_end(|in_turn| in_turn.outcome.take());
        outcome.unwrap_or_else(|| Err(Error::Threads("one of them panicked".into())))
    }
}

/// A panic ends the stream by another way.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Worker {
    fn new(puzzle: &Puzzle, piece: usize) -> Self {
        Self { text: input::buffer(piece), batch: Batch::new(puzzle), answers: Vec::new() }
    }
}

impl Stream {
    /// Lets threads do the rest. They are not joined: after an error, one may be stuck waiting for input from a writer
    /// that is itself waiting for this process.
    fn hand_over(self: &Arc<Self>, workers: usize) -> Result<()> {
        for stream in std::iter::repeat_n(self.clone(), workers) {
            let work = move || {
                let mut worker = Worker::new(&stream.puzzle, PIECE);
                stream.turns.take_part(|| while stream.take_piece(&mut worker) {});
            };
            threads::detach(work).map_err(Error::no_threads)?;
        }
        Ok(())
    }

    /// Deals with the next piece of text, and returns whether there may be more.
    fn take_piece(&self, Worker { text, batch, answers }: &mut Worker) -> bool {
        let Some(piece) = lock(&self.input).next(text) else { return false };
        let ahead = piece.text.as_ref().ok().and_then(|text| self.answer_ahead(text, piece.offset, batch, answers));

        let Some(mut turn) = self.turns.wait_for(piece.number) else { return false };
        let in_turn = turn.state();
        in_turn.outcome = match piece.text {
            Err(error) => Some(Err(Error::Input(error))),
            Ok([]) => Some(self.read_in_turn(in_turn, batch, Reader::finish)),
            Ok(text) => self.commit(in_turn, text, ahead, batch).err().map(Err),
        };
        if in_turn.outcome.is_some() {
            turn.end();
            return false;
        }
        *lock(&self.guess) = in_turn.reader.guess();
        true
    }

    fn answer_ahead<'a>(
        &self,
        text: &[u8],
        offset: u64,
        batch: &mut Batch,
        answers: &'a mut Vec<u8>,
    ) -> Option<Ahead<'a>> {
        let guess = lock(&self.guess).clone().filter(|_| self.pace == Pace::Quick)?;
        batch.clear();
        let span = guess.read(text, offset, batch);
        if batch.boards.is_empty() {
            return None;
        }
        answers.clear();
        let outcome = (self.answer)(batch, &mut Output { text: answers, writer: None });
        Some(Ahead { span, answers, outcome })
    }

    /// Has the general reader take the piece, less the span that was answered ahead if the guess was right.
    fn commit(&self, in_turn: &mut InTurn, text: &[u8], ahead: Option<Ahead>, batch: &mut Batch) -> Result<()> {
        let mut rest = text;
        if let Some(Ahead { span, answers, outcome }) = ahead {
            self.read_in_turn(in_turn, batch, |reader, batch| reader.feed(&text[..span.bytes.start], batch))?;
            rest = &text[span.bytes.start..];
            if in_turn.reader.adopt(&span) {
                in_turn.output(answers).send()?;
                outcome?;
                rest = &text[span.bytes.end..];
            }
        }
        self.read_in_turn(in_turn, batch, |reader, batch| reader.feed(rest, batch))
    }

    /// Lets the general reader take a step, and answers the boards that come of it.
    fn read_in_turn(
        &self,
        in_turn: &mut InTurn,
        batch: &mut Batch,
        step: impl FnOnce(&mut Reader, &mut Batch) -> Result<(), BoardError>,
    ) -> Result<()> {
        batch.clear();
        let read = step(&mut in_turn.reader, batch);
        let count = batch.boards.len();
        if count > self.batch_limit {
            let mut few = Batch::new(&self.puzzle);
            for start in (0..count).step_by(self.batch_limit) {
                few.clear();
                few.extend_from(batch, start..count.min(start + self.batch_limit));
                self.answer_in_turn(in_turn, &few)?;
            }
        } else if count > 0 {
            self.answer_in_turn(in_turn, batch)?;
        }
        Ok(read?)
    }

    fn answer_in_turn(&self, in_turn: &mut InTurn, batch: &Batch) -> Result<()> {
        let mut text = Vec::new();
        let mut output = in_turn.output(&mut text);
        let answered = (self.answer)(batch, &mut output);
        output.send()?;
        answered
    }
}

impl InTurn {
    fn output<'a>(&'a mut self, text: &'a mut Vec<u8>) -> Output<'a> {
        Output { text, writer: Some(&mut *self.output) }
    }
}
