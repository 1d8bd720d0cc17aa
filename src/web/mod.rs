//! The web port: the play page, the board, the teacher's page and the metrics.

mod access;
mod answers;
mod browser;
mod bundle;
mod downloads;
mod grades;
mod http;
mod join;
mod pages;
mod play;
mod policy;
mod register;
mod sections;
mod server;
mod site;
mod teacher;
mod token;
mod view;

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{RawQuery, State};
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::Serialize;

use crate::classroom::Board;
use crate::net::listener::Listener;
pub use join::Join;
use site::Shared;
pub use site::Site;
pub use token::{SignInLink, Token};

/// Serves until it is dropped.
pub async fn serve(listener: Listener, site: Site, max_connections: usize) -> Infallible {
    let site = Arc::new(site);
    let for_the_teacher = teacher::routes()
        .merge(downloads::routes())
        .merge(sections::routes())
        .merge(register::routes())
        .merge(grades::routes())
        .merge(server::routes())
        .route_layer(middleware::from_fn_with_state(site.clone(), access::authorize));
    let router = Router::new()
        .merge(pages::routes(&site))
        .merge(for_the_teacher)
        .route("/teacher/", redirect("/teacher"))
        .route("/board/", redirect("/board"))
        .route("/api/pass", post(access::sign_in_with_link))
        .route("/api/holder", post(access::look_up_code))
        .route("/ws", get(play::upgrade))
        .route("/api/board", get(board))
        .route("/assets/qr.svg", get(pages::qr_code))
        .route("/healthz", get(async || "ok\n"))
        .route("/metrics", get(metrics))
        .layer(middleware::map_response(policy::add_defaults))
        .with_state(site);
    http::serve(listener, router, max_connections).await
}

fn redirect(path: &'static str) -> MethodRouter<Arc<Site>> {
    get(async move |RawQuery(query)| match query {
        Some(query) => Redirect::permanent(&format!("{path}?{query}")),
        None => Redirect::permanent(path),
    })
}

async fn board(State(site): Shared) -> Response {
    #[derive(Serialize)]
    struct Body {
        #[serde(flatten)]
        board: Board,
        join: Join,
    }
    // Lets players go first, or a client that pipelines requests would keep the thread.
    tokio::task::yield_now().await;
    Json(Body { board: site.classroom.board(), join: site.join.borrow().clone() }).into_response()
}

async fn metrics(State(site): Shared) -> impl IntoResponse {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], site.classroom.metrics.encode())
}
