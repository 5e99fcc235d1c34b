//! Files and folders.

pub use std::fs::{File, TryLockError, create_dir_all, read_dir, read_to_string, remove_dir, remove_file};

std::cfg_select! {
    feature = "files" => {
        mod folders;
        mod lock;
        mod mapped;
        mod output;

        pub use self::folders::{TemporaryFolder, user_cache_folder};
        pub use self::lock::Lock;
        pub(crate) use self::mapped::{Pages, fresh_pages};
        pub use self::mapped::{Watch, map};
        pub use self::output::OutputFile;
    }
    _ => {
        mod absent;

        pub use self::absent::*;
    }
}
