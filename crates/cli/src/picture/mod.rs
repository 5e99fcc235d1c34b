//! Solutions and histograms, drawn.

mod file;
mod terminal;

pub use file::{check_svg_path, is_overfull, write_svg};
pub use retrotable_render::{Frame, Replay};
pub use terminal::{bars, board_lines, draw_steps};
