//! Settings, credentials and the network.

use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use secrecy::ExposeSecret;

use super::stand_in::{ACTIONS, APP, APP_ID, Access, Options, REPOSITORY, StandIn};
use super::{assert_fails, connect, settings, site, start, statuses};
use crate::host::github::pace::Clock;
use crate::host::{Credentials, GitHub, Host, HostError, Settings};

const MINT: &str = "apps/create-installation-access-token";

fn as_app(site: &StandIn, id: &str, key: &str) -> Settings {
    Settings { credentials: Credentials::App { id: id.into(), key: key.into() }, ..settings(site) }
}

fn app_key(site: &StandIn) -> String {
    fs::read_to_string(site.install_app()).unwrap()
}

#[test]
fn an_app_on_enterprise_server_knows_its_own_comments() {
    let site = site(Options { enterprise: true, ..Options::default() });
    let number = site.open_pull_request("topic");
    site.comment(number, ACTIONS, "<!-- status -->\nFrom another bot");
    let on_one_line = app_key(&site).replace('\n', "\\n");
    let api_url = format!("{}/", site.api_url());
    let (host, _) = connect(Settings { api_url, ..as_app(&site, APP_ID, &on_one_line) });

    host.check_pull_request_access("main").unwrap();
    host.ensure_comment(number, "<!-- status -->", "Working").unwrap();
    host.ensure_comment(number, "<!-- status -->", "Done").unwrap();

    let conversation = site.pull_request(number).conversation;
    let seen: Vec<_> = conversation.iter().map(|it| (&*it.author, &it.body[16..])).collect();
    assert_eq!(seen, [(ACTIONS, "From another bot"), (APP, "Done")]);
    assert_eq!(statuses(&site, MINT), [201]);
}

#[test]
fn an_apps_token_is_minted_again_when_old_or_refused() {
    let site = site(Options::default());
    let (host, clock) = connect(as_app(&site, APP_ID, &app_key(&site)));
    let token = || host.git_token().unwrap().expose_secret().to_owned();

    let first = token();
    clock.sleep(Duration::from_secs(30 * 60)).unwrap();
    assert_eq!(token(), first);
    clock.sleep(Duration::from_secs(20 * 60)).unwrap();
    assert_ne!(token(), first);

    site.expire_tokens();
    host.repository().unwrap();
    assert_eq!(statuses(&site, "repos/get"), [401, 200]);
    assert_eq!(statuses(&site, MINT).len(), 3);
}

#[test]
fn an_app_that_github_refuses_gets_the_remedy() {
    let site = site(Options::default());
    let (revoked, key) = (app_key(&site), app_key(&site));
    let repository = |settings| connect(settings).0.repository();

    assert_fails(repository(as_app(&site, APP_ID, &revoked)), "belong together");
    assert_fails(repository(as_app(&site, "Iv23.other", &key)), "Check the App's ID");
    let elsewhere = Settings { repository: "acme/other".into(), ..as_app(&site, APP_ID, &key) };
    assert_fails(repository(elsewhere), "install the App");

    site.grant(Access::Write, Access::Read);
    let (host, _) = connect(as_app(&site, APP_ID, &key));
    assert_fails(
        host.check_pull_request_access("main"),
        "App the permission `pull-requests: write`",
    );
}

#[test]
fn settings_that_cannot_work_are_refused_before_any_request() {
    let site = site(Options::default());
    let key_file = site.install_app();
    let key = fs::read_to_string(&key_file).unwrap();
    let public_key = fs::read_to_string(key_file.with_extension("pub")).unwrap();
    let with_url = |url: &str| Settings { api_url: url.into(), ..settings(&site) };
    let with_name = |name: &str| Settings { repository: name.into(), ..settings(&site) };
    let with_token =
        |token: &str| Settings { credentials: Credentials::Token(token.into()), ..settings(&site) };
    let with_ca = |file| Settings { ca_file: Some(file), ..settings(&site) };
    let broken = key_file.with_extension("crt");
    fs::write(&broken, "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n").unwrap();

    for (settings, words) in [
        (with_url("127.0.0.1/api/v3"), "GITHUB_API_URL"),
        (with_url(&site.api_url().replace("//", "//me:hunter2@")), "no user, password"),
        (with_name("shop"), "OWNER/NAME"),
        (with_name("acme/.."), "OWNER/NAME"),
        (with_name("acme/shop/pulls"), "OWNER/NAME"),
        (with_token(" "), "GITHUB_TOKEN"),
        (with_token("hunter2\nmore"), "GITHUB_TOKEN"),
        (as_app(&site, &key, &key), "App's ID"),
        (as_app(&site, APP_ID, "hunter2"), "RSA private key"),
        (as_app(&site, APP_ID, &key[..200]), "RSA private key"),
        (as_app(&site, APP_ID, &public_key), "RSA private key"),
        (with_ca(key_file.with_extension("missing")), "can't be read"),
        (with_ca(key_file.clone()), "holds no certificate"),
        (with_ca(broken), "Check the certificates"),
    ] {
        let result = GitHub::connect(settings);
        assert!(matches!(result, Err(HostError::Settings(_))), "expected: {words}");
        assert_fails(result, words);
    }
    assert!(site.requests().is_empty());
}

#[test]
fn the_access_check_names_what_is_missing_and_changes_nothing() {
    let (site, host, _) = start();
    let refs = site.refs();
    let check = || host.check_pull_request_access("main");

    check().unwrap();
    site.grant(Access::Read, Access::Write);
    assert_fails(check(), "Add `contents: write`");
    site.grant(Access::Write, Access::Read);
    assert_fails(check(), "Add `pull-requests: write`");
    site.grant(Access::Write, Access::Write);
    site.forbid_pull_requests_by_actions();
    assert_fails(check(), "Allow GitHub Actions to create and approve pull requests");
    site.expire_tokens();
    assert_fails(check(), "expired");

    assert_eq!((site.refs(), site.pull_requests().len()), (refs, 1));
}

#[test]
fn a_private_authority_is_trusted_only_when_named() {
    let site = site(Options { tls: true, ..Options::default() });

    let (host, clock) = connect(settings(&site));
    assert_fails(host.repository(), "private certificate authority");
    assert!(site.requests().is_empty() && clock.sleeps().is_empty());

    let (host, _) = connect(Settings { ca_file: Some(site.ca_file()), ..settings(&site) });
    assert_eq!(host.repository().unwrap().clone_url, site.clone_url());
}

/// Variables belong to a process, so this test starts itself again as the client.
#[test]
fn follows_the_proxy_variables_and_the_systems_authorities() {
    if let (Ok(api_url), Ok(token)) = (env::var("STAND_IN_URL"), env::var("STAND_IN_TOKEN")) {
        let credentials = Credentials::Token(token.into());
        let direct =
            Settings { api_url, repository: REPOSITORY.into(), credentials, ca_file: None };
        assert_eq!(GitHub::connect(direct).unwrap().repository().unwrap().default_branch, "main");
        return;
    }
    for tls in [false, true] {
        let site = site(Options { tls, proxy: true, ..Options::default() });
        assert_fails(connect(settings(&site)).0.repository(), "HTTPS_PROXY");

        let mut client = Command::new(env::current_exe().unwrap());
        client.args(["--exact", thread::current().name().unwrap()]);
        client.env("STAND_IN_URL", site.api_url()).env("STAND_IN_TOKEN", site.token());
        client.envs(tls.then(|| ("SSL_CERT_FILE", site.ca_file())));
        site.route(&mut client);
        let ran = client.output().unwrap();

        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
        assert_eq!(statuses(&site, "repos/get"), [200]);
    }
}
