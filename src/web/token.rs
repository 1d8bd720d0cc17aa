//! The teacher's token, and the pass that stands for it in a link.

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
/// Long enough for an old laptop to start its browser.
const PASS_LIFETIME: Duration = Duration::from_secs(120);
const RULE: &str = "16 characters or more, of ASCII letters, digits, punctuation and spaces";

/// It has neither `Debug` nor `Display`, so it cannot end up in a log.
pub struct Token {
    secret: String,
    /// Where the teacher finds it. `None` is the environment.
    pub file: Option<PathBuf>,
}

impl Token {
    /// Takes the token from the environment, else from `path`, else draws one into `path`.
    pub fn find(path: &Path, lang: Lang) -> Result<Self> {
        if let Some(value) = env::var_os(VARIABLE).filter(|value| !value.is_empty()) {
            let secret = value.to_string_lossy().trim().to_owned();
            ensure!(is_valid(&secret), "{VARIABLE} in the environment must be {RULE}");
            return Ok(Self { secret, file: None });
        }
        let file = path.display();
        let (secret, is_private) = read_or_create(path).map_err(|error| {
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

/// The token in the file, which is drawn if there is no file, and whether the file is private.
fn read_or_create(path: &Path) -> io::Result<(String, bool)> {
    if !path.exists() {
        writeln!(os::create_private_file(path)?, "{}", draw_secret())?;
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
