//! Answers a stream of board text on all threads, in input order and in bounded memory.
//!
//! Each thread takes the next piece of text, guesses from the form of earlier boards where a board starts in it,
//! and reads and answers from there. Then it waits its turn at the one general reader, which takes the bytes around
//! that span and accepts the span only if a board did end just before it. A wrong guess costs time and nothing else.

use std::io::{ErrorKind, Read, Write};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use retrotable_text::Guess;

use crate::{Batch, BoardError, Error, Puzzle, ReadOptions, Reader, Result, Solver, source};

/// Bytes in a piece of text. With its boards and answers, it stays in a core's cache.
const PIECE: usize = 1 << 18;
const PAGE: usize = 4096;
/// Input is read by one thread at a time, so more than this would only wait.
const MAX_WORKERS: usize = 16;

/// How much work an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Little: thousands of boards make a batch, and batches are answered on all threads.
    Quick,
    /// A search, or a long answer: a few boards make a batch, and each is written out before the next.
    Slow,
}

/// The text of a batch's answers. It is used as the `Vec<u8>` that it dereferences to.
pub struct Output<'a> {
    text: &'a mut Vec<u8>,
    /// `None` while the batch is answered ahead of its turn.
    writer: Option<&'a mut (dyn Write + Send)>,
}

impl Output<'_> {
    /// Writes out the text so far, so that it waits for no later answer and takes no memory. At [`Pace::Quick`] it may
    /// have to stay until the batch is done.
    pub fn send(&mut self) -> Result<()> {
        if let Some(writer) = &mut self.writer {
            let written = writer.write_all(self.text).and_then(|()| writer.flush());
            self.text.clear();
            written.map_err(Error::Output)?;
        }
        Ok(())
    }
}

impl Deref for Output<'_> {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        self.text
    }
}

impl DerefMut for Output<'_> {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        self.text
    }
}

type Answer = dyn Fn(&Batch, &mut Output) -> Result<()> + Send + Sync;

struct Stream {
    puzzle: Puzzle,
    answer: Box<Answer>,
    /// The most boards in a batch that is answered in turn.
    batch: usize,
    input: Mutex<Input>,
    guess: Mutex<Option<Guess>>,
    turn: Mutex<Turn>,
    turn_changed: Condvar,
    ended: Condvar,
}

struct Input {
    /// `None` once it has ended.
    text: Option<Box<dyn Read + Send>>,
    pieces: u64,
    bytes: u64,
}

struct Turn {
    /// The piece whose turn it is.
    piece: u64,
    reader: Reader,
    output: Box<dyn Write + Send>,
    ended: bool,
    outcome: Result<()>,
}

/// A thread's buffers.
struct Worker {
    text: Vec<u8>,
    batch: Batch,
    ahead: Vec<u8>,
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
        let stream = Arc::new(Stream {
            puzzle: self.puzzle().clone(),
            answer: Box::new(answer),
            batch: if pace == Pace::Slow { 32 * self.options().thread_count() } else { usize::MAX },
            input: Mutex::new(Input { text: Some(Box::new(source::decoded(input))), pieces: 0, bytes: 0 }),
            guess: Mutex::new(None),
            turn: Mutex::new(Turn { piece: 0, reader, output: Box::new(output), ended: false, outcome: Ok(()) }),
            turn_changed: Condvar::new(),
            ended: Condvar::new(),
        });
        // A short input is done before a thread would have started.
        let mut worker = Worker::new(self.puzzle(), PIECE / 4);
        while stream.take_piece(&mut worker) {
            if lock(&stream.input).bytes > PIECE as u64 / 8 {
                let workers = if pace == Pace::Slow { 1 } else { self.options().thread_count().min(MAX_WORKERS) };
                stream.hand_over(workers)?;
                break;
            }
        }
        std::mem::replace(&mut lock(&stream.turn).outcome, Ok(()))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no answer has panicked")
}

impl Worker {
    fn new(puzzle: &Puzzle, piece: usize) -> Self {
        Self { text: vec![0; piece + PAGE], batch: Batch::new(puzzle), ahead: Vec::new() }
    }
}

/// Wakes every thread if this one panics, so that they find the lock poisoned and do not wait for ever.
struct Alarm<'a>(&'a Stream);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let mut turn = self.0.turn.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
            self.0.end(&mut turn, Err(Error::Threads("one of them panicked".into())));
        }
    }
}

