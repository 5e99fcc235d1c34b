//! The lines of `solve --quick`. A solution that may not be shortest never passes for one that is.

use retrotable::{Distance, Quick};

use crate::output::note;
use crate::record::{Format, Record};

pub const COLUMNS: &str = "status,distance,length,bound,moves";

/// Writes what CSV and JSON say before the moves, or tells a person.
pub fn write_standing(quick: &Quick, format: Format, record: &mut Record) {
    let length = quick.moves().map(<[_]>::len);
    if format == Format::Plain {
        match quick {
            Quick::Found { moves, bound } => {
                note(format_args!(
                    "This solution has {} moves, and may not be the shortest, which has at least {bound}.",
                    moves.len()
                ));
            }
            Quick::NotFound { bound } => record.text("status", &format!("not found: at least {bound} moves")),
            Quick::Shortest(_) | Quick::Unsolvable => {}
        }
        return;
    }
    let distance = match quick {
        Quick::Shortest(moves) => Some(Distance::Moves(moves.len() as u16)),
        Quick::Unsolvable => Some(Distance::Unsolvable),
        Quick::Found { .. } | Quick::NotFound { .. } => None,
    };
    match (format, distance) {
        (Format::Jsonl, Some(distance)) => record.distance(distance),
        (Format::Jsonl, None) => record.text("status", quick.status()),
        _ => {
            record.text("status", quick.status());
            record.number("distance", distance.map(Distance::or_minus_one));
        }
    }
    record.number("length", length);
    record.number("bound", quick.bound());
}
