//! Running checks for the page, and keeping their results for it to fetch.
//!
//! A check never waits for its client. It leaves its latest news in one slot, and a client that reads slowly misses
//! some. When the client goes, its stream is dropped, and that cancels the check.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::{Duration, SystemTime};

use axum::body::Body;
use axum::http::StatusCode;
use banrye_check::report::Event;
use banrye_check::{Checked, Effort, OneInput, Request};
use banrye_run::Cancel;
use banrye_text::{Language, Phrase, phrase, tr, visible};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, watch};

use super::form::Form;
use super::home::Home;
use crate::commands::shown::shown;
use crate::report::{Progress, Shown};
use banrye_run::threads::lock;

/// Each check uses every core, and may hold gigabytes.
const MAX_CHECKS: u32 = 2;
/// A check that was just abandoned gets this long to make room for the next.
const WAIT_FOR_ROOM: Duration = Duration::from_secs(2);
/// A result may hold megabytes of input and output.
const KEPT_RESULTS: usize = 8;

/// What the page asks for: a check, with or without the hint, or a run of one input.
#[derive(Deserialize)]
pub(super) struct Submission {
    form: Form,
    #[serde(default)]
    hint: bool,
    input: Option<String>,
}

/// An order whose files are written.
pub(super) struct Job {
    request: Request,
    effort: Effort,
    input: Option<OneInput>,
    folder: PathBuf,
}

/// A result, and the folder of what was pasted for it.
pub(super) struct Finished {
    pub(super) shown: Shown,
    folder: PathBuf,
}

struct Entry {
    id: u64,
    cancel: Cancel,
    finished: Option<Arc<Finished>>,
}

#[derive(Clone)]
pub(super) struct Jobs {
    room: Arc<Semaphore>,
    next_id: Arc<AtomicU64>,
    /// The latest last.
    entries: Arc<Mutex<VecDeque<Entry>>>,
}

/// Cancels some work when the request that it is for is dropped.
pub(super) struct CancelOnDrop(pub(super) Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Submission {
    pub(super) fn prepare(self, home: &Home) -> Result<Job, Phrase> {
        let Self { form, hint, input } = self;
        let (effort, folder) = (form.effort(hint)?, home.folder_for(&form.identity())?);
        let request = form.request(home, &folder)?;
        if form.problem().is_none() && !form.picks_solution() && input.is_none() {
            return Err(phrase!(
                "Which problem is it? Choose one, paste its statement, or describe its input. For a function, Start from the signature writes a draft.",
                "어느 문제인가요? 문제를 고르거나, 붙여 넣거나, 입력 설명을 쓰세요. 함수라면 '함수 선언으로 초안 만들기'로 시작할 수 있습니다."
            ));
        }
        let input = input.map(|text| OneInput::typed(tr!("your input", "직접 쓴 입력"), text));
        Ok(Job { request, effort, input, folder })
    }
}

impl Job {
    fn run(&self, cancel: &Cancel, language: Language, news: &watch::Sender<Value>) -> Checked {
        thread::scope(|scope| {
            let (sender, events) = mpsc::channel();
            scope.spawn(move || {
                language.within(|| events.iter().for_each(|event| _ = news.send(progress(&event))))
            });
            language.within(|| match &self.input {
                Some(input) => banrye_check::run(&self.request, input, cancel, &sender),
                None => banrye_check::check(&self.request, &self.effort, cancel, &sender),
            })
        })
    }
}

fn progress(event: &Event) -> Value {
    let words = Progress::words(event);
    match event {
        Event::Searching { done, .. } => json!({ "words": words, "done": done }),
        Event::Shrinking { input, .. } => json!({ "words": words, "input": visible(input) }),
        _ => json!({ "words": words }),
    }
}

impl Finished {
    /// A report with the pasted programs called by their bare names, since their folder means nothing to the user.
    pub(super) fn without_folder(&self, html: &str) -> String {
        html.replace(&maud::html! { (self.folder.display()) (MAIN_SEPARATOR) }.0, "")
    }
}

impl Jobs {
    pub(super) fn new() -> Self {
        // A page remembers its last result, and must not be given another's after a restart.
        let first = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let room = Arc::new(Semaphore::new(MAX_CHECKS as usize));
        Self { room, next_id: Arc::new(first.into()), entries: Arc::default() }
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<Entry>> {
        lock(&self.entries)
    }

    /// Gives lines of JSON: the job's `id`, then news of it, and last that it is `finished`.
    pub(super) async fn start(
        &self,
        job: Job,
        interrupt: &Cancel,
        language: Language,
    ) -> Result<Body, (StatusCode, Phrase)> {
        let Ok(Ok(place)) = tokio::time::timeout(WAIT_FOR_ROOM, self.room.clone().acquire_owned()).await
        else {
            let cause = phrase!(
                "{MAX_CHECKS} checks are running already. Stop one, or wait for it.",
                "이미 검사 {MAX_CHECKS}개가 진행 중입니다. 하나를 멈추거나 끝나기를 기다리세요."
            );
            return Err((StatusCode::TOO_MANY_REQUESTS, cause));
        };
        let (id, cancel) = (self.next_id.fetch_add(1, Ordering::Relaxed), interrupt.child());
        self.entries().push_back(Entry { id, cancel: cancel.clone(), finished: None });
        let (news, listener) = watch::channel(Value::Null);
        let (jobs, interrupt, held) = (self.clone(), interrupt.clone(), CancelOnDrop(cancel.clone()));
        // If no thread can be had, or it panics, the stream ends without its last line.
        super::threads::spawn(move || {
            let mut checked = job.run(&cancel, language, &news);
            let unprepared = checked.unprepared.take().filter(|_| !cancel.is_cancelled());
            jobs.keep(
                id,
                Finished {
                    shown: shown(&job.request.solution, job.effort.seed, checked),
                    folder: job.folder,
                },
            );
            drop(place);
            news.send_replace(json!({ "finished": true }));
            drop(news);
            unprepared.inspect(|toolbox| toolbox.prepare(&interrupt));
        });
        let lines =
            futures_util::stream::unfold((Some(id), listener, held), |(id, mut listener, held)| async move {
                let line = match id {
                    Some(id) => json!({ "id": id }).to_string(),
                    None => {
                        listener.changed().await.ok().map(|()| listener.borrow_and_update().to_string())?
                    }
                };
                Some((Ok::<_, Infallible>(line + "\n"), (None, listener, held)))
            });
        Ok(Body::from_stream(lines))
    }

    fn keep(&self, id: u64, finished: Finished) {
        let mut entries = self.entries();
        let Some(entry) = entries.iter().position(|entry| entry.id == id).and_then(|at| entries.remove(at))
        else {
            return;
        };
        entries.push_back(Entry { finished: Some(Arc::new(finished)), ..entry });
        if let Some(oldest) =
            entries.iter().position(|entry| entry.finished.is_some()).filter(|_| entries.len() > KEPT_RESULTS)
        {
            entries.remove(oldest);
        }
    }

    /// Ends a check with what it has found so far.
    pub(super) fn stop(&self, id: u64) {
        self.entries().iter().filter(|entry| entry.id == id).for_each(|entry| entry.cancel.cancel());
    }

    pub(super) fn result(&self, id: u64) -> Option<Arc<Finished>> {
        self.entries().iter().find(|entry| entry.id == id)?.finished.clone()
    }

    pub(super) async fn until_ended(&self) {
        _ = self.room.acquire_many(MAX_CHECKS).await;
    }
}
