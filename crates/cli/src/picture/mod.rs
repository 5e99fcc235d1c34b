//! Solutions and histograms, drawn.

mod replay;
mod svg;
mod terminal;

pub use replay::{Frame, Replay};
pub use svg::{check_svg_path, is_overfull, write_svg};
pub use terminal::{bars, board_lines, draw_steps};
