//! What each character means, unless a label uses it.

use crate::labels::HOLE;

pub(super) const FIELD_ENDS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Class {
    Text,
    Separator,
    /// A separator that also ends a row.
    RowMark,
    Comment,
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

pub(super) fn class_of(c: char) -> Class {
    match c {
        '/' | '[' | ']' | '(' | ')' | '{' | '}' => Class::RowMark,
        HOLE => Class::Comment,
        // The last three are invisible: the DOS end-of-file mark, a zero-width space and a byte-order mark.
        ',' | ';' | '\u{1a}' | '\u{200b}' | '\u{feff}' => Class::Separator,
        _ if c.is_whitespace() || is_quote(c) => Class::Separator,
        _ => Class::Text,
    }
}
