//! The deadline for a client that does not read what it is sent.

use std::io;
use std::pin::Pin;
use std::time::Duration;

use futures_util::future::poll_immediate;
use tokio::time::timeout;

use crate::session::Reason;

pub const WRITE_DEADLINE: Duration = Duration::from_secs(10);

/// `timeout(WRITE_DEADLINE, write)`, except that only a write that has to wait pays for a timer.
pub async fn within_deadline(
    mut write: Pin<&mut impl Future<Output = io::Result<()>>>,
) -> Result<(), Reason> {
    let written = match poll_immediate(&mut write).await {
        Some(written) => written,
        None => Box::pin(timeout(WRITE_DEADLINE, write)).await.map_err(|_| Reason::NotReading)?,
    };
    written.map_err(|_| Reason::ConnectionLost)
}
