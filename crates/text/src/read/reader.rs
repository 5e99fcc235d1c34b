use std::sync::Arc;

use super::error::{BoardError, Cause};
use super::form::Form;
use super::lexicon::Lexicon;
use super::preamble::{Above, Stage};
use super::{Batch, ReadOptions};
use crate::Puzzle;

/// The longest line, in bytes.
pub(super) const MAX_LINE: usize = 1 << 16;

/// Reads boards from UTF-8 text that arrives in pieces of any size.
///
/// The boards and the error do not depend on where the text is cut. After an error, the batch holds every board
/// before it, and the reader must not be used again.
#[derive(Debug)]
pub struct Reader {
    lexicon: Lexicon,
    stage: Stage,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    /// The last line ended in a carriage return, so a line feed would belong to it.
    after_return: bool,
    lines: u64,
    bytes: u64,
    guess: Option<Guess>,
    /// Boards to let pass before learning another form. It grows while forms do not pay.
    patience: u32,
    waited: u32,
}

/// The form that boards had last, and where in the text one of them ended. Lets other threads read ahead.
#[derive(Clone, Debug)]
pub struct Guess {
    form: Arc<Form>,
    boundary: u64,
}

/// Boards that were read on a [`Guess`]. They only count if [`Reader::adopt`] agrees.
#[derive(Debug)]
pub struct Span {
    /// Their place in the piece of text.
    pub bytes: std::ops::Range<usize>,
    boards: usize,
    form: Arc<Form>,
}

impl Guess {
    /// Reads what it can of the piece of text that starts `offset` bytes into the whole.
    pub fn read(&self, text: &[u8], offset: u64, batch: &mut Batch) -> Span {
        let start = self.form.likely_start(text, i128::from(offset) - i128::from(self.boundary));
        let (count, bytes) = self.form.read(&text[start..], batch);
        Span { bytes: start..start + bytes, boards: count, form: self.form.clone() }
    }
}

impl Reader {
    /// A reader at the start of a text. Fails if the options do not suit the puzzle.
    pub fn new(puzzle: &Puzzle, options: &ReadOptions) -> Result<Self, Cause> {
        Ok(Self {
            lexicon: Lexicon::new(puzzle, options)?,
            stage: Stage::Start(Above::default()),
            partial: Vec::new(),
            after_return: false,
            lines: 0,
            bytes: 0,
            guess: None,
            patience: 0,
            waited: 0,
        })
    }

    /// Reads the next piece of text, and adds the boards that it completes to `out`.
    ///
    /// # Panics
    /// If `out` is another puzzle's batch.
    pub fn feed(&mut self, text: &[u8], out: &mut Batch) -> Result<(), BoardError> {
        assert!(out.boards.belong_to(&self.lexicon.puzzle), "a batch holds boards of one puzzle");
        let (origin, mut at) = (self.bytes, 0);
        // Where the last board ended, if that was in this piece.
        let mut boundary = None;
        while at < text.len() {
            if std::mem::take(&mut self.after_return) && text[at] == b'\n' {
                at += 1;
                continue;
            }
            let Some(length) = memchr::memchr2(b'\n', b'\r', &text[at..]) else {
                self.hold(&text[at..])?;
                break;
            };
            let before = out.boards.len();
            self.line(&text[at..at + length], out)?;
            at += length + 1 + usize::from(text[at + length..].starts_with(b"\r\n"));
            self.after_return = text[at - 1] == b'\r';
            if out.boards.len() > before && self.is_between_boards() {
                let record = boundary.map(|start| &text[start..at]);
                at += self.bulk(record, &text[at..], origin + at as u64, out);
                boundary = Some(at);
            }
        }
        self.bytes = origin + text.len() as u64;
        Ok(())
    }

    /// Ends the text: reads a last line that has no line end, and checks that nothing is missing.
    pub fn finish(&mut self, out: &mut Batch) -> Result<(), BoardError> {
        if !self.partial.is_empty() {
            self.line(&[], out)?;
        }
        self.stage.finish(&self.lexicon, out)
    }

    #[doc(hidden)]
    pub fn guess(&self) -> Option<Guess> {
        self.guess.clone()
    }

    /// Counts a span as read, if the text before it, all of which has been fed, ends with a board.
    #[doc(hidden)]
    pub fn adopt(&mut self, span: &Span) -> bool {
        let fits = span.boards > 0 && self.is_between_boards() && (!self.after_return || span.form.follows(b'\r'));
        if fits {
            self.bytes += span.bytes.len() as u64;
            self.skip(&span.form, span.boards);
            self.guess = Some(Guess { form: span.form.clone(), boundary: self.bytes });
        }
        fits
    }

    fn is_between_boards(&self) -> bool {
        self.partial.is_empty() && matches!(&self.stage, Stage::Boards(assembler) if assembler.is_between_boards())
    }

    fn hold(&mut self, text: &[u8]) -> Result<(), BoardError> {
        if self.partial.len() + text.len() > MAX_LINE {
            return Err(Cause::LongLine { limit: MAX_LINE }.at(self.lines + 1));
        }
        self.partial.extend_from_slice(text);
        Ok(())
    }

    fn line(&mut self, end: &[u8], out: &mut Batch) -> Result<(), BoardError> {
        self.hold(end)?;
        self.lines += 1;
        // The strict check is several times faster.
        let text = str::from_utf8(&self.partial).map_or_else(|_| String::from_utf8_lossy(&self.partial), Into::into);
        let read = self.stage.line(&self.lexicon, self.lines, &text, out);
        self.partial.clear();
        read
    }

    /// Takes boards in bulk from `text`, which follows a board, and returns how many bytes they were.
    /// `record` is that board's own text.
    fn bulk(&mut self, record: Option<&[u8]>, text: &[u8], offset: u64, out: &mut Batch) -> usize {
        const WORTHWHILE: usize = 8;
        const MAX_PATIENCE: u32 = 1024;
        let mut form = self.guess.take().map(|guess| guess.form);
        let mut read = |form: &Option<Arc<Form>>| form.as_ref().map_or((0, 0), |form| form.read(text, out));
        let (mut count, mut bytes) = read(&form);
        if let Some(record) = record.filter(|record| count == 0 && text.len() >= WORTHWHILE * record.len()) {
            self.waited += 1;
            if self.waited > self.patience {
                form = Form::learn(&self.lexicon, record).map(Arc::new).or(form);
                (count, bytes) = read(&form);
                self.waited = 0;
                self.patience = if count >= WORTHWHILE { 0 } else { MAX_PATIENCE.min(2 * self.patience + 1) };
            }
        }
        if let Some(form) = form.as_ref().filter(|_| count > 0) {
            self.skip(form, count);
        }
        self.guess = form.map(|form| Guess { form, boundary: offset + bytes as u64 });
        bytes
    }

    fn skip(&mut self, form: &Form, boards: usize) {
        if let Stage::Boards(assembler) = &mut self.stage {
            assembler.boards += boards as u64;
        }
        self.lines += (boards * form.lines()) as u64;
        self.after_return = form.last_byte() == b'\r';
    }
}
