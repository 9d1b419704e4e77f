//! A blocking MCP client that offers the server nothing: no roots, no sampling, no questions.

use std::error::Error;
use std::iter;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rmcp::model::{CallToolRequestParams, ClientCapabilities, ClientConfig, Implementation, Tool};
use rmcp::service::{ClientInitializeError, RunningService};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::common::client_side_sse::NeverRetry;
use rmcp::transport::streamable_http_client::{
    StreamableHttpClientTransportConfig, StreamableHttpError,
};
use rmcp::{RoleClient, ServiceError, ServiceExt};
use secrecy::ExposeSecret;

use super::lookup::Question;
use crate::model::backend::{Fault, route, wait};
use crate::model::settings::DocsServer;

const PATIENCE: Duration = Duration::from_secs(30);
const LARGEST_ANSWER: usize = 1 << 20;
const MOST_PAGES: usize = 20;
const FAREWELL: Duration = Duration::from_millis(500);

pub(super) enum Failure {
    /// The server works, and has no answer to this question.
    Declined(String),
    Denied,
    Broken(String),
    Interrupted,
}

pub(super) struct Session {
    service: RunningService<RoleClient, ClientConfig>,
    /// For each answer.
    pub patience: Duration,
}

impl Session {
    pub(super) fn open(server: &DocsServer, ca_file: Option<&Path>) -> Result<Self, Failure> {
        let client = route(&server.url, ca_file)?.client;
        let mut config = StreamableHttpClientTransportConfig::with_uri(server.url.as_str())
            .max_sse_event_size(LARGEST_ANSWER)
            .max_json_response_size(LARGEST_ANSWER);
        config.retry_config = Arc::new(NeverRetry::default());
        config.auth_header = server.key.as_ref().map(|key| key.expose_secret().to_owned());
        let us = Implementation::new("burnish", env!("CARGO_PKG_VERSION"));
        let service = wait(Instant::now() + PATIENCE, async {
            let transport = StreamableHttpClientTransport::with_client(client, config);
            ClientConfig::new(ClientCapabilities::default(), us).serve(transport).await
        })?;
        match service {
            Ok(service) => Ok(Self { service, patience: PATIENCE }),
            Err(ClientInitializeError::TransportError { error, .. }) => Err(broken(&*error.error)),
            Err(error) => Err(broken(&error)),
        }
    }

    /// Its name and version, if it tells.
    pub(super) fn product(&self) -> Option<String> {
        let info = self.service.peer_info()?;
        info.server_info.as_ref().map(|server| format!("{} {}", server.name, server.version))
    }

    pub(super) fn tools(&self) -> Result<Vec<Tool>, Failure> {
        let listing = self.service.list_all_tools_with_max_pages(MOST_PAGES);
        Ok(wait(Instant::now() + self.patience, listing)?.map_err(failure)?.items)
    }

    pub(super) fn ask(&self, question: Question) -> Result<String, Failure> {
        let (tool, arguments) = question.into_parts();
        let call = CallToolRequestParams::new(tool).with_arguments(arguments);
        let answer =
            wait(Instant::now() + self.patience, self.service.call_tool(call))?.map_err(failure)?;
        let texts = answer.content.iter().filter_map(|part| Some(part.as_text()?.text.as_str()));
        let text = texts.collect::<Vec<_>>().join("\n");
        if answer.is_error == Some(true) { Err(Failure::Declined(text)) } else { Ok(text) }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = wait(Instant::now() + FAREWELL, self.service.close());
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Interrupted => Self::Interrupted,
            Fault::Unreachable(cause) => Self::Broken(cause),
            _ => Self::Broken("no answer in time".to_owned()),
        }
    }
}

fn failure(error: ServiceError) -> Failure {
    match error {
        ServiceError::McpError(error) => Failure::Declined(error.message.into_owned()),
        ServiceError::TransportSend(error) => broken(&*error.error),
        error => broken(&error),
    }
}

/// Takes the innermost error: the outer ones name only layers, and the address.
fn broken(error: &(dyn Error + 'static)) -> Failure {
    let error: &(dyn Error + 'static) = match error.downcast_ref() {
        Some(StreamableHttpError::<reqwest::Error>::Client(error)) => error,
        Some(StreamableHttpError::AuthRequired(_) | StreamableHttpError::InsufficientScope(_)) => {
            return Failure::Denied;
        }
        Some(StreamableHttpError::HttpStatus(answer)) if matches!(answer.status, 401 | 403) => {
            return Failure::Denied;
        }
        _ => error,
    };
    let innermost = iter::successors(Some(error), |&error| error.source()).last();
    Failure::Broken(innermost.unwrap_or(error).to_string())
}
