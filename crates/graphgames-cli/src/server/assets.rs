//! The page's files, which are part of the binary. No request reaches the file system.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::refuse;

macro_rules! embed {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../../web/", $path)))),*] };
}

const FILES: &[(&str, &str)] = embed!(
    "index.html" "icon.svg" "page.css" "live-board.css" "main.js"
    "core/form.js" "core/links.js" "files/certificate.js" "site/site.css" "site/solvers.js" "site/start.js"
    "core/api.js" "core/arrival.js" "core/board.js" "core/dom.js" "core/export.js" "core/files.js" "core/games.js"
    "core/hits.js" "core/keys.js" "core/labels.js" "core/recent.js" "core/requests.js" "core/route.js"
    "core/handover.js" "core/storage.js" "core/viewport.js" "core/workspace.js"
    "edit/history.js" "edit/outcome.js" "edit/drag.js" "core/upgrade.js" "core/parts.js" "core/squares.js" "core/vertices.js"
    "play/analysis.js" "play/hint.js" "play/moves.js" "play/picker.js" "play/review.js" "play/setup.js" "play/turns.js"
    "play/proof.js" "play/why.js"
    "views/edit.js" "views/learn.js" "views/lessons.js" "views/map.js" "views/network.js" "views/play.js"
    "reports.css" "core/tables.js" "files/controls.js" "files/dialog.js" "files/transfer.js" "learn/pair.js"
    "core/solving.js" "play/embedded.js" "network/plans.js" "network/chips.js" "network/core.js" "network/options.js" "network/scenario.js" "network/sites.js"
);

pub(super) async fn serve(uri: Uri) -> Response {
    let name = match uri.path() {
        "/" => "index.html",
        path => path.trim_start_matches('/'),
    };
    let mut files = FILES.iter().chain(&[("board.css", graphgames_workbench::app::BOARD_STYLE)]);
    let Some(&(_, content)) = files.find(|&&(path, _)| path == name) else {
        return refuse(StatusCode::NOT_FOUND, "there is no such page");
    };
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], content).into_response()
}
