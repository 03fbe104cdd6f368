//! What the page can ask for. Every path begins with the secret, and every request has passed the guard.

use std::path::Path as FilePath;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use banrye_problem::Environment;
use banrye_problem::archive::{Catalogue, Entry};
use banrye_text::{Language, Phrase, phrase};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::{Value, json};

use super::form::Form;
use super::guard::guard;
use super::jobs::{CancelOnDrop, Finished, Submission};
use super::server::{Refusal, Server, blocking};
use super::{index, preview};
use crate::commands::explain;

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

const MAX_MATCHES: usize = 30;
/// A picked file is looked at this often, and the page asks again after the longer time.
const WATCH_INTERVAL: Duration = Duration::from_millis(80);
const LONGEST_WATCH: Duration = Duration::from_secs(20);

type Shared = State<Arc<Server>>;
type InLanguage = Extension<Language>;
type Answer<T> = Result<T, Refusal>;

/// One piece of text, such as a query, a file's name or some code.
#[derive(Deserialize)]
struct Text {
    text: String,
}

pub(super) fn all(server: &Arc<Server>) -> Router {
    let start = format!("/{}/", server.secret);
    let at = |path: &str| format!("{start}{path}");
    let to_start = Redirect::temporary(&start);
    Router::new()
        .route(start.trim_end_matches('/'), get(async || to_start))
        .route(&start, get(page))
        .route(&at("assets/{name}"), get(asset))
        .route(&at("draft"), get(async |State(server): Shared| server.home.draft()).post(keep_draft))
        .route(&at("problems"), post(problems))
        .route(&at("files"), get(files))
        .route(&at("file"), post(file))
        .route(&at("decode"), post(decode))
        .route(&at("plain"), post(plain))
        .route(&at("recognise"), post(recognise))
        .route(&at("preview"), post(preview))
        .route(&at("explain/{problem}"), post(picture))
        .route(&at("check"), post(check))
        .route(
            &at("stop/{id}"),
            post(async |State(server): Shared, Path(id): Path<u64>| server.jobs.stop(id)),
        )
        .route(&at("result/{id}/{part}"), get(result))
        // The guard has a limit of its own.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(server.clone(), guard))
        .with_state(server.clone())
}

async fn page(State(server): Shared, Extension(language): InLanguage) -> Answer<Html<String>> {
    blocking(language, move || {
        Ok(Html(index::page(&server.home, &Environment::of_user()?.toolbox.languages())))
    })
    .await
}

async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return Err(StatusCode::NOT_FOUND),
    };
    Ok(([(header::CONTENT_TYPE, kind)], ASSETS.get_file(name).ok_or(StatusCode::NOT_FOUND)?.contents()))
}

async fn keep_draft(State(server): Shared, Extension(language): InLanguage, draft: Bytes) -> Answer<()> {
    blocking(language, move || server.home.keep_draft(&draft)).await
}

async fn problems(
    State(server): Shared,
    Extension(language): InLanguage,
    Json(query): Json<Text>,
) -> Answer<Json<Value>> {
    blocking(language, move || {
        // An archive may have been added since the start.
        server.home.raise_fence()?;
        let catalogue = Catalogue::load(&Environment::here()?.context)?;
        let words: Vec<String> = query.text.split_whitespace().map(str::to_owned).collect();
        let listed = |entry: &Entry| {
            let builtin = entry.built_in_name().unwrap_or_default();
            json!({ "id": entry.id, "title": entry.title.to_string(), "builtin": builtin })
        };
        let matches: Value = catalogue.search(&words).into_iter().take(MAX_MATCHES).map(listed).collect();
        let has_archive = catalogue.entries().iter().any(|entry| entry.archive.is_some());
        Ok(Json(json!({ "matches": matches, "hasArchive": has_archive })))
    })
    .await
}

async fn files(State(server): Shared, Extension(language): InLanguage) -> Answer<Json<Vec<String>>> {
    blocking(language, move || server.home.programs().map(Json)).await
}

#[derive(Deserialize)]
struct Watched {
    name: String,
    /// The version that the page has, if any.
    version: Option<String>,
}

