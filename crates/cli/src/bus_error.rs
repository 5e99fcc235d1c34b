//! Reading a mapped file past its end raises `SIGBUS`. This turns that into the error of a table changed in use.

use std::sync::{Once, OnceLock};

use retrotable::Solver;

static SOLVER: OnceLock<Solver> = OnceLock::new();
static REPORTED: Once = Once::new();

/// From now on, a table of `solver` that is cut short ends the process with an error that names it.
pub fn explain_for(solver: &Solver) {
    SOLVER.get_or_init(|| solver.clone());
    // SAFETY: the signal is raised by a read of a table's bytes, which is never made inside the allocator or with
    // standard error locked. So the handler may allocate and write. It does not return.
    unsafe { libc::signal(libc::SIGBUS, report as extern "C" fn(libc::c_int) as libc::sighandler_t) };
}

extern "C" fn report(_: libc::c_int) {
    // A second thread that faults waits here for the end.
    REPORTED.call_once(|| {
        match SOLVER.get().map(Solver::check_unchanged) {
            Some(Err(error)) => crate::output::note(format_args!("error: {}", error.worded(crate::advice::in_words))),
            _ => crate::output::note("error: a table's file could not be read; was it cut short, or its disk removed?"),
        }
        // SAFETY: it ends the process without running any more of it.
        unsafe { libc::_exit(1) }
    });
}
