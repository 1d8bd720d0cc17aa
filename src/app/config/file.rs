//! Reads the config file, however Notepad has saved it.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{EUC_KR, UTF_8};
use toml::{Table, Value};

const QUOTES: &str = "Text needs plain quotes, and a Windows path single ones: \
    lang = \"en\", results = 'C:\\class.db'";

/// The text of each setting in the file, as a flag would give it.
pub fn read(path: &str, names: &[&str]) -> Result<HashMap<String, String>> {
    let settings = fs::read(path).map_err(Into::into).and_then(|bytes| parse(&bytes, names));
    settings.with_context(|| format!("cannot read the config file {path}"))
}

fn parse(bytes: &[u8], names: &[&str]) -> Result<HashMap<String, String>> {
    // Korean Notepad's "ANSI" is CP949. `decode` lets a byte-order mark overrule either choice.
    let (text, _, malformed) =
        if str::from_utf8(bytes).is_ok() { UTF_8 } else { EUC_KR }.decode(bytes);
    ensure!(!malformed && !text.contains('\0'), "its encoding is unknown; save it as UTF-8");
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut settings = HashMap::new();
    for (key, value) in text.parse::<Table>().map_err(|error| anyhow!("{error}{QUOTES}"))? {
        let name = key.replace('_', "-");
        ensure!(
            names.contains(&&*name),
            "{key:?} is not a setting; the settings are {}",
            names.join(", ")
        );
        let text = match value {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            Value::Boolean(switch) => switch.to_string(),
            other => bail!("{key} is given as {}, not as text or a whole number", other.type_str()),
        };
        ensure!(settings.insert(name, text).is_none(), "{key} is set twice");
    }
    Ok(settings)
}
