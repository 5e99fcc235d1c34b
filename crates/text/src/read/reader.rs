use std::sync::Arc;

use super::batch::Batch;
use super::bulk::{Form, Taken};
use super::error::{BoardError, Cause};
use super::guess::{Basis, Content, Guess, Learnt, Span};
use super::lexicon::Lexicon;
use super::line::MAX_LINE;
use super::options::ReadOptions;
use super::pairs::Pairing;
use super::preamble::{Above, Stage};
use super::records::Records;
use crate::legend::Legend;

/// The boards that a form must read to pay for its learning.
const WORTHWHILE: usize = 8;

/// Reads boards from UTF-8 text that arrives in pieces of any size.
///
/// The boards and the error do not depend on where the text is cut. After an error, the batch holds every board
/// before it, and the reader must not be used again.
#[derive(Debug)]
pub struct Reader {
    lexicon: Lexicon,
    options: ReadOptions,
    stage: Stage,
    /// Takes over from the stage, if the text starts like records.
    records: Option<Box<Records>>,
    pairing: Option<Box<Pairing>>,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    /// The last line ended in a carriage return, so a line feed would belong to it.
    after_return: bool,
    lines: u64,
    bytes: u64,
    learnt: Option<Learnt>,
    patience: Patience,
}

/// How many boards to let pass before learning another form. It grows while forms do not pay.
#[derive(Debug, Default)]
struct Patience {
    limit: u32,
    waited: u32,
}

impl Patience {
    const MAX: u32 = 1024;

    /// Lets one more board pass, and returns whether that was enough.
    fn runs_out(&mut self) -> bool {
        self.waited += 1;
        self.waited > self.limit
    }

    /// Starts again, after a new form has read this many boards.
    fn renew(&mut self, boards: usize) {
        self.waited = 0;
        self.limit = if boards >= WORTHWHILE { 0 } else { Self::MAX.min(2 * self.limit + 1) };
    }
}

impl Reader {
    /// A reader at the start of a text. Fails if the options do not suit the puzzle.
    pub fn new(legend: &Legend, options: &ReadOptions) -> Result<Self, Cause> {
        Ok(Self::with_lexicon(Lexicon::new(legend, options)?, options))
    }

    pub(crate) fn with_lexicon(lexicon: Lexicon, options: &ReadOptions) -> Self {
        Self {
            pairing: options.pairs.then(|| Box::new(Pairing::new(&lexicon.legend))),
            lexicon,
            options: options.clone(),
            records: None,
            stage: Stage::Start(Above::default()),
            partial: Vec::new(),
            after_return: false,
            lines: 0,
            bytes: 0,
            learnt: None,
            patience: Patience::default(),
        }
    }

    /// Reads the next piece of text, and adds the boards that it completes to `out`.
    ///
    /// # Panics
    /// If `out` is another puzzle's batch.
    pub fn feed(&mut self, text: &[u8], out: &mut Batch) -> Result<(), BoardError> {
        self.paired(out, |reader, out| reader.feed_lines(text, out))
    }

    /// Takes a step of reading, and pairs its boards if they are pairs.
    fn paired(
        &mut self,
        out: &mut Batch,
        step: impl FnOnce(&mut Self, &mut Batch) -> Result<(), BoardError>,
    ) -> Result<(), BoardError> {
        assert!(out.boards.belong_to(&self.lexicon.legend), "a batch holds boards of one puzzle");
        let Some(mut pairing) = self.pairing.take() else { return step(self, out) };
        let read = step(self, &mut pairing.singles);
        pairing.drain_into(out);
        self.pairing = Some(pairing);
        read
    }

