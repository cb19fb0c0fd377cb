//! Keeps other sites out. Checking Host defeats DNS rebinding, and checking Origin defeats cross-site requests.
//!
//! The Host may have any port, since a tunnel such as `ssh -L` changes it. The Origin must then be that very Host, so a
//! page that another local port serves stays out.

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use graphgames_core::text::quoted;

use super::refuse;

const POLICY: &str = "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn is_local(authority: &str) -> bool {
    let host =
        authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(authority, |(host, _)| host);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|name| host.eq_ignore_ascii_case(name))
}

pub(super) async fn check(request: Request, next: Next) -> Response {
    let [host, origin] = [header::HOST, header::ORIGIN]
        .map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default()));
    let host = host.unwrap_or_default();
    let mut response = if !is_local(host) {
        let why = format!("this server answers only to the Host 127.0.0.1, localhost or [::1], not {}", quoted(host));
        refuse(StatusCode::FORBIDDEN, &why)
    } else if !origin.is_none_or(|origin| origin.eq_ignore_ascii_case(&format!("http://{host}"))) {
        refuse(StatusCode::FORBIDDEN, "this server answers only to its own page, and the Origin is another")
    } else {
        next.run(request).await
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
