//! Opens the room on the results that the settings choose.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::config::Config;
use crate::bilingual::{Bilingual, bilingual};
use crate::classroom::{self, Classroom};
use crate::metrics::Metrics;
use crate::store::OpenError;

/// A file that cannot be used stops the start.
pub fn open_room(
    config: &Config,
    max_players: usize,
    metrics: &Arc<Metrics>,
) -> Result<Arc<Classroom>> {
    let settings = classroom::Settings { max_players, ..config.classroom() };
    let Some(path) = &config.results else {
        return Classroom::open(settings, None, metrics.clone());
    };
    let classroom = Classroom::open(settings, Some(path), metrics.clone())
        .map_err(|error| why(&error, path).into_error(config.error_lang()))?;
    if config.on_terminal {
        classroom.start_class_unless_recent();
    }
    Ok(classroom)
}

fn why(error: &anyhow::Error, path: &Path) -> Bilingual {
    let cause = match error.downcast_ref::<OpenError>() {
        Some(cause) => in_korean(cause),
        None => error.root_cause().to_string(),
    };
    let path = path.display();
    bilingual!("결과 파일({path})을 쓸 수 없습니다: {cause}", "{error:#}")
}

fn in_korean(cause: &OpenError) -> String {
    match cause {
        OpenError::InUse => "다른 playline 서버가 쓰고 있습니다. 켜 둔 그 창을 쓰세요".into(),
        OpenError::ReadOnly => "읽기 전용입니다".into(),
        OpenError::ReadOnlyFolder(folder) => format!("폴더 {}에 쓸 수 없습니다", folder.display()),
        OpenError::NoFolder(folder) => format!("폴더가 없습니다: {}", folder.display()),
        OpenError::NotAFile => "파일이 아닙니다".into(),
        OpenError::Foreign => "playline의 결과 파일이 아닙니다. 다른 이름을 고르세요".into(),
        OpenError::NewerFormat(format) => {
            format!("더 새로운 playline이 만든 파일(형식 {format})입니다. 그 버전으로 여세요")
        }
    }
}
