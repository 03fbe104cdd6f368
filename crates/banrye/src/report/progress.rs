//! The progress bar, drawn on standard error and only on a terminal.

use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use banrye_check::report::Event;
use banrye_text::{clip, tr, visible};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::words;

const STEPS: u64 = 1_000;

pub(crate) struct Progress(ProgressBar);

impl Progress {
    /// Does `work`, and shows the events that it sends if the bar is `wanted`.
    pub(crate) fn during<T>(file: &Path, wanted: bool, work: impl FnOnce(&Sender<Event>) -> T) -> T {
        thread::scope(|scope| {
            let (sender, events) = mpsc::channel();
            if let Some(progress) = wanted.then(|| Self::new(file)).filter(|progress| !progress.0.is_hidden())
            {
                scope.spawn(move || events.iter().for_each(|event| progress.show(event)));
            } else {
                drop(events);
            }
            work(&sender)
        })
    }

    fn new(file: &Path) -> Self {
        let style = ProgressStyle::with_template("{spinner} {prefix} {bar:24} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.set_prefix(clip(&visible(&name), 24).replace('\n', " "));
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    /// For the one-time work after a verdict.
    pub(crate) fn precompiling() -> Self {
        let progress = Self::new(Path::new(""));
        progress.0.set_style(ProgressStyle::default_spinner());
        progress.0.set_message(tr!(
            "precompiling headers, once, so that later checks build faster; Ctrl-C skips this",
            "다음 빌드가 빨라지도록 헤더를 한 번만 미리 컴파일합니다. 건너뛰려면 Ctrl-C"
        ));
        // An editor's output pane shows no bar, and its user waits too.
        if progress.0.is_hidden() {
            let _ = writeln!(std::io::stderr(), "{}", progress.0.message());
        }
        progress
    }

    fn show(&self, event: Event) {
        if let Event::Searching { done, .. } = event {
            self.0.set_position((done * STEPS as f64) as u64);
        }
        self.0.set_message(Self::words(&event));
    }

    /// What a check is doing, in a few words.
    pub(crate) fn words(event: &Event) -> String {
        match *event {
            Event::Building => tr!("building", "빌드하는 중"),
            Event::Searching { cases, remaining, .. } => {
                let cases = words::cases(cases);
                match remaining.map(|left| words::duration(Duration::from_secs(left.as_secs() + 1))) {
                    Some(left) => tr!("{cases}, about {left} left", "{cases}, 약 {left} 남음"),
                    None => cases,
                }
            }
            Event::Timing => tr!("timing it at several sizes", "크기별로 시간을 재는 중"),
            Event::Locating => tr!("looking for the line", "버그가 있는 줄을 찾는 중"),
            Event::Shrinking { size, .. } => {
                let values = words::counted(size.values as u64, "value", "값");
                tr!("found a failure; shrinking it, now {values}", "반례를 찾아 줄이는 중, 지금 {values}")
            }
        }
    }
}
