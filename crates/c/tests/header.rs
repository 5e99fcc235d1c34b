//! Makes the header with cbindgen. Where the one in `include` differs, it is replaced and the test fails.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// In the order of the header.
const SOURCES: [&str; 5] =
    ["../binding/src/numbers.rs", "src/status.rs", "src/opening.rs", "src/rules.rs", "src/answers.rs"];

/// The types of `src/memory.rs` as the pointers that they are, where cbindgen would give each a name.
const POINTERS: [(&str, &str); 3] =
    [(r": In<(\w+)>", ": *const $1"), (r": Out<([\w<>]+)>", ": *mut $1"), (r": Text,", ": *const c_char,")];

#[test]
fn the_header_is_up_to_date() {
    let mut builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_file("cbindgen.toml").unwrap());
    for source in SOURCES.map(Path::new) {
        let mut text = fs::read_to_string(source).unwrap();
        for (wrapper, pointer) in POINTERS {
            text = Regex::new(wrapper).unwrap().replace_all(&text, pointer).into();
        }
        let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.file_name().unwrap());
        fs::write(&copy, text).unwrap();
        builder = builder.with_src(copy);
    }
    let has_changed = builder.generate().unwrap().write_to_file("include/retrotable.h");
    assert!(!has_changed, "include/retrotable.h was stale, and has been written anew");
}
