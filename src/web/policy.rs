//! The headers that tell a browser what a response may do.

use axum::http::{HeaderValue, header};
use axum::response::Response;

use super::bundle::Bundle;

/// The Content-Security-Policy. Nothing from elsewhere and nothing inline, against cross-site
/// scripting; no other site may frame a page, against clickjacking.
const STRICT: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Adds each header that the response has not set for itself.
pub async fn add_defaults(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, STRICT),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A page's Content-Security-Policy, which also allows its own inline elements.
#[derive(Clone)]
pub struct PagePolicy(String);

impl PagePolicy {
    pub fn new(Bundle { script_hashes, style_hashes, .. }: &Bundle) -> Self {
        Self(format!("{STRICT}; script-src 'self'{script_hashes}; style-src 'self'{style_hashes}"))
    }

    /// Names the WebSocket too, since in Safari before 16 `'self'` does not cover `ws:`.
    pub fn for_host(&self, host: Option<&HeaderValue>) -> String {
        match host.and_then(|host| host.to_str().ok()).filter(|host| is_host_source(host)) {
            Some(host) => format!("{}; connect-src 'self' ws://{host} wss://{host}", self.0),
            None => self.0.clone(),
        }
    }
}

/// `Host` is the client's text, and a `;`, a space or a `*` in it would rewrite the policy.
/// A policy has no way to write an IPv6 address.
fn is_host_source(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    name.split('.').all(is_label) && is_label(port) && port.parse::<u16>().is_ok()
}
