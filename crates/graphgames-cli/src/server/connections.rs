//! Accepting connections: only so many, and none that goes quiet before its request.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

/// A browser opens six. More than this wait in the system's queue.
const MOST_CONNECTIONS: usize = 128;

/// Serves until the process ends. A request's head must arrive within `patience`.
pub(super) async fn serve(mut listener: TcpListener, router: Router, patience: Duration) -> Result<()> {
    let slots = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    loop {
        let slot = slots.clone().acquire_owned().await?;
        let (stream, _) = Listener::accept(&mut listener).await;
        let connection = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
        tokio::spawn(async move {
            // A connection that fails concerns only its client.
            let _ = connection.await;
            drop(slot);
        });
    }
}
