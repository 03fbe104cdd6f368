//! The operating system, behind one interface. No other module makes a system's own calls.
//!
//! A [`Warden`] starts one program at a time, waits for it, measures it, and kills all that it started. It
//! must do that last even if banrye is killed: on Unix it is a helper process, and on Windows it keeps each
//! program in a Job Object. A [`HostLink`] carries messages to and from a warm host. The rest are the few
//! things about files and crashes that the standard library leaves to each system.
//!
//! Every system offers all the items below. Each `unsafe` block states why it is sound.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub(crate) use self::system::crashes::{ABORT, BAD_ADDRESS, BAD_ARITHMETIC, BAD_INSTRUCTION, crash_name};
pub(super) use self::system::crashes::{is_output_limit, machine_fault, was_too_large_to_load};
pub use self::system::files::is_shared_folder;
pub(crate) use self::system::files::{
    FolderLock, file_number, is_own, may_execute, path_for_tools, patiently, private_folders, touch,
};
pub(super) use self::system::files::{
    FolderWatch, LIMITS_FILE_SIZE, as_on_a_judge, empty_file, make_removable, output_file, read_at,
    was_opened, write_at,
};
pub(crate) use self::system::{HAS_FORKING_HOSTS, with_stack};
pub(super) use self::system::{
    HAS_HOSTS, HostLink, KEPT_VARIABLES, LOCALE, TEMP_VARIABLES, Warden, anonymous_file, cores_for,
    keep_thread_on, outlast_interrupts, reader_of,
};
pub use self::system::{cancel_on_interrupt, containment_gaps};