    fn feed_lines(&mut self, text: &[u8], out: &mut Batch) -> Result<(), BoardError> {
        let origin = self.bytes;
        let mut at = 0;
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
            let line_end = if text[at + length..].starts_with(b"\r\n") { 2 } else { 1 };
            at += length + line_end;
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
    ///
    /// # Panics
    /// If `out` is another puzzle's batch.
    pub fn finish(&mut self, out: &mut Batch) -> Result<(), BoardError> {
        self.paired(out, Self::finish_lines)?;
        match &self.pairing {
            Some(pairing) if !pairing.singles.boards.is_empty() => Err(Cause::GoalMissing.at(self.lines)),
            _ => Ok(()),
        }
    }

    fn finish_lines(&mut self, out: &mut Batch) -> Result<(), BoardError> {
        if !self.partial.is_empty() {
            self.line(&[], out)?;
        }
        match &self.records {
            Some(records) => records.finish().map_err(|cause| cause.at(self.lines)),
            None => self.stage.finish(&self.lexicon, out),
        }
    }

    /// The layout of the latest boards, if it was learnt. With it, other threads can read ahead.
    pub fn guess(&self) -> Option<Guess> {
        let basis = match (&self.records, &self.pairing) {
            (Some(records), None) => Basis::Records(records.opening()?),
            (Some(_), Some(_)) => return None,
            (None, None) => Basis::Boards(self.learnt.clone()?),
            (None, Some(pairing)) => {
                let mut learnt = self.learnt.clone()?;
                learnt.boundary += (pairing.singles.boards.len() * learnt.form.bytes()) as u64;
                Basis::Pairs(learnt, self.lexicon.legend.clone())
            }
        };
        Some(Guess(basis))
    }

    /// Counts a span as read, if the text before it, all of which has been fed, ends with a board.
    pub fn adopt(&mut self, span: &Span) -> bool {
        if span.bytes.is_empty() || !self.is_followed_by(&span.content) {
            return false;
        }
        self.bytes += span.bytes.len() as u64;
        match &span.content {
            Content::Records { lines } => self.lines += lines,
            Content::Boards { count, form, waiting } => {
                self.skip(form, *count);
                self.learnt = Some(Learnt { form: form.clone(), boundary: self.bytes });
                if let Some((pairing, waiting)) = self.pairing.as_mut().zip(waiting.as_deref()) {
                    pairing.singles.clone_from(waiting);
                }
            }
        }
        true
    }

    fn is_followed_by(&self, content: &Content) -> bool {
        match content {
            Content::Records { .. } => {
                let is_between_records = self.records.as_ref().is_some_and(|records| records.finish().is_ok());
                is_between_records && self.partial.is_empty() && !self.after_return
            }
            Content::Boards { form, .. } => {
                let is_between_pairs = self.pairing.as_ref().is_none_or(|pairing| pairing.singles.boards.is_empty());
                self.is_between_boards() && is_between_pairs && (!self.after_return || form.follows(b'\r'))
            }
        }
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
        let mut is_header = false;
        if self.records.is_none() && matches!(self.stage, Stage::Start(_)) {
            self.records = Records::starting_with(&self.lexicon.legend, &self.options, &text).map(Box::new);
            is_header = self.records.as_ref().is_some_and(|records| records.has_header());
        }
        let read = match &mut self.records {
            Some(_) if is_header => Ok(()),
            Some(records) => records.line(self.lines, &text, out),
            None => self.stage.line(&self.lexicon, self.lines, &self.lexicon.with_blanks_spelled(&text), out),
        };
        self.partial.clear();
        read
    }

    /// Takes boards in bulk from `text`, which follows a board, and returns how many bytes they were.
    /// `record` is that board's own text.
    fn bulk(&mut self, record: Option<&[u8]>, text: &[u8], offset: u64, out: &mut Batch) -> usize {
        let mut form = self.learnt.take().map(|learnt| learnt.form);
        let mut taken = Taken::default();
        if let Some(form) = &form {
            taken = form.read(text, out);
        }
        if taken.boards == 0
            && let Some(record) = record
            && text.len() >= WORTHWHILE * record.len()
            && self.patience.runs_out()
        {
            if let Some(learnt) = Form::learn(&self.lexicon, record) {
                taken = learnt.read(text, out);
                form = Some(Arc::new(learnt));
            }
            self.patience.renew(taken.boards);
        }
        if let Some(form) = form {
            if taken.boards > 0 {
                self.skip(&form, taken.boards);
            }
            self.learnt = Some(Learnt { form, boundary: offset + taken.bytes as u64 });
        }
        taken.bytes
    }

    /// Counts boards that were read in bulk.
    fn skip(&mut self, form: &Form, boards: usize) {
        if let Stage::Boards(assembler) = &mut self.stage {
            assembler.joiner.boards += boards as u64;
        }
        self.lines += (boards * form.lines()) as u64;
        self.after_return = form.last_byte() == b'\r';
    }
}
