//! Opens the teacher's page in this machine's browser, signed in.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::warn;

use crate::os;
use crate::web::SignInLink;

/// The pause after each opening keeps a held key from opening dozens of tabs.
const PAUSE: Duration = Duration::from_secs(1);

/// Opens the page now, and again each time Enter is pressed. That is how the teacher gets back to a
/// page that was closed or locked.
pub async fn open_on_enter(web: SocketAddr, sign_in_link: &SignInLink) -> Infallible {
    loop {
        // A browser never sends the part after `#`, so no log on the way has it.
        let link = format!("http://{web}/teacher#pass={}", sign_in_link.issue());
        spawn_blocking(|| {
            // The error is left out, since its text quotes the link.
            if open::that_detached(link).is_err() {
                warn!("cannot open a browser; open the teacher's page yourself, with the token");
            }
        });
        let (pressed, ()) = tokio::join!(os::enter_pressed(), sleep(PAUSE));
        if pressed.is_err() {
            // The terminal has gone, so Enter will never be pressed again.
            return std::future::pending().await;
        }
    }
}
