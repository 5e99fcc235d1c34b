//! Lets other threads read ahead, on a guess of where a board starts.

use std::ops::Range;
use std::sync::Arc;

use super::batch::Batch;
use super::bulk::Form;
use super::pairs::Pairing;
use super::records::Opening;
use crate::legend::Legend;

/// How the latest boards were written. Lets other threads read ahead.
#[derive(Clone, Debug)]
pub struct Guess(pub(super) Basis);

#[derive(Clone, Debug)]
pub(super) enum Basis {
    Boards(Learnt),
    /// The boundary is that of a pair.
    Pairs(Learnt, Legend),
    Records(Arc<Opening>),
}

/// The form that boards had last, and where in the text one of them ended.
#[derive(Clone, Debug)]
pub(super) struct Learnt {
    pub form: Arc<Form>,
    pub boundary: u64,
}

/// Boards that were read on a [`Guess`]. They only count if [`Reader::adopt`](super::Reader::adopt) agrees.
#[derive(Debug)]
pub struct Span {
    /// Their place in the piece of text.
    pub bytes: Range<usize>,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    /// Goals count among the boards. Of pairs, the last board may still wait for its goal.
    Boards {
        count: usize,
        form: Arc<Form>,
        waiting: Option<Box<Batch>>,
    },
    Records {
        lines: u64,
    },
}

impl Guess {
    /// Reads what it can of the piece of text that starts `offset` bytes into the whole.
    ///
    /// # Panics
    /// It may, if `batch` is another puzzle's.
    pub fn read(&self, text: &[u8], offset: u64, batch: &mut Batch) -> Span {
        match &self.0 {
            Basis::Boards(learnt) => learnt.read(text, offset, 1, batch),
            Basis::Pairs(learnt, legend) => {
                let mut pairing = Pairing::new(legend);
                let mut span = learnt.read(text, offset, 2, &mut pairing.singles);
                pairing.drain_into(batch);
                if let Content::Boards { waiting, .. } = &mut span.content {
                    *waiting = Some(Box::new(pairing.singles));
                }
                span
            }
            Basis::Records(opening) => {
                let start = memchr::memchr(b'\n', text).map_or(text.len(), |line_end| line_end + 1);
                let (lines, bytes) = opening.read_lines(&text[start..], batch);
                Span { bytes: start..start + bytes, content: Content::Records { lines } }
            }
        }
    }
}

impl Learnt {
    /// Starts a whole number of `group` boards after the boundary.
    fn read(&self, text: &[u8], offset: u64, group: usize, batch: &mut Batch) -> Span {
        let start = self.form.likely_start(text, i128::from(offset) - i128::from(self.boundary), group);
        let taken = self.form.read(&text[start..], batch);
        let content = Content::Boards { count: taken.boards, form: self.form.clone(), waiting: None };
        Span { bytes: start..start + taken.bytes, content }
    }
}
