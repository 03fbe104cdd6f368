//! Who may ask, and what every answer is allowed to do in the browser.
//!
//! The page runs code, so three things must all hold. The secret keeps out other users of this machine. `Host` gives
//! away a site whose own name has been pointed here. `Origin` gives away another site's page that has got hold of the
//! address.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use banrye_text::{Language, Phrase, phrase};

use super::server::{Refusal, Server};

/// The time for a request's head, and again for its body.
pub(super) const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// A statement of the largest size fits, with two programs.
const MAX_BODY_BYTES: usize = 8 << 20;

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Lets a request through, whole and with its [`Language`] as an extension, or refuses it.
pub(super) async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let language = language(&request);
    let mut response = match admit(&server, request).await {
        Ok(mut request) => {
            request.extensions_mut().insert(language);
            next.run(request).await
        }
        Err((status, cause)) => Refusal::new(status, language, &cause).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The page's own choice, or else Korean if the terminal or the browser prefers it.
fn language(request: &Request) -> Language {
    let chosen = request
        .uri()
        .query()
        .into_iter()
        .flat_map(|query| query.split('&'))
        .find_map(|pair| pair.strip_prefix("lang="));
    let preferred = request.headers().get(header::ACCEPT_LANGUAGE).map(HeaderValue::as_bytes);
    match (chosen, preferred) {
        (Some("ko"), _) | (None, Some([b'k', b'o', ..])) => Language::Korean,
        (Some(_), _) => Language::English,
        (None, _) => Language::current(),
    }
}

async fn admit(server: &Server, request: Request) -> Result<Request, (StatusCode, Phrase)> {
    if !is_from_the_page(server, &request) {
        let cause = phrase!(
            "This address is not, or no longer, the page's. Open the one that `banrye serve` printed; it is new at each start.",
            "페이지의 주소가 아니거나 예전 주소입니다. `banrye serve`가 출력한 주소를 여세요. 시작할 때마다 바뀝니다."
        );
        return Err((StatusCode::FORBIDDEN, cause));
    }
    let (head, body) = request.into_parts();
    let megabytes = MAX_BODY_BYTES >> 20;
    let too_large = (
        StatusCode::PAYLOAD_TOO_LARGE,
        phrase!(
            "the page can send at most {megabytes} MB at once",
            "페이지는 한 번에 {megabytes} MB까지만 보낼 수 있습니다"
        ),
    );
    if axum::body::HttpBody::size_hint(&body).lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large);
    }
    match tokio::time::timeout(REQUEST_TIMEOUT, to_bytes(body, MAX_BODY_BYTES)).await {
        Ok(Ok(bytes)) => Ok(Request::from_parts(head, Body::from(bytes))),
        Ok(Err(_)) => Err(too_large),
        Err(_) => Err((
            StatusCode::REQUEST_TIMEOUT,
            phrase!("the request did not arrive in time", "요청이 제시간에 도착하지 않았습니다"),
        )),
    }
}

fn is_from_the_page(server: &Server, request: &Request) -> bool {
    let all = |name| request.headers().get_all(name).iter().map(HeaderValue::as_bytes).collect::<Vec<_>>();
    let is_own = |name: &&str| {
        // A browser leaves out the usual port.
        let host = if server.port == 80 { (*name).to_owned() } else { format!("{name}:{}", server.port) };
        let origins = all(header::ORIGIN);
        // A browser names the origin of every request but a plain read.
        all(header::HOST) == [host.as_bytes()]
            && (origins == [format!("http://{host}").as_bytes()]
                || (origins.is_empty() && request.method() == Method::GET))
    };
    let given = request.uri().path().split('/').nth(1).unwrap_or_default();
    // Hashes are compared in constant time.
    blake3::hash(given.as_bytes()) == blake3::hash(server.secret.as_bytes())
        && ["127.0.0.1", "localhost"].iter().any(is_own)
}
