//! Headless Chromium, driven through ChromeDriver. Both are found on `PATH`.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Browser {
    runtime: Runtime,
    client: Client,
    driver: Child,
    /// Its profile, and what it downloads.
    pub(crate) folder: TempDir,
}

impl Browser {
    pub(crate) fn start() -> Self {
        let mut driver = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut said = BufReader::new(driver.stdout.take().unwrap());
        let started =
            said.by_ref().lines().map(Result::unwrap).find(|line| line.contains("successfully")).unwrap();
        thread::spawn(move || io::copy(&mut said, &mut io::sink()));
        let port = started.trim_end_matches('.').rsplit(' ').next().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1400,900";
        let profile = format!("--user-data-dir={}", folder.path().join("profile").display());
        // Chromium's own sandbox does not start under root.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|said| said.stdout == b"0\n");
        let as_root = is_root.then_some("--no-sandbox");
        let arguments: Vec<&str> = flags.split_whitespace().chain([&*profile]).chain(as_root).collect();
        let wanted = json!({"goog:chromeOptions": {"args": arguments, "prefs": {"download.default_directory": folder.path()}}});
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let address = format!("http://127.0.0.1:{port}");
        let client =
            runtime.block_on(builder.capabilities(wanted.as_object().unwrap().clone()).connect(&address));
        Self { client: client.unwrap(), runtime, driver, folder }
    }

    pub(crate) fn visit(&self, address: &str) {
        self.runtime.block_on(self.client.goto(address)).unwrap();
    }

    /// Visits banrye's page, and waits until it can be used.
    pub(crate) fn open(&self, address: &str) {
        self.visit(address);
        self.find("#form:not([inert])");
    }

    /// The value of a function's body, or of the promise that it returns.
    pub(crate) fn run(&self, script: &str, argument: impl Into<Value>) -> Value {
        self.runtime.block_on(self.client.execute(script, vec![argument.into()])).unwrap()
    }

    #[track_caller]
    pub(crate) fn until<T>(&self, awaited: &str, look: impl Fn() -> Option<T>) -> T {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            match look() {
                Some(found) => return found,
                None => thread::sleep(Duration::from_millis(50)),
            }
        }
        panic!("no {awaited} in: {}", self.run("return document.body.innerText", ()));
    }

    /// Waits for an element that can be seen.
    #[track_caller]
    pub(crate) fn find(&self, selector: &str) -> Element {
        self.until(selector, || {
            let found = self.runtime.block_on(self.client.find(Locator::Css(selector))).ok()?;
            self.runtime.block_on(found.is_displayed()).ok()?.then_some(found)
        })
    }

    /// Waits until an element that can be seen holds these words, and gives all its text.
    #[track_caller]
    pub(crate) fn sees(&self, selector: &str, words: &str) -> String {
        let script = "const found = document.querySelector(arguments[0]);
            return found?.checkVisibility() ? found.matches('textarea') ? found.value : found.innerText ?? found.textContent : null";
        let look =
            || self.run(script, selector).as_str().filter(|text| text.contains(words)).map(str::to_owned);
        self.until(&format!("{words:?} in {selector}"), look)
    }

    #[track_caller]
    pub(crate) fn click(&self, selector: &str) {
        self.runtime.block_on(self.find(selector).click()).unwrap();
    }

    #[track_caller]
    pub(crate) fn press(&self, selector: &str, keys: &str) {
        self.runtime.block_on(self.find(selector).send_keys(keys)).unwrap();
    }

    /// Gives a field a value all at once.
    pub(crate) fn fill(&self, selector: &str, value: &str) {
        let script = "const [selector, value] = arguments[0];
            Object.assign(document.querySelector(selector), {value}).dispatchEvent(new Event('input', {bubbles: true}))";
        self.run(script, json!([selector, value]));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.runtime.block_on(self.client.clone().close());
        _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}
