//! Requests about one repository: signed in, paced and paged.

use std::sync::OnceLock;
use std::time::Duration;

use http::{Method, StatusCode};
use secrecy::SecretString;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use url::Url;

use super::Settings;
use super::auth::{App, Auth, is_one_word};
use super::failure::{Failure, Refusal, Situation};
use super::pace::{self, Clock, Writes};
use super::transport::{Answer, Transport};
use crate::host::HostError;
use crate::telemetry::{self, text::duration};

/// Long enough for a write that GitHub cut off to show up in the next read.
const PAUSES_BETWEEN_ATTEMPTS: [u64; 3] = [2, 4, 8];
const RATE_LIMITS_IN_A_ROW: u32 = 5;
/// The primary limit resets within an hour.
const LONGEST_RATE_LIMIT: Duration = Duration::from_secs(62 * 60);
const MOST_PAGES: usize = 300;

pub(super) struct Api {
    transport: Transport,
    auth: Auth,
    clock: Box<dyn Clock>,
    writes: Writes,
    login: OnceLock<String>,
    url: String,
    owner: String,
    name: String,
}

/// Anything that GitHub made. Reading its ID shows that the answer came from GitHub.
#[derive(Deserialize)]
pub(super) struct Identified {
    pub id: u64,
}

impl Api {
    pub(super) fn new(
        settings: Settings,
        client: reqwest::ClientBuilder,
        clock: Box<dyn Clock>,
    ) -> Result<Self, HostError> {
        let (owner, name) = owner_and_name(&settings.repository)?;
        Ok(Self {
            url: base_url(&settings.api_url)?,
            auth: Auth::new(settings.credentials)?,
            transport: Transport::new(client, settings.ca_file.as_deref())?,
            clock,
            writes: Writes::default(),
            login: OnceLock::new(),
            owner,
            name,
        })
    }

    /// Runs `operation` again after a failure that may pass. So it must read before it writes.
    pub(super) fn persist<T>(
        &self,
        doing: &str,
        mut operation: impl FnMut(&Self) -> Result<T, Failure>,
    ) -> Result<T, HostError> {
        let mut result = operation(self);
        for seconds in PAUSES_BETWEEN_ATTEMPTS {
            if !result.as_ref().is_err_and(Failure::may_pass) {
                break;
            }
            result = self.pause(seconds).and_then(|()| operation(self));
        }
        result.map_err(|failure| {
            let repository = &format!("{}/{}", self.owner, self.name);
            let as_app = matches!(self.auth, Auth::App(_));
            failure.explain(doing, &Situation { api_url: &self.url, repository, as_app })
        })
    }

    pub(super) fn pause(&self, seconds: u64) -> Result<(), Failure> {
        Ok(self.clock.sleep(Duration::from_secs(seconds))?)
    }

    pub(super) fn owner(&self) -> &str {
        &self.owner
    }

    /// `path` follows the repository's own, here and below.
    pub(super) fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Failure> {
        self.send(&Method::GET, &self.repository_url(path), None)?.json()
    }

    pub(super) fn list<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>, Failure> {
        let mut all = Vec::new();
        for page in 1..=MOST_PAGES {
            // Pages are counted, since a link could send the token to another host.
            let url = self.repository_url(&format!("{path}?per_page=100&page={page}"));
            let answer = self.send(&Method::GET, &url, None)?;
            all.extend(answer.json::<Vec<T>>()?);
            if !answer.header("link").is_some_and(|links| links.contains("rel=\"next\"")) {
                return Ok(all);
            }
        }
        Err(Failure::Unreadable)
    }

    pub(super) fn write<T: DeserializeOwned>(
        &self,
        method: &Method,
        path: &str,
        body: &Value,
    ) -> Result<T, Failure> {
        self.writes.wait_for_turn(&*self.clock)?;
        self.send(method, &self.repository_url(path), Some(body))?.json()
    }

    /// Who our comments are from. Only GraphQL tells that for every kind of token.
    pub(super) fn login(&self) -> Result<&str, Failure> {
        if let Some(login) = self.login.get() {
            return Ok(login);
        }
        let url = format!("{}/graphql", self.url.strip_suffix("/v3").unwrap_or(&self.url));
        let query = json!({ "query": "query { viewer { login } }" });
        let answer: Value = self.send(&Method::POST, &url, Some(&query))?.json()?;
        let login = answer["data"]["viewer"]["login"].as_str().ok_or(Failure::Unreadable)?;
        Ok(self.login.get_or_init(|| login.to_owned()))
    }

