//! Reads the config file, however Notepad has saved it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{EUC_KR, Encoding, UTF_8};
use toml::{Table, Value};

use super::SETTINGS;

/// The text of each setting in the file, as a flag would give it.
pub fn read(path: &Path) -> Result<HashMap<&'static str, String>> {
    let settings = fs::read(path).map_err(Into::into).and_then(|bytes| parse(&decode(&bytes)?));
    settings.with_context(|| format!("cannot read the config file {}", path.display()))
}

fn decode(bytes: &[u8]) -> Result<String> {
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => {
            encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        }
        None => [UTF_8, EUC_KR]
            .iter()
            .find_map(|it| it.decode_without_bom_handling_and_without_replacement(bytes)),
    };
    // UTF-16 without its byte-order mark passes for UTF-8 with a NUL after every letter.
    let text = text
        .filter(|text| !text.contains('\0'))
        .context("its encoding is unknown; save it as UTF-8")?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn parse(text: &str) -> Result<HashMap<&'static str, String>> {
    let table: Table = text.parse().map_err(|error: toml::de::Error| {
        let hint = "Text needs plain quotes, and a Windows path single ones: lang = \"en\", results = 'C:\\class.db'";
        anyhow::anyhow!("{error}{hint}")
    })?;
    let mut settings = HashMap::new();
    for (key, value) in table {
        let Some(setting) = SETTINGS.iter().find(|setting| setting.name == key.replace('_', "-"))
        else {
            let names = SETTINGS.map(|setting| setting.name).join(", ");
            bail!("{key:?} is not a setting; the settings are {names}");
        };
        let text = match value {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            Value::Boolean(switch) => switch.to_string(),
            other => {
                bail!("{key} is given as {}; it must be {}", other.type_str(), setting.allowed)
            }
        };
        ensure!(settings.insert(setting.name, text).is_none(), "{} is set twice", setting.name);
    }
    Ok(settings)
}
