//! The teacher's token, and the sign-in link that a browser can exchange for it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use rand::distr::{Alphanumeric, SampleString};
use rand::{rand_core::UnwrapErr, rngs::SysRng};
use subtle::ConstantTimeEq;
use tokio::time::Instant;
use tracing::warn;

use crate::bilingual::bilingual;
use crate::os;
use crate::session::Lang;

const VARIABLE: &str = "PLAYLINE_TEACHER_TOKEN";
const MIN_LENGTH: usize = 16;
const GENERATED_LENGTH: usize = 24;
/// A sign-in link lasts long enough for an old laptop to start its browser.
const LINK_LIFETIME: Duration = Duration::from_secs(120);
const RULE: &str = "16 characters or more, of ASCII letters, digits, punctuation and spaces";

/// The secret that unlocks the teacher's page. It has neither `Debug` nor `Display`, so it cannot
/// end up in a log.
pub struct Token {
    secret: String,
    /// The file in which the teacher can find it, or `None` if it came from the environment.
    pub file: Option<PathBuf>,
}

impl Token {
    /// Takes the token from the environment, or else from the file at `path`. If there is no such
    /// file, a new token is drawn and saved there.
    pub fn find(path: &Path, lang: Lang) -> Result<Self> {
        if let Some(value) = env::var_os(VARIABLE).filter(|value| !value.is_empty()) {
            let secret = value.to_string_lossy().trim().to_owned();
            ensure!(is_valid(&secret), "{VARIABLE} in the environment must be {RULE}");
            return Ok(Self { secret, file: None });
        }
        let file = path.display();
        let TokenFile { secret, is_private } = read_or_create(path).map_err(|error| {
            let why = bilingual!(
                "토큰 파일({file})을 쓸 수 없습니다: {error}. 쓸 수 있는 폴더에서 시작하거나 --token-file을 지정하세요",
                "cannot use the token file {file}: {error}. Start in a folder that can be written, or set --token-file",
            );
            why.into_error(lang)
        })?;
        if !is_valid(&secret) {
            let why = bilingual!(
                "{file}에 든 토큰이 잘못되었습니다. 그 파일을 지우면 새로 만듭니다",
                "the token in {file} must be {RULE}; delete the file for a new one",
            );
            return Err(why.into_error(lang));
        }
        if !is_private {
            warn!(file = ?path, "other users can read the teacher's token; delete the file for a new one");
        }
        Ok(Self { secret, file: Some(path.into()) })
    }

    pub fn matches(&self, offered: &str) -> bool {
        is_same(&self.secret, offered)
    }

    /// The token itself. Only a browser that has redeemed the sign-in link may be given it.
    pub(super) fn reveal(&self) -> &str {
        &self.secret
    }
}

/// The link that opens the teacher's page signed in. A link ends up in the browser's history and on
/// a command line, where the token must never be. So it carries a secret of its own, which the page
/// can exchange for the token just once.
#[derive(Default)]
pub struct SignInLink(Mutex<Option<IssuedLink>>);

struct IssuedLink {
    secret: String,
    issued_at: Instant,
}

impl SignInLink {
    /// Draws the secret for a new link. Any earlier link stops working.
    pub fn issue(&self) -> String {
        let secret = draw_secret();
        *self.0.lock() = Some(IssuedLink { secret: secret.clone(), issued_at: Instant::now() });
        secret
    }

    /// Uses the link up, and tells whether it was still good. A wrong secret leaves the link as it
    /// is, so that nobody can spoil it by guessing.
    pub(super) fn redeem(&self, offered: &str) -> bool {
        match self.0.lock().take_if(|link| is_same(&link.secret, offered)) {
            Some(link) => link.issued_at.elapsed() < LINK_LIFETIME,
            None => false,
        }
    }
}

fn draw_secret() -> String {
    Alphanumeric.sample_string(&mut UnwrapErr(SysRng), GENERATED_LENGTH)
}

/// Compares in constant time, so that a timing attack learns nothing.
fn is_same(secret: &str, offered: &str) -> bool {
    secret.as_bytes().ct_eq(offered.as_bytes()).into()
}

/// A token must be ASCII, because a browser sends nothing else in a header.
fn is_valid(secret: &str) -> bool {
    secret.len() >= MIN_LENGTH && secret.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

struct TokenFile {
    secret: String,
    /// Whether only its owner can read it.
    is_private: bool,
}

fn read_or_create(path: &Path) -> io::Result<TokenFile> {
    if !path.exists() {
        writeln!(os::create_private_file(path)?, "{}", draw_secret())?;
    }
    let bytes = fs::read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let is_private = os::is_private(&fs::metadata(path)?);
    Ok(TokenFile { secret: text.trim().to_owned(), is_private })
}

#[cfg(test)]
#[tokio::test(start_paused = true)]
async fn a_sign_in_link_works_once_and_briefly() {
    let link = SignInLink::default();
    assert!(!link.redeem(""));
    let replaced = link.issue();
    let secret = link.issue();
    assert_eq!([&replaced, &secret, &secret].map(|it| link.redeem(it)), [false, true, false]);
    let late = link.issue();
    tokio::time::advance(LINK_LIFETIME).await;
    assert!(!link.redeem(&late));
}
