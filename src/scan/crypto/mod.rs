//! Hashes, ciphers, randomness, TLS, cookies and secrets.

mod algorithm;
mod cipher;
mod comparison;
mod cookie;
mod embedded;
mod hash;
mod jwt;
mod key_size;
mod names;
mod protocol;
mod random;
mod secret;
#[cfg(test)]
mod tests;
mod trust;
mod values;

use super::rule::Family;

pub(super) static FAMILY: Family = Family {
    patterns: &[include_str!("../patterns/crypto.yml")],
    rules: &[
        hash::WEAK_HASH,
        hash::WEAK_PASSWORD_HASH,
        cipher::WEAK_CIPHER,
        cipher::RSA_WITHOUT_PADDING,
        cipher::WEAK_SIGNATURE,
        cipher::NULL_CIPHER,
        cipher::STATIC_IV,
        key_size::WEAK_KEY_SIZE,
        random::WEAK_RANDOM,
        random::PREDICTABLE_SEED,
        trust::UNVERIFIED_TLS,
        trust::UNVERIFIED_HOSTNAME,
        protocol::WEAK_TLS_PROTOCOL,
        cookie::INSECURE_COOKIE,
        cookie::COOKIE_WITHOUT_HTTPONLY,
        secret::HARD_CODED_KEY,
        secret::HARD_CODED_SECRET,
        comparison::TIMING_UNSAFE_COMPARISON,
        jwt::UNVERIFIED_JWT,
    ],
};
