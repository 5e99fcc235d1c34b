/// The newest format that this release reads. A file is written in the lowest that holds it.
pub const FORMAT_VERSION: u32 = 2;