/// A picked file, as soon as it is not the version that the page has. A hidden tab's timers are too slow to poll.
async fn file(
    State(server): Shared,
    Extension(language): InLanguage,
    Json(watched): Json<Watched>,
) -> Answer<Json<Value>> {
    let version = || {
        let file = server.home.picked(&watched.name).ok().and_then(|path| path.metadata().ok());
        format!("{:?}", file.map(|file| (file.modified().ok(), file.len())))
    };
    let (began, mut seen) = (Instant::now(), version());
    if let Some(known) = &watched.version {
        // A save may take several writes, so a new version counts once it has been seen twice.
        loop {
            tokio::time::sleep(WATCH_INTERVAL).await;
            let before = std::mem::replace(&mut seen, version());
            if (seen == before && seen != *known) || began.elapsed() > LONGEST_WATCH {
                break;
            }
        }
    }
    blocking(language, move || {
        let (text, language) = (server.home.read(&watched.name), language_of(&watched.name)?);
        let error = text.as_ref().err().map(Phrase::to_string);
        Ok(Json(json!({ "version": seen, "text": text.ok(), "error": error, "language": language })))
    })
    .await
}

fn language_of(name: &str) -> Result<Option<String>, Phrase> {
    Ok(Environment::here()?.toolbox.language_of(FilePath::new(name)))
}

/// The text of a file that was dropped on the page, however it was saved, and the language of its name.
async fn decode(
    Extension(language): InLanguage,
    Query(name): Query<Text>,
    bytes: Bytes,
) -> Answer<Json<Value>> {
    blocking(language, move || {
        let text = banrye_text::decode(&bytes).map_err(|error| {
            let (name, cause) = (&name.text, error.message());
            phrase!("{name}: {cause}", "{name}: {cause}")
        })?;
        Ok(Json(json!({ "text": text, "language": language_of(&name.text)? })))
    })
    .await
}

async fn plain(Extension(language): InLanguage, Json(markup): Json<Text>) -> Answer<String> {
    blocking(language, move || banrye_problem::plain_text(&markup.text)).await
}

async fn recognise(Extension(language): InLanguage, Json(code): Json<Text>) -> Answer<&'static str> {
    blocking(language, move || Ok(banrye_run::recognise(&code.text).unwrap_or_default())).await
}

async fn preview(
    State(server): Shared,
    Extension(language): InLanguage,
    Json(form): Json<Form>,
) -> Answer<Json<preview::PreviewReply>> {
    let (place, cancel) = (server.previews.clone().acquire_owned().await, server.interrupt.child());
    let _held = CancelOnDrop(cancel.clone());
    blocking(language, move || {
        let _place = place;
        preview::preview(&form, &server.home, &cancel).map(Json)
    })
    .await
}

async fn picture(
    Extension(language): InLanguage,
    Path(problem): Path<String>,
    Json(values): Json<Text>,
) -> Answer<String> {
    blocking(language, move || explain::picture_of_values(&problem, &values.text)).await
}

async fn check(
    State(server): Shared,
    Extension(language): InLanguage,
    Json(order): Json<Submission>,
) -> Answer<impl IntoResponse> {
    let shared = server.clone();
    let job = blocking(language, move || order.prepare(&shared.home)).await?;
    let started = server.jobs.start(job, &server.interrupt, language).await;
    let lines: Body = started.map_err(|(status, cause)| Refusal::new(status, language, &cause))?;
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], lines))
}

/// A finished check's `report` for the page, its `document` to save, or the whole of its `input` or `call`.
async fn result(
    State(server): Shared,
    Extension(language): InLanguage,
    Path((id, part)): Path<(u64, String)>,
) -> Answer<Response> {
    let gone = phrase!(
        "This result is no longer kept. Check again.",
        "이 결과는 더 이상 남아 있지 않습니다. 다시 검사하세요."
    );
    let missing = move || Refusal::new(StatusCode::NOT_FOUND, language, &gone);
    let finished: Arc<Finished> = server.jobs.result(id).ok_or_else(&missing)?;
    let text = blocking(language, move || {
        Ok(match &*part {
            "report" => Some(finished.without_folder(&finished.shown.served())),
            "document" => Some(finished.without_folder(&finished.shown.document(true))),
            part => finished.shown.text(part),
        })
    });
    // Each is sent as plain text, so that none is ever a page of this origin.
    Ok(text.await?.ok_or_else(missing)?.into_response())
}
