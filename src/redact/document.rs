//! Markers for what people read: comments, commit messages, reports and logs.

use std::borrow::Cow;
use std::env;
use std::sync::{LazyLock, PoisonError, RwLock};

use super::secret::{Secret, merged, overlaps, replaced};
use super::{Known, detect, marker};

/// A marker changes what stands around its neighbours, and so may bring another secret to light.
const PASSES: usize = 4;

static REMEMBERED: LazyLock<RwLock<Known>> = LazyLock::new(RwLock::default);

/// From now on, documents and logs hide the secrets of this file wherever they stand, as in the
/// message of a failed test.
pub(crate) fn remember(file: &str) {
    let secrets = detect::credentials(file);
    REMEMBERED.write().unwrap_or_else(PoisonError::into_inner).learn(file, &secrets);
}

/// `text` with `<REDACTED:TYPE:hmac>` for each secret. Markers that it has stay as they are.
pub(crate) fn for_document(text: &str) -> Cow<'_, str> {
    signed(text, |_, _| false)
}

/// Like [`for_document`], but an error can still name the server that the operator chose.
pub(crate) fn for_log(text: &str) -> Cow<'_, str> {
    static TYPED: LazyLock<String> = LazyLock::new(|| {
        let words = env::args_os().chain(env::vars_os().map(|(_, value)| value));
        words.map(|word| word.to_string_lossy().into_owned() + "\n").collect()
    });
    signed(text, |text, Secret { range, kind }| {
        // A git remote, a proxy or a mirror is typed into a file.
        let before = text[..range.start].trim_end_matches('[');
        let is_server = || ["http://", "https://", "git@"].iter().any(|it| before.ends_with(it));
        kind.is_address() && (is_server() || TYPED.contains(&text[range.clone()]))
    })
}

fn signed(text: &str, stays: impl Fn(&str, &Secret) -> bool) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for _ in 0..PASSES {
        let mut secrets = detect::secrets(&text);
        secrets.extend(REMEMBERED.read().unwrap_or_else(PoisonError::into_inner).find(&text));
        if secrets.is_empty() {
            break;
        }
        let markers = marker::traces(&text);
        secrets.retain(|secret| !stays(&text, secret) && !overlaps(&markers, &secret.range));
        if secrets.is_empty() {
            break;
        }
        let mut met = Known::default();
        met.learn(&text, &secrets);
        secrets.extend(met.find(&text).into_iter().filter(|it| !overlaps(&markers, &it.range)));
        text = replaced(&text, &merged(secrets), marker::signed).into();
    }
    text
}
