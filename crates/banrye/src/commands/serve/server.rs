//! What all requests share, and how one is refused.

use std::io;
use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use banrye_run::Cancel;
use banrye_text::{Language, Phrase, phrase};
use tokio::sync::{Semaphore, oneshot};

use super::home::Home;
use super::jobs::Jobs;

/// A preview may build and run a validator, so further ones wait.
const MAX_PREVIEWS: usize = 2;

pub(super) struct Server {
    pub(super) home: Home,
    pub(super) port: u16,
    /// The first part of every path. It is new at each start.
    pub(super) secret: String,
    pub(super) interrupt: Cancel,
    pub(super) jobs: Jobs,
    pub(super) previews: Arc<Semaphore>,
}

impl Server {
    pub(super) fn new(home: Home, port: u16) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let (secret, interrupt) =
            (format!("{:032x}", u128::from_le_bytes(random)), banrye_run::cancel_on_interrupt());
        Ok(Self {
            home,
            port,
            secret,
            interrupt,
            jobs: Jobs::new(),
            previews: Arc::new(Semaphore::new(MAX_PREVIEWS)),
        })
    }

    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }
}

/// Why a request was not carried out. The page shows the words.
pub(super) struct Refusal(pub(super) StatusCode, pub(super) String);

impl Refusal {
    pub(super) fn new(status: StatusCode, language: Language, cause: &Phrase) -> Self {
        Self(status, language.within(|| cause.to_string()))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

/// Does blocking `work` in the request's language.
pub(super) async fn blocking<T: Send + 'static>(
    language: Language,
    work: impl FnOnce() -> Result<T, Phrase> + Send + 'static,
) -> Result<T, Refusal> {
    let (sender, result) = oneshot::channel();
    // If no thread can be had, or it panics, the sender is dropped.
    super::threads::spawn(move || _ = sender.send(language.within(work)));
    match result.await {
        Ok(result) => result.map_err(|cause| Refusal::new(StatusCode::BAD_REQUEST, language, &cause)),
        Err(_) => Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, language, &broken())),
    }
}

fn broken() -> Phrase {
    phrase!(
        "banrye itself failed; its terminal may say why",
        "banrye 내부 오류입니다. 터미널에 원인이 나와 있을 수 있습니다"
    )
}
