//! Rows that show only in a change of separator, as in `1 2; 3 0; 5 4` and `1,2 3,0 5,4`.

use super::characters::is_quote;
use super::line::Word;

/// Tabs count as spaces, because the bulk path cannot tell the two apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Separator {
    Space,
    Quote,
    Comma,
    Semicolon,
}

fn strongest(gap: &str) -> Separator {
    let separator = |c| match c {
        ';' => Separator::Semicolon,
        ',' => Separator::Comma,
        _ if is_quote(c) => Separator::Quote,
        _ => Separator::Space,
    };
    gap.chars().map(separator).max().unwrap_or(Separator::Space)
}

/// The words that start a row, other than the first, in a line with a word for each cell.
///
/// Of two separators, the rarer ends rows if it is a semicolon or comes at even steps. Any other mix is just untidy.
pub(super) fn row_starts(text: &str, words: &[Word]) -> Vec<usize> {
    let before = |word: usize| strongest(&text[words[word - 1].bytes.end..words[word].bytes.start]);
    let later = 1..words.len();
    if later.clone().all(|word| before(word) == before(1)) {
        return Vec::new();
    }
    let (like_first, others): (Vec<usize>, Vec<usize>) = later.partition(|&word| before(word) == before(1));
    if others.iter().any(|&word| before(word) != before(others[0])) {
        return Vec::new();
    }
    let is_semicolon = |starts: &[usize]| before(starts[0]) == Separator::Semicolon;
    let first_is_rarer = like_first.len() < others.len() + usize::from(is_semicolon(&like_first));
    let rarer = if first_is_rarer { like_first } else { others };
    let step = rarer[0];
    let is_even = words.len().is_multiple_of(step) && rarer.iter().copied().eq((step..words.len()).step_by(step));
    if is_even || is_semicolon(&rarer) { rarer } else { Vec::new() }
}
