//! The headers that tell a browser what a response may do.

use axum::http::{HeaderValue, header};
use axum::response::Response;

use super::bundle::Bundle;

/// The Content-Security-Policy. It allows nothing inline and nothing from another site, which stops
/// cross-site scripting. It lets no site put a page in a frame, which stops clickjacking.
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

    /// The policy for a page that was asked for at `host`. It names the WebSocket's address too,
    /// because in Safari before 16 `'self'` does not cover `ws:`.
    pub fn for_host(&self, host: Option<&HeaderValue>) -> String {
        if let Some(host) = host
            && let Ok(host) = host.to_str()
            && is_host_source(host)
        {
            return format!("{}; connect-src 'self' ws://{host} wss://{host}", self.0);
        }
        self.0.clone()
    }
}

/// Whether `host` can go into a policy. It is the client's own text, and a `;`, a space or a `*` in
/// it would rewrite the policy. An IPv6 address is refused too, because a policy cannot express one.
fn is_host_source(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    name.split('.').all(is_label) && is_label(port) && port.parse::<u16>().is_ok()
}
