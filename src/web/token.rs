//! The teacher's token.

use std::io::{ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Result, ensure};
use rand::distr::{Alphanumeric, SampleString};
use rand::{rand_core::UnwrapErr, rngs::SysRng};
use subtle::ConstantTimeEq;
use tracing::warn;

use crate::os;

const VARIABLE: &str = "PLAYLINE_TEACHER_TOKEN";
const MIN_LENGTH: usize = 16;
const GENERATED_LENGTH: usize = 24;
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
    pub fn find(file: &Path) -> Result<Self> {
        if let Some(value) = env::var_os(VARIABLE).filter(|value| !value.is_empty()) {
            let secret = value.to_string_lossy().trim().to_owned();
            ensure!(is_valid(&secret), "{VARIABLE} in the environment must be {RULE}");
            return Ok(Self { secret, source: TokenSource::Environment });
        }
        let path = path::absolute(file)?;
        let fresh = Alphanumeric.sample_string(&mut UnwrapErr(SysRng), GENERATED_LENGTH);
        match read_or_create(&path, &fresh) {
            Ok((secret, private)) => {
                ensure!(
                    is_valid(&secret),
                    "the token in {} must be {RULE}; delete the file for a new one",
                    path.display()
                );
                if !private {
                    warn!(file = ?path, "other users can read the teacher's token; delete the file for a new one");
                }
                Ok(Self { secret, source: TokenSource::File(path) })
            }
            Err(error) => {
                warn!(file = ?path, %error, "cannot keep the teacher's token, so the teacher's page is locked");
                Ok(Self { secret: fresh, source: TokenSource::Nowhere })
            }
        }
    }

    pub fn source(&self) -> &TokenSource {
        &self.source
    }

    /// Compares in constant time, so that a timing attack learns nothing.
    pub fn matches(&self, offered: &str) -> bool {
        self.secret.as_bytes().ct_eq(offered.as_bytes()).into()
    }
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
