//! The teacher's token, and the pass that stands for it in a link.

use std::io::{ErrorKind, Write};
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

use crate::os;
use crate::session::Lang;

const VARIABLE: &str = "PLAYLINE_TEACHER_TOKEN";
const MIN_LENGTH: usize = 16;
const GENERATED_LENGTH: usize = 24;
/// Long enough for an old laptop to start its browser.
const PASS_LIFETIME: Duration = Duration::from_secs(120);
const RULE: &str = "16 characters or more, of ASCII letters, digits, punctuation and spaces";

/// Where the teacher finds the token.
pub enum TokenSource {
    Environment,
    File(PathBuf),
    /// The file could not be written, so nobody knows the token.
    Nowhere,
}

/// It has neither `Debug` nor `Display`, so it cannot end up in a log.
pub struct Token {
    secret: String,
    source: TokenSource,
}

impl Token {
    /// Takes the token from the environment, else from `file`, else draws one into `file`.
    pub fn find(file: &Path, lang: Lang) -> Result<Self> {
        if let Some(value) = env::var_os(VARIABLE).filter(|value| !value.is_empty()) {
            let secret = value.to_string_lossy().trim().to_owned();
            ensure!(is_valid(&secret), "{VARIABLE} in the environment must be {RULE}");
            return Ok(Self { secret, source: TokenSource::Environment });
        }
        let path = file.to_owned();
        let fresh = draw_secret();
        match read_or_create(&path, &fresh) {
            Ok((secret, private)) => {
                let file = path.display();
                ensure!(
                    is_valid(&secret),
                    lang.pick(
                        format!(
                            "{file}에 든 토큰이 잘못되었습니다. 그 파일을 지우면 새로 만듭니다"
                        ),
                        format!(
                            "the token in {file} must be {RULE}; delete the file for a new one"
                        ),
                    )
                );
                if !private {
                    warn!(file = ?path, "other users can read the teacher's token; delete the file for a new one");
                }
                Ok(Self { secret, source: TokenSource::File(path) })
            }
            Err(error) => {
                warn!(file = ?path, %error, "cannot keep the teacher's token, so nobody can sign in with it");
                Ok(Self { secret: fresh, source: TokenSource::Nowhere })
            }
        }
    }

    pub fn source(&self) -> &TokenSource {
        &self.source
    }

    pub fn matches(&self, offered: &str) -> bool {
        is_same(&self.secret, offered)
    }

    /// Only for whoever has redeemed a pass.
    pub(super) fn reveal(&self) -> &str {
        &self.secret
    }
}

/// A one-time password. A link ends up in the browser's history and on a command line, where the
/// token must never be.
#[derive(Default)]
pub struct Pass(Mutex<Option<(String, Instant)>>);

impl Pass {
    /// Draws a pass, which replaces any earlier one.
    pub fn issue(&self) -> String {
        self.0.lock().insert((draw_secret(), Instant::now())).0.clone()
    }

    /// A wrong offer leaves the pass as it is, so that nobody can spoil it.
    pub(super) fn redeem(&self, offered: &str) -> bool {
        let used = self.0.lock().take_if(|(secret, _)| is_same(secret, offered));
        used.is_some_and(|(_, issued)| issued.elapsed() < PASS_LIFETIME)
    }
}

fn draw_secret() -> String {
    Alphanumeric.sample_string(&mut UnwrapErr(SysRng), GENERATED_LENGTH)
}

/// Compares in constant time, so that a timing attack learns nothing.
fn is_same(secret: &str, offered: &str) -> bool {
    secret.as_bytes().ct_eq(offered.as_bytes()).into()
}

/// A browser sends nothing but ASCII in a header.
fn is_valid(secret: &str) -> bool {
    secret.len() >= MIN_LENGTH && secret.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// The token in the file, which becomes `fresh` if there is no file, and whether the file is private.
fn read_or_create(path: &Path, fresh: &str) -> io::Result<(String, bool)> {
    if !path.exists() {
        // A temporary file is its owner's alone, and another server never sees it half written.
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        writeln!(file, "{fresh}")?;
        match file.persist_noclobber(path) {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
                return Err(failure.error);
            }
            _ => {}
        }
    }
    let bytes = fs::read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok((text.trim().to_owned(), os::is_private(&fs::metadata(path)?)))
}

#[cfg(test)]
#[tokio::test(start_paused = true)]
async fn a_pass_works_once_and_briefly() {
    let pass = Pass::default();
    assert!(!pass.redeem(""));
    let (replaced, secret) = (pass.issue(), pass.issue());
    assert_eq!([&replaced, &secret, &secret].map(|it| pass.redeem(it)), [false, true, false]);
    let late = pass.issue();
    tokio::time::advance(PASS_LIFETIME).await;
    assert!(!pass.redeem(&late));
}
