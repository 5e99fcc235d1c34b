//! TOML values whose errors give their line and key.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{DefinitionError, Result};

pub(super) fn line_of(text: &str, span: Range<usize>) -> usize {
    text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1
}

/// A value, or an item of one, that knows where it stands.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub text: &'a str,
    pub key: &'a str,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub fn error(self, cause: impl ToString) -> DefinitionError {
        let line = Some(line_of(self.text, self.value.span()));
        DefinitionError { line, key: Some(self.key.into()), cause: cause.to_string() }
    }

    pub fn string(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.error("must be text in quotes"))
    }

    pub fn integer(self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn switch(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.error("must be true or false"))
    }

    /// The entries of a table, in the order in which they are written.
    pub fn fields(self) -> Option<Vec<Self>> {
        Some(Self::all_of(self.text, self.value.get_ref().as_table()?))
    }

    pub fn all_of(text: &'a str, table: &'a DeTable<'a>) -> Vec<Self> {
        let mut entries: Vec<Self> =
            table.iter().map(|(key, value)| Self { text, key: key.get_ref(), value }).collect();
        entries.sort_by_key(|entry| entry.value.span().start);
        entries
    }

    pub fn items(self) -> Option<impl Iterator<Item = Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(move |value| Self { value, ..self }))
    }

    /// A list of pairs of integers, each with its own entry.
    pub fn pairs(self, expected: &str) -> Result<Vec<(Self, [i64; 2])>> {
        let wrong = |entry: Self| entry.error(format!("must be {expected}"));
        let mut pairs = Vec::new();
        for item in self.items().ok_or_else(|| wrong(self))? {
            let pair = item.integers().and_then(|integers| integers.try_into().ok()).ok_or_else(|| wrong(item))?;
            pairs.push((item, pair));
        }
        Ok(pairs)
    }

    pub fn integers(self) -> Option<Vec<i64>> {
        self.items()?.map(Self::integer).collect()
    }
}