impl Stream {
    /// Lets threads do the rest, and waits for the end. They are not joined: after an error, one may be stuck
    /// waiting for input from a writer that is itself waiting for this process.
    fn hand_over(self: &Arc<Self>, workers: usize) -> Result<()> {
        for stream in std::iter::repeat_n(self.clone(), workers) {
            let work = move || {
                let (_alarm, mut worker) = (Alarm(&stream), Worker::new(&stream.puzzle, PIECE));
                while stream.take_piece(&mut worker) {}
            };
            std::thread::Builder::new().spawn(work).map_err(|error| Error::Threads(error.to_string()))?;
        }
        drop(self.ended.wait_while(lock(&self.turn), |turn| !turn.ended));
        Ok(())
    }

    /// Deals with the next piece of text, and returns whether there may be more.
    fn take_piece(&self, Worker { text, batch, ahead }: &mut Worker) -> bool {
        let Some((piece, offset, read)) = lock(&self.input).read(text) else { return false };
        let text = *read.as_ref().unwrap_or(&&[][..]);
        batch.clear();
        ahead.clear();
        let guess = lock(&self.guess).clone().filter(|_| self.batch == usize::MAX);
        let span = guess.map(|guess| guess.read(text, offset, batch));
        let answered = if batch.boards.is_empty() {
            Ok(())
        } else {
            (self.answer)(batch, &mut Output { text: ahead, writer: None })
        };

        let waiting = |turn: &mut Turn| turn.piece != piece && !turn.ended;
        let turn = &mut *self.turn_changed.wait_while(lock(&self.turn), waiting).expect("no answer has panicked");
        if turn.ended {
            return false;
        }
        let commit = || {
            if read.map_err(Error::Input)?.is_empty() {
                return self.read_in_turn(turn, batch, Reader::finish);
            }
            let mut rest = text;
            if let Some(span) = span {
                self.read_in_turn(turn, batch, |reader, batch| reader.feed(&text[..span.bytes.start], batch))?;
                rest = &text[span.bytes.start..];
                if turn.reader.adopt(&span) {
                    turn.output(ahead).send().and(answered)?;
                    rest = &text[span.bytes.end..];
                }
            }
            self.read_in_turn(turn, batch, |reader, batch| reader.feed(rest, batch))
        };
        let outcome = commit();
        if outcome.is_err() || text.is_empty() {
            self.end(turn, outcome);
        }
        *lock(&self.guess) = turn.reader.guess();
        turn.piece += 1;
        self.turn_changed.notify_all();
        !turn.ended
    }

    /// Lets the general reader take a step, and answers the boards that come of it.
    fn read_in_turn(
        &self,
        turn: &mut Turn,
        batch: &mut Batch,
        step: impl FnOnce(&mut Reader, &mut Batch) -> Result<(), BoardError>,
    ) -> Result<()> {
        batch.clear();
        let read = step(&mut turn.reader, batch);
        let (count, mut text) = (batch.boards.len(), Vec::new());
        for start in (0..count).step_by(self.batch) {
            let mut output = turn.output(&mut text);
            let answered = match count <= self.batch {
                true => (self.answer)(batch, &mut output),
                false => {
                    let mut few = Batch::new(&self.puzzle);
                    few.extend_from(batch, start..count.min(start + self.batch));
                    (self.answer)(&few, &mut output)
                }
            };
            output.send().and(answered)?;
        }
        Ok(read?)
    }

    fn end(&self, turn: &mut Turn, outcome: Result<()>) {
        (turn.ended, turn.outcome) = (true, outcome);
        self.turn_changed.notify_all();
        self.ended.notify_all();
    }
}

impl Input {
    /// The next piece's number, its offset and its text. The last piece is empty, or an error.
    fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Option<(u64, u64, std::io::Result<&'a [u8]>)> {
        let text = self.text.as_mut()?;
        // AMD processors copy several times slower to an address that is just ahead of the source's within a page.
        let skew = (self.bytes as usize).wrapping_sub(buffer.as_ptr().addr() + PAGE / 2) % PAGE;
        let room = buffer.len() - PAGE;
        let buffer = &mut buffer[skew..][..room];
        let is_final =
            |read: &std::io::Result<usize>| !read.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted);
        let read = std::iter::repeat_with(|| text.read(buffer)).find(is_final)?;
        let (piece, offset, length) = (self.pieces, self.bytes, *read.as_ref().unwrap_or(&0));
        (self.pieces, self.bytes) = (piece + 1, offset + length as u64);
        if length == 0 {
            self.text = None;
        }
        Some((piece, offset, read.map(|length| &buffer[..length])))
    }
}

impl Turn {
    fn output<'a>(&'a mut self, text: &'a mut Vec<u8>) -> Output<'a> {
        Output { text, writer: Some(&mut *self.output) }
    }
}
