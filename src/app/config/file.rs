//! Reads the config file.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use encoding_rs::UTF_8;
use toml::{Spanned, Value};

use crate::bilingual::{Bilingual, bilingual};

const EXAMPLES: &str = "lang = \"en\", results = 'C:\\class.db'";

/// The text of each setting in the file, as a flag would give it. `names` are the settings that exist.
pub fn read(path: &Path, names: &[&str]) -> Result<HashMap<String, String>, Bilingual> {
    let settings = match fs::read(path) {
        Ok(bytes) => parse(&bytes, names),
        Err(error) => Err(bilingual!("{error}", "{error}")),
    };
    let path = path.display();
    settings.map_err(|Bilingual { ko, en }| {
        bilingual!(
            "설정 파일({path})을 읽을 수 없습니다: {ko}",
            "cannot read the config file {path}: {en}",
        )
    })
}

fn parse(bytes: &[u8], names: &[&str]) -> Result<HashMap<String, String>, Bilingual> {
    // `decode` follows a byte-order mark, so UTF-16 works too.
    let (text, _, malformed) = UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(bilingual!(
            "인코딩을 알 수 없습니다. UTF-8로 저장하세요",
            "its encoding is unknown; save it as UTF-8",
        ));
    }
    let table: BTreeMap<String, Spanned<Value>> = toml::from_str(&text).map_err(|error| {
        bilingual!(
            "{error}글자는 곧은 따옴표로, Windows 경로는 작은따옴표로 감싸세요: {EXAMPLES}\n붙여 넣은 줄이라면 빈칸까지 직접 다시 입력해 보세요",
            "{error}Text needs plain quotes and spaces, and a Windows path single quotes: {EXAMPLES}",
        )
    })?;
    let mut settings = HashMap::new();
    for (key, value) in table {
        let name = key.replace('_', "-");
        if !names.contains(&name.as_str()) {
            let names = names.join(", ");
            return Err(bilingual!(
                "없는 설정입니다: {key:?}. 쓸 수 있는 설정: {names}",
                "{key:?} is not a setting; the settings are {names}",
            ));
        }
        let as_written = &text[value.span()];
        if has_lone_backslash_in_double_quotes(as_written) {
            return Err(bilingual!(
                "{key} = {as_written}: 큰따옴표 안에서는 역슬래시(\\)와 그 뒤의 글자가 다른 글자로 바뀝니다. Windows 경로는 작은따옴표로 감싸세요: {EXAMPLES}",
                "{key} = {as_written} has a backslash, which double quotes turn into another character. Put a Windows path in single quotes: {EXAMPLES}",
            ));
        }
        if settings.insert(name, text_of(&key, value.into_inner())?).is_some() {
            return Err(bilingual!("{key} 설정이 두 번 나옵니다", "{key} is set twice"));
        }
    }
    Ok(settings)
}

/// TOML reads the `\r` of `"\results.db"` and the `\x20` of `"D:\x2026.db"` as escapes, which gives
/// another path. No setting needs an escape, so the only one allowed is `\\`, the backslash itself.
fn has_lone_backslash_in_double_quotes(as_written: &str) -> bool {
    as_written.starts_with('"') && as_written.replace(r"\\", "").contains('\\')
}

fn text_of(key: &str, value: Value) -> Result<String, Bilingual> {
    match value {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Boolean(switch) => Ok(switch.to_string()),
        other => {
            let kind = other.type_str();
            Err(bilingual!(
                "{key}의 값은 글자나 정수여야 합니다(지금은 {kind})",
                "{key} is given as {kind}, not as text or a whole number",
            ))
        }
    }
}
