//! Boxes drawn around cells, in ASCII or with Unicode's box drawing. A character that a label uses draws nothing.

use std::ops::Range;

use super::rules::Rules;

fn is_upright(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

fn is_level(c: char) -> bool {
    matches!(c, '-' | '=' | '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍')
}

/// The colon is Markdown's, as in `|:--|`.
fn is_stroke(c: char) -> bool {
    matches!(c, '+' | '-' | '=' | '|' | ':' | '\u{2500}'..='\u{257f}')
}

fn is_margin(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// Whether a character stands between cells.
pub(super) fn is_bar(rules: &Rules, c: char) -> bool {
    is_upright(c) && !rules.is_in_label(c)
}

/// Whether a line is one that stands above or below a row, as `+---+---+` does.
pub(super) fn is_border(rules: &Rules, line: &str) -> bool {
    if !line.starts_with(|c| is_margin(c) || is_stroke(c)) {
        return false;
    }
    let text = &line[..rules.comment_start(line)];
    let is_no_cell = |c| is_stroke(c) && !is_upright(c) && !rules.is_in_label(c);
    text.chars().all(|c| is_margin(c) || is_stroke(c)) && text.contains(is_level) && text.contains(is_no_cell)
}

/// The bytes between each bar and the next, if the line starts and ends with one.
pub(super) fn fields(rules: &Rules, line: &str) -> Option<Vec<Range<usize>>> {
    let is_bar = |c| is_bar(rules, c);
    if !line.trim_start_matches(is_margin).starts_with(is_bar) {
        return None;
    }
    let text = line[..rules.comment_start(line)].trim_end();
    let bars: Vec<Range<usize>> = text.match_indices(is_bar).map(|(at, bar)| at..at + bar.len()).collect();
    let fields = bars.windows(2).map(|pair| pair[0].end..pair[1].start);
    (bars.len() > 1 && text.ends_with(is_bar)).then(|| fields.collect())
}