    pub(super) fn token(&self) -> Result<SecretString, Failure> {
        match &self.auth {
            Auth::Token(token) => Ok(token.clone()),
            Auth::App(app) => app.token(&*self.clock, || {
                self.mint(app).map_err(|failure| match failure {
                    Failure::Refused(refusal) => Failure::AppRefused(refusal),
                    other => other,
                })
            }),
        }
    }

    /// A token for this repository alone, however many the App is installed on.
    fn mint(&self, app: &App) -> Result<SecretString, Failure> {
        let url = self.repository_url("/installation");
        let Identified { id } = self.send_as(|| app.jwt(), &Method::GET, &url, None)?.json()?;
        let url = format!("{}/app/installations/{id}/access_tokens", self.url);
        let scope = json!({ "repositories": [self.name] });
        let minted: Value =
            self.send_as(|| app.jwt(), &Method::POST, &url, Some(&scope))?.json()?;
        let token = minted["token"].as_str().filter(|token| is_one_word(token));
        token.map(SecretString::from).ok_or(Failure::Unreadable)
    }

    fn repository_url(&self, path: &str) -> String {
        format!("{}/repos/{}/{}{path}", self.url, self.owner, self.name)
    }

    fn send(&self, method: &Method, url: &str, body: Option<&Value>) -> Result<Answer, Failure> {
        let send = || self.send_as(|| self.token(), method, url, body);
        match (send(), &self.auth) {
            (Err(failure), Auth::App(app)) if failure.has_status(StatusCode::UNAUTHORIZED) => {
                app.forget_token();
                send()
            }
            (result, _) => result,
        }
    }

    /// Waits out rate limits, which can outlast a credential: hence `bearer` is asked each time.
    fn send_as(
        &self,
        bearer: impl Fn() -> Result<SecretString, Failure>,
        method: &Method,
        url: &str,
        body: Option<&Value>,
    ) -> Result<Answer, Failure> {
        let mut limits = 0;
        loop {
            let answer = self.transport.exchange(method, url, body, &bearer()?)?;
            if answer.status.is_success() {
                return Ok(answer);
            }
            let Some(wait) = pace::rate_limit(&answer, limits, &*self.clock) else {
                let needs = permission_for(method, url.strip_prefix(&self.repository_url("")));
                let Answer { status, complaint, .. } = answer;
                return Err(Failure::Refused(Refusal { status, complaint, needs }));
            };
            limits += 1;
            if limits > RATE_LIMITS_IN_A_ROW || wait > LONGEST_RATE_LIMIT {
                return Err(Failure::RateLimited(wait));
            }
            telemetry::note("github", &format!("Waiting {} for the rate limit", duration(wait)));
            self.clock.sleep(wait)?;
        }
    }
}

fn permission_for(method: &Method, path: Option<&str>) -> &'static str {
    match path.and_then(|path| path.split(['/', '?']).nth(1)) {
        Some("pulls" | "issues") => "pull-requests: write",
        Some("code-scanning") => "security-events: write",
        _ if method == Method::GET => "contents: read",
        _ => "contents: write",
    }
}

// Neither of these errors repeats its input: a secret may have been put in the wrong place.

fn base_url(text: &str) -> Result<String, HostError> {
    let plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().is_none()
            && url.query().is_none()
            && url.fragment().is_none()
            && url.as_str().parse::<http::Uri>().is_ok()
    };
    let url = Url::parse(text).ok().filter(plain).ok_or_else(|| {
        HostError::Settings(
            "GitHub's API address is not a plain http or https URL.\n\
             Set GITHUB_API_URL to one like https://api.github.com or https://HOST/api/v3, \
             with no user, password or query."
                .into(),
        )
    })?;
    Ok(url.as_str().trim_end_matches('/').to_owned())
}

fn owner_and_name(repository: &str) -> Result<(String, String), HostError> {
    let is_name = |name: &str| {
        !matches!(name, "" | "." | "..")
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    match repository.split_once('/') {
        Some((owner, name)) if is_name(owner) && is_name(name) => Ok((owner.into(), name.into())),
        _ => Err(HostError::Settings(
            "The GitHub repository is not named as OWNER/NAME.\n\
             Set GITHUB_REPOSITORY to the two parts that follow the host in its address."
                .into(),
        )),
    }
}
