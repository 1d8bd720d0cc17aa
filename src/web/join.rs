//! The ways to join that the board shows. They change when the machine's address does.

use bytes::Bytes;
use qrcode::{QrCode, render::svg};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Join {
    pub telnet: String,
    pub nc: String,
    /// The play page's address, which ends in a slash. It is `None` if the web port is off.
    pub url: Option<String>,
    /// The QR code is drawn only once, because that costs as much as 15 requests and anyone may ask
    /// for it.
    #[serde(skip)]
    pub(super) qr_code: Bytes,
}

impl Join {
    pub fn new(host: &str, port: u16, url: Option<String>) -> Self {
        let mut qr_code = Bytes::new();
        if let Some(url) = &url
            && let Ok(code) = QrCode::new(url)
        {
            qr_code = code.render::<svg::Color>().build().into();
        }
        let telnet = format!("telnet {host} {port}");
        let nc = format!("nc {host} {port}");
        Self { telnet, nc, url, qr_code }
    }
}
