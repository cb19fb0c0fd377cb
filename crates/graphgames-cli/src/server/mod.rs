//! The local web server: the embedded page, and one route that passes requests to [`graphgames_workbench::app`].

mod api;
mod assets;
mod connections;
mod guard;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use graphgames_check::Failure;
use graphgames_workbench::app::{App, Verdict};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

/// A request has as long to arrive as to be solved, within these bounds.
const PATIENCE: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(300)];

struct Server {
    app: App,
    /// The share code that the page opens on.
    start: Option<String>,
    longest: Duration,
    /// How long a request's head may take to arrive, and then its body.
    patience: Duration,
    slots: Arc<Semaphore>,
    uploads: Semaphore,
}

/// Serves until the process ends.
pub(crate) fn run(listener: std::net::TcpListener, start: Option<String>, longest: Duration) -> Result<()> {
    let slots = Arc::new(Semaphore::new(api::MOST_AT_ONCE));
    let (uploads, patience) = (Semaphore::new(api::MOST_UPLOADS), longest.clamp(PATIENCE[0], PATIENCE[1]));
    let server = Arc::new(Server {
        app: App::new(check, graphgames_check::challenge),
        start,
        longest,
        patience,
        slots,
        uploads,
    });
    let start = async |State(server): State<Arc<Server>>| json_reply(StatusCode::OK, &json!({"code": server.start}));
    let router = Router::new()
        .route("/api", post(api::respond))
        .route("/start", get(start))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn(guard::check))
        .with_state(server);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { connections::serve(tokio::net::TcpListener::from_std(listener)?, router, patience).await })
}

fn check(certificate: &[u8], memory: usize, go_on: &dyn Fn() -> bool) -> Verdict {
    match graphgames_check::verify_stream(certificate, memory, |_| go_on()) {
        Ok(claim) => Verdict::Valid(claim.to_string()),
        Err(Failure::Rejected(why)) => Verdict::Invalid(why.to_string()),
        Err(failure) => Verdict::Unknown(failure.to_string()),
    }
}

fn json_reply(status: StatusCode, value: &Value) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

fn refuse(status: StatusCode, why: &str) -> Response {
    json_reply(status, &json!({ "error": why }))
}
