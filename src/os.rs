//! Everything that differs between operating systems.

use std::fs::File;
use std::io;
use std::path::Path;

/// On Unix this lets a restarted server take its port back at once. On Windows it would let a
/// second server take a port that is in use.
pub const REUSE_ADDRESS: bool = cfg!(unix);

/// Whether AirPlay Receiver may be holding port 7000.
pub const HAS_AIRPLAY: bool = cfg!(target_os = "macos");

/// Whether every terminal shows colour. Windows' older console shows the codes instead.
pub const HAS_COLOR: bool = cfg!(unix);

pub use platform::{is_private, stop_signal};

/// Creates a file that only its owner can read.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    platform::private_options().write(true).create_new(true).open(path)
}

/// Raises the limit on open files to `wanted` if the system allows, and tells how many there are.
pub fn allow_open_files(wanted: usize) -> io::Result<usize> {
    let files = rlimit::increase_nofile_limit(wanted as u64)?.min(wanted as u64) as usize;
    platform::grow_file_table(files);
    Ok(files)
}

#[cfg(unix)]
mod platform {
    use std::fs::{Metadata, OpenOptions};
    use std::io;
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};

    use tokio::signal::unix::{SignalKind, signal};

    /// Starts listening for SIGINT and SIGTERM at once. The future ends when one comes.
    pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
        let (mut interrupt, mut terminate) =
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }

    /// Once a process has threads, Linux stalls it for milliseconds whenever its table of files
    /// doubles. Opening the last file first has the table grow now, before a hall connects.
    pub fn grow_file_table(files: usize) {
        // If this fails, the table grows later as usual.
        let _ = rustix::io::fcntl_dupfd_cloexec(io::stderr(), files as i32 - 1);
    }

    pub fn private_options() -> OpenOptions {
        OpenOptions::new().mode(0o600).clone()
    }

    /// Whether only the file's owner can read it.
    pub fn is_private(metadata: &Metadata) -> bool {
        metadata.permissions().mode() & 0o077 == 0
    }
}

#[cfg(windows)]
mod platform {
    use std::fs::{Metadata, OpenOptions};
    use std::io;

    use tokio::signal::windows::{ctrl_c, ctrl_close};

    /// Starts listening for Ctrl-C and the window's closing at once. The future ends on either.
    pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
        let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = close.recv() => {}
            }
        })
    }

    pub fn grow_file_table(_: usize) {}

    /// A new file takes its folder's permissions, which under a user's profile are private.
    pub fn private_options() -> OpenOptions {
        OpenOptions::new()
    }

    pub fn is_private(_: &Metadata) -> bool {
        true
    }
}
