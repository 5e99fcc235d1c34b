//! Gives a changed table file the right checksums. It follows `docs/table-format.md`, not the product's code.

use twox_hash::XxHash3_64;

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn number(&mut self, bytes: usize) -> Option<u64> {
        Some(self.0.split_off(..bytes)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn skip_list(&mut self, mut item: impl FnMut(&mut Self) -> Option<u64>) -> Option<u64> {
        (0..self.number(8)?).try_fold(0, |_, _| item(self))
    }

    fn skip_numbers(&mut self, bytes: usize) -> Option<u64> {
        self.skip_list(|fields| fields.number(bytes))
    }

    fn skip_byte_lists(&mut self) -> Option<u64> {
        self.skip_list(|list| list.skip_numbers(1))
    }

    /// A list of lists of options of a byte.
    fn skip_rows(&mut self) -> Option<u64> {
        self.skip_list(|row| row.skip_list(|cell| cell.skip_option(1)))
    }

    fn skip_option(&mut self, bytes: usize) -> Option<u64> {
        if self.number(1)? == 1 { self.number(bytes) } else { Some(0) }
    }
}

/// The rules of format 2.
fn skip_rules(fields: &mut Fields) -> Option<u64> {
    if fields.number(4)? == 0 {
        return fields.skip_numbers(2);
    }
    let _goals = fields.skip_rows()?;
    match fields.number(4)? {
        0 => {
            let _gaits = fields.skip_list(Fields::skip_byte_lists)?;
            fields.skip_numbers(1)
        }
        1 => fields.skip_byte_lists(),
        2 => fields.skip_numbers(2),
        _ => {
            let _names = fields.skip_byte_lists()?;
            fields.skip_byte_lists()
        }
    }
}

/// How many integers each array has, and of how many bits.
fn arrays(version: u64, mut fields: Fields) -> Option<Vec<(u64, u64)>> {
    let _name = fields.skip_numbers(1)?;
    let _labels = fields.skip_byte_lists()?;
    let _grid = fields.skip_rows()?;
    let _edges_or_rules = if version == 1 { fields.skip_numbers(2)? } else { skip_rules(&mut fields)? };
    let _depth_and_scheme = (fields.skip_option(2)?, fields.number(4)?);
    let _histogram = fields.skip_numbers(8)?;
    let (entries, code_bits, layout) = (fields.number(8)?, fields.number(1)?, fields.number(4)?);
    // Any layout but the sorted one has one array.
    if layout != 0 {
        return Some(vec![(entries, code_bits)]);
    }
    let _symmetries = fields.skip_byte_lists()?;
    let (buckets, entry_bits) = (1u64.checked_shl(fields.number(1)? as u32)?, fields.number(1)?);
    Some(vec![(buckets + 1, if entries >> 32 == 0 { 32 } else { 48 }), (entries, entry_bits)])
}

/// `None` if the file is too short for what its header says.
pub fn reseal(file: &mut [u8]) -> Option<()> {
    let mut start = 16 + Fields(file.get(12..)?).number(4)? as usize;
    let seed = XxHash3_64::oneshot(file.get(..start)?);
    let version = Fields(&file[8..]).number(4)?;
    let arrays = arrays(version, Fields(&file[16..start]));
    file.get_mut(start..start + 8)?.copy_from_slice(&seed.to_le_bytes());
    start += 8;
    for (count, bits) in arrays? {
        let bytes = usize::try_from(count.checked_mul(bits)?.div_ceil(8) + 64).ok()?;
        let (array, rest) = file.get_mut(start..)?.split_at_mut_checked(bytes)?;
        for (index, block) in array.chunks(4096).enumerate() {
            let place = XxHash3_64::oneshot_with_seed(seed, &((start + 4096 * index) as u64).to_le_bytes());
            rest.get_mut(8 * index..8 * index + 8)?
                .copy_from_slice(&(XxHash3_64::oneshot(block) ^ place).to_le_bytes());
        }
        start += bytes + 8 * bytes.div_ceil(4096);
    }
    Some(())
}
