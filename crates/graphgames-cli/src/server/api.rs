//! `POST /api`. The reply is JSON Lines: any number of progress reports, then the answer.
//!
//! Closing the connection cancels the work. `?seconds=N` asks for less time than the server allows.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use graphgames::budget::{Budget, Cancel};
use graphgames_workbench::app::progress_report;
use serde_json::json;
use tokio::sync::{SemaphorePermit, mpsc};
use tokio_stream::wrappers::ReceiverStream;

use super::{Server, refuse};

pub(super) const MOST_AT_ONCE: usize = 6;
const MEMORY_EACH: usize = 512 << 20;
const LARGEST_BODY: usize = 16 << 20;
/// How many large bodies are read at once. Small ones take no turn, so stalled uploads do not stop a game.
pub(super) const MOST_UPLOADS: usize = 4;
const SMALL_BODY: u64 = 64 << 10;
/// Long enough for cancelled work to give up its slot.
const PATIENCE: Duration = Duration::from_secs(1);

/// Reads a body in bounded time. A large one comes with its turn, to be held until it has a slot.
async fn receive(server: &Server, body: Body) -> Result<(Bytes, Option<SemaphorePermit<'_>>), (StatusCode, String)> {
    let read = async {
        let is_small = body.size_hint().upper().is_some_and(|size| size <= SMALL_BODY);
        let turn = if is_small { None } else { server.uploads.acquire().await.ok() };
        to_bytes(body, LARGEST_BODY).await.map(|bytes| (bytes, turn))
    };
    match tokio::time::timeout(server.patience, read).await {
        Ok(Ok(received)) => Ok(received),
        Ok(Err(_)) => {
            let why = format!("the request is over {} MiB; the command line takes larger files", LARGEST_BODY >> 20);
            Err((StatusCode::PAYLOAD_TOO_LARGE, why))
        }
        Err(_) => {
            let seconds = server.patience.as_secs();
            let why = format!("the request did not arrive within {seconds} s; on a slow link, raise serve's --timeout");
            Err((StatusCode::REQUEST_TIMEOUT, why))
        }
    }
}

pub(super) async fn respond(State(server): State<Arc<Server>>, request: Request) -> Response {
    let asked = request.uri().query().and_then(|query| query.strip_prefix("seconds=")?.parse().ok());
    let time = asked.map_or(server.longest, |seconds| Duration::from_secs(seconds).min(server.longest));
    let (body, upload) = match receive(&server, request.into_body()).await {
        Ok(received) => received,
        Err((status, why)) => return refuse(status, &why),
    };
    let Ok(Ok(slot)) = tokio::time::timeout(PATIENCE, server.slots.clone().acquire_owned()).await else {
        let why = format!("the server is already running {MOST_AT_ONCE} solves; try again when one has ended");
        return refuse(StatusCode::SERVICE_UNAVAILABLE, &why);
    };
    drop(upload);

    let (lines, receiver) = mpsc::channel::<Result<String, Infallible>>(4);
    let (cancel, reports) = (Cancel::default(), lines.clone());
    let budget = Budget::default()
        .with_time(time)
        .with_memory(graphgames_core::memory::affordable(MEMORY_EACH * MOST_AT_ONCE) / MOST_AT_ONCE)
        .with_cancel(cancel.clone());
    let budget = budget.with_progress(move |progress| {
        // A reader that has fallen behind can do without this one.
        let _ = reports.try_send(Ok(progress_report(progress) + "\n"));
    });
    let mut work = tokio::task::spawn_blocking(move || {
        let _slot = slot;
        server.app.respond(&body, &budget)
    });
    tokio::spawn(async move {
        tokio::select! {
            () = lines.closed() => cancel.cancel(),
            reply = &mut work => {
                let reply = reply.unwrap_or_else(|_| json!({"error": "the server failed on this request"}).to_string());
                let _ = lines.send(Ok(reply + "\n")).await;
            }
        }
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(ReceiverStream::new(receiver))).into_response()
}
