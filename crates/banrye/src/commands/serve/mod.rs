//! `banrye serve`: the page in the browser.
//!
//! A request is first checked to come from the page. Its fields then become the same request that the command line
//! makes, and the report goes back as HTML. Only the served folder, the archives and banrye's own files can be read.
//! The page's scripts lie in the crate's `page/` folder.
//!
//! One thread serves all connections, and never waits for anything else: each piece of work has a thread of its own.

mod examples;
mod form;
mod guard;
mod home;
mod index;
mod jobs;
mod preview;
mod routes;
mod server;
mod threads;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use banrye_text::{Phrase, phrase, tr, visible};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use self::home::Home;
use self::server::Server;
use crate::failure::{Outcome, Status};

/// The same port each time lets the browser keep what was typed while no server ran.
const USUAL_PORT: u16 = 8642;
/// Further connections wait, so that no client can use up the descriptors that a check needs.
const MAX_CONNECTIONS: usize = 64;
/// How often Ctrl-C is looked for.
const POLL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(about = tr!("Open a page in the browser: paste the statement and the code, and see the counterexample", "브라우저에 페이지를 엽니다. 문제와 코드를 붙여 넣으면 반례를 보여 줍니다"))]
pub(crate) struct Args {
    #[arg(value_name = "DIR", help = tr!("The folder whose files the page may pick [default: here]", "페이지에서 파일을 고를 수 있는 폴더 [기본값: 현재 폴더]"))]
    folder: Option<PathBuf>,
    #[arg(long, help = tr!("The port on this machine [default: 8642, or any free one]", "이 컴퓨터에서 열 포트 [기본값: 8642, 쓰고 있으면 빈 포트]"))]
    port: Option<u16>,
    #[arg(long, help = tr!("Only print the address", "브라우저를 열지 않고 주소만 출력합니다"))]
    no_open: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let home = Home::enter(args.folder.as_deref().unwrap_or(".".as_ref()))?;
    let listener = bind(args.port)?;
    let failed = |error: io::Error| phrase!("cannot serve: {error}", "서버를 열 수 없습니다: {error}");
    let server = Arc::new(Server::new(home, listener.local_addr().map_err(failed)?.port()).map_err(failed)?);
    let (address, folder) = (server.address(), server.home.folder.display());
    let words = tr!(
        "The page is at this address, with the files in {folder}. Whoever has it can run code here. Ctrl-C stops.",
        "이 주소에서 페이지가 열립니다 (폴더: {folder}). 주소를 아는 사람은 이 컴퓨터에서 코드를 실행할 수 있습니다. Ctrl-C로 끝냅니다."
    );
    writeln!(io::stdout(), "{address}")?;
    _ = writeln!(io::stderr(), "{}", visible(&words));
    // This must come before any program is run: on Windows, all that starts after that ends with banrye.
    if !args.no_open && open::that_detached(&address).is_err() {
        _ = writeln!(
            io::stderr(),
            "{}",
            tr!(
                "No browser could be opened; paste the address into one.",
                "브라우저를 열지 못했습니다. 주소를 직접 붙여 넣으세요."
            )
        );
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    runtime.block_on(accept(listener, server)).map_err(failed)?;
    Ok(Status::Fine)
}

fn bind(port: Option<u16>) -> Result<TcpListener, Phrase> {
    let on = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    port.map_or_else(|| on(USUAL_PORT).or_else(|_| on(0)), on).map_err(|error| {
        let port = port.unwrap_or(USUAL_PORT);
        phrase!(
            "cannot listen on port {port}: {error}. Without --port, a free one is taken",
            "{port}번 포트를 열 수 없습니다: {error}. --port를 빼면 빈 포트를 씁니다"
        )
    })
}

async fn accept(listener: TcpListener, server: Arc<Server>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let (listener, room) =
        (tokio::net::TcpListener::from_std(listener)?, Arc::new(Semaphore::new(MAX_CONNECTIONS)));
    let service = TowerToHyperService::new(routes::all(&server));
    while !server.interrupt.is_cancelled() {
        let next =
            async { Some((room.clone().acquire_owned().await.ok()?, listener.accept().await.ok()?.0)) };
        let Ok(Some((place, stream))) = timeout(POLL, next).await else { continue };
        // Progress comes in small pieces, which must not wait for each other.
        _ = stream.set_nodelay(true);
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(guard::REQUEST_TIMEOUT).max_buf_size(64 << 10);
        let connection = http.serve_connection(TokioIo::new(stream), service.clone());
        tokio::spawn(async move {
            let _place = place;
            connection.await
        });
    }
    server.jobs.until_ended().await;
    Ok(())
}
