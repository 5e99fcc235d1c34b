/// Where a table is written.
pub trait Sink: std::io::Write + std::io::Seek + Send {}

impl<T: std::io::Write + std::io::Seek + Send> Sink for T {}
