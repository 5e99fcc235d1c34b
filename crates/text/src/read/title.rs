//! Tells a title, which is skipped, from a malformed board, which must not be.

use retrotable_model::BLANK;
use unicode_segmentation::UnicodeSegmentation;

use super::lexicon::Lexicon;
use super::spreadsheet;
use crate::labels::{HOLE, is_hole};

/// Whether a line holds a letter, no label and no digit of any script, and has not the shape of a board or a row.
pub(super) fn is_title(lexicon: &Lexicon, line: &str) -> bool {
    let text = lexicon.content(line);
    let words = lexicon.words(text);
    let holds = |label: &str| match lexicon.single {
        true => text.contains(label),
        false => words.contains(&label),
    };
    let is_prose = text.contains(char::is_alphabetic)
        && !text.contains(char::is_numeric)
        && !lexicon.legend.kinds().any(|piece| holds(lexicon.legend.label(piece)))
        && !line.match_indices(HOLE).any(|(at, _)| spreadsheet::error_at(line, at).is_some());
    if !is_prose || is_in_wrong_case(lexicon, &words) || has_shape(lexicon, &words) {
        return false;
    }
    if !lexicon.ids {
        return true;
    }
    let after_id = lexicon.words(lexicon.content(lexicon.split_id(line).1));
    let has_several_cells = after_id.concat().graphemes(true).count() > 1;
    !(has_several_cells && (is_in_wrong_case(lexicon, &after_id) || has_shape(lexicon, &after_id)))
}

fn is_in_wrong_case(lexicon: &Lexicon, words: &[&str]) -> bool {
    let is_cell = |text: &str| lexicon.is_spelling_in_any_case(text) || is_hole(text);
    words.iter().all(|word| is_cell(word) || (lexicon.single && word.graphemes(true).all(is_cell)))
}

/// Whether the words could be a board or a row in some other puzzle's labels.
fn has_shape(lexicon: &Lexicon, words: &[&str]) -> bool {
    let characters: Vec<&str> = words.iter().flat_map(|word| word.graphemes(true)).collect();
    if words.len() > 1 && characters.len() == words.len() {
        return fits(lexicon, words.len()) && !names_columns(words);
    }
    let lengths = words.iter().map(|word| word.graphemes(true).count());
    let are_rows = lengths.eq((0..lexicon.rows()).map(|row| lexicon.row_length(row)));
    if words.len() == 1 || are_rows {
        return are_cells_run_together(lexicon, &characters);
    }
    let is_blank = |word: &&str| lexicon.piece(word) == Some(BLANK);
    let is_label = |word: &&str| !lexicon.single && lexicon.is_spelling_in_any_case(word);
    // The names of columns all differ.
    let repeats = words.len() == lexicon.legend.cells() && tally(words).len() < words.len();
    repeats || (fits(lexicon, words.len()) && (words.iter().any(is_blank) || words.iter().any(is_label)))
}

/// Whether that many cells are a row, or a board give or take one.
fn fits(lexicon: &Lexicon, cells: usize) -> bool {
    cells.abs_diff(lexicon.legend.cells()) <= 1 || lexicon.has_row_of(cells)
}

/// As in `a,b,c` and `x y z`.
fn names_columns(words: &[&str]) -> bool {
    let letters: Vec<char> = words.concat().chars().collect();
    let follows = |pair: &[char]| u32::from(pair[1]) == u32::from(pair[0]) + 1;
    letters.iter().all(|letter| letter.is_alphabetic()) && letters.windows(2).all(follows)
}

/// `ABCD_EFGH` is a board of nine cells, but `board_str` and `algorithm` are words that happen to be as long.
fn are_cells_run_together(lexicon: &Lexicon, characters: &[&str]) -> bool {
    let mut wanted = lexicon.legend.counts().to_vec();
    wanted.retain(|&count| count > 0);
    wanted.sort_unstable();
    let found = tally(characters);
    let has_blank = characters.iter().any(|character| lexicon.piece(character) == Some(BLANK));
    let is_lower_case = characters.iter().any(|character| character.contains(char::is_lowercase));
    let is_letters = characters.iter().all(|character| character.contains(char::is_alphabetic));
    if found == wanted {
        let may_be_word = is_lower_case && is_letters && lexicon.legend.is_distinct();
        return has_blank || !may_be_word;
    }
    // Few words have so few different letters.
    let repeats_like_pieces = found.len() <= wanted.len() && !lexicon.legend.is_distinct();
    let has_few_kinds = found.len() <= wanted.len() + 1;
    fits(lexicon, characters.len()) && has_blank && has_few_kinds && (!is_lower_case || repeats_like_pieces)
}

/// How often each different item occurs, the rarest first.
fn tally(items: &[&str]) -> Vec<usize> {
    let mut items = items.to_vec();
    items.sort_unstable();
    let mut counts: Vec<usize> = items.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    counts.sort_unstable();
    counts
}
