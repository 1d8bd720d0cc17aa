//! Everything that differs between operating systems.

use std::fs::{File, Metadata};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

/// On Unix this lets a restarted server take its port back at once. On Windows it would let a
/// second server take a port that is in use.
pub const REUSE_ADDRESS: bool = cfg!(unix);

/// Whether AirPlay Receiver may be holding port 7000.
pub const HAS_AIRPLAY: bool = cfg!(target_os = "macos");

/// Whether every terminal shows colour. Windows' older console shows the codes instead.
pub const HAS_COLOR: bool = cfg!(unix);

/// Whether a terminal takes UTF-8 alone. On Windows Rust converts it to UTF-16, whatever the
/// console's code page, and refuses any other bytes.
pub const CONSOLE_IS_UTF8: bool = cfg!(windows);

/// Whether a double click runs the program in a window that closes when it exits.
pub const WINDOW_CLOSES_AT_EXIT: bool = cfg!(windows);

/// This lets a whole hall connect at once, where tokio would allow 128. The system may lower it.
/// Windows lowers it to about 200 unless it is negative, which is how `SOMAXCONN_HINT` writes it.
pub const LISTEN_BACKLOG: i32 = if cfg!(windows) { -65_535 } else { 65_535 };

/// The name of SQLite's file layer (VFS) that ignores locks.
pub const SQLITE_WITHOUT_LOCKS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };

pub use platform::{enter_pressed, stop_signal, survive_file_size_limit};

/// Whether a browser's window could be shown. Over SSH, or on a server, it cannot.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) {
        !is_set("SSH_CONNECTION")
    } else {
        is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
    }
}

/// Has the kernel end a connection whose data stays unacknowledged for `time`, and queue only
/// `unsent` bytes for a client that does not read, however large the send buffer. Only Linux has
/// both options. Other systems give up on a connection after their own number of retries.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn limit_waiting_data(socket: &socket2::Socket, time: Duration, unsent: u32) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        socket.set_tcp_user_timeout(Some(time))?;
        socket.set_tcp_notsent_lowat(unsent)?;
    }
    Ok(())
}

/// Has a peer's writes block after kilobytes, not megabytes, once this socket is not read. Linux
/// sizes the peer's send buffer by our window and our segment size (TCP_MAXSEG).
pub fn keep_buffers_small(socket: &tokio::net::TcpSocket) {
    let _ = socket.set_recv_buffer_size(16 * 1024);
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(socket).set_tcp_mss(536);
}

/// Turns delayed ACKs off until the next write. With Nagle's algorithm, they cost 40 ms whenever a
/// peer answers in two writes.
pub fn acknowledge_at_once(_stream: &tokio::net::TcpStream) {
    #[cfg(target_os = "linux")]
    let _ = _stream.set_quickack(true);
}

/// Of two routes to one place, the system takes the one with the lower metric.
pub fn route_metric(route: &route_manager::Route) -> u32 {
    std::cfg_select! {
        any(target_os = "linux", windows) => route.metric().unwrap_or(0),
        target_os = "macos" => route.if_scope().into(),
        _ => 0,
    }
}

/// Creates a file that only its owner can read. On Windows it takes its folder's permissions, which
/// under a user's profile are private.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create_new(true).open(path)
}

/// Whether only the file's owner can read it.
pub fn is_private(_metadata: &Metadata) -> bool {
    std::cfg_select! {
        unix => _metadata.permissions().mode() & 0o077 == 0,
        _ => true,
    }
}

/// Raises the limit on open files to `wanted` if the system allows, and tells how many may be open.
pub fn allow_open_files(wanted: usize) -> io::Result<usize> {
    let limit = rlimit::increase_nofile_limit(wanted as u64)?;
    let files = limit.min(wanted as u64) as usize;
    // Once a process has threads, Linux stalls it for milliseconds whenever its table of files
    // doubles. Opening the last file first has the table grow now, before a hall connects.
    #[cfg(unix)]
    let _ = rustix::io::fcntl_dupfd_cloexec(io::stderr(), files as i32 - 1);
    Ok(files)
}

#[cfg(unix)]
mod platform {
    use std::future::poll_fn;
    use std::io;
    use std::process::Command;
    use std::task::Poll;
    use std::time::Duration;

    use rustix::io::ioctl_fionread;
    use rustix::process::{Signal, getpgrp};
    use rustix::termios::{QueueSelector, tcflush, tcgetpgrp};
    use tokio::signal::unix::{SignalKind, signal};
    use tokio::time::sleep;

    /// Waits for a line on the terminal. A background job that reads it is stopped (SIGTTIN), so
    /// this only looks whether one has been typed, and only in the foreground.
    pub async fn enter_pressed() -> io::Result<()> {
        let terminal = io::stdin();
        while tcgetpgrp(&terminal)? != getpgrp() || ioctl_fionread(&terminal)? == 0 {
            sleep(Duration::from_millis(200)).await;
        }
        // Lines that have piled up count as one.
        Ok(tcflush(&terminal, QueueSelector::IFlush)?)
    }

    /// A write past `ulimit -f` kills the process (SIGXFSZ). With a handler it only fails, as on a
    /// full disk. The handler stays after this returns, because tokio never removes one.
    pub fn survive_file_size_limit() -> io::Result<()> {
        let _listener = signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?;
        Ok(())
    }

    /// Starts listening for SIGINT, SIGTERM and SIGHUP, which a closing terminal sends. The future
    /// ends when one comes.
    pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
        let mut signals = vec![signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
        if !ignores_hangup() {
            signals.push(signal(SignalKind::hangup())?);
        }
        Ok(poll_fn(move |context| {
            let stop = signals.iter_mut().any(|signal| signal.poll_recv(context).is_ready());
            if stop { Poll::Ready(()) } else { Poll::Pending }
        }))
    }

    /// Whether SIGHUP is ignored, as it is under `nohup`. Listening for it would undo that. Asking
    /// `sigaction` takes unsafe code, but a child inherits the setting, so this starts a child and
    /// sees whether it survives the signal.
    fn ignores_hangup() -> bool {
        let child = Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
        child.is_ok_and(|child| child.status.success())
    }
}

#[cfg(windows)]
mod platform {
    use std::sync::Once;
    use std::{io, thread};

    use tokio::signal::windows::{ctrl_c, ctrl_close};
    use tokio::sync::Notify;

    /// Waits for a line on the console. A read cannot be cancelled, so one thread does them all.
    pub async fn enter_pressed() -> io::Result<()> {
        static ENTER: Notify = Notify::const_new();
        static READER: Once = Once::new();
        let pressed = ENTER.notified();
        READER.call_once(|| {
            thread::spawn(|| {
                for _line in io::stdin().lines().map_while(Result::ok) {
                    ENTER.notify_waiters();
                }
            });
        });
        pressed.await;
        Ok(())
    }

    pub fn survive_file_size_limit() -> io::Result<()> {
        Ok(())
    }

    /// Starts listening for Ctrl-C and the window's closing at once. The future ends on either.
    pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = ctrl_c()?;
        let mut close = ctrl_close()?;
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = close.recv() => {}
            }
            // With nobody listening, a second Ctrl-C would end the process before it has saved.
            std::mem::forget((interrupt, close));
        })
    }
}
