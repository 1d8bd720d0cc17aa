//! Opens the room on the results that the settings choose.

use std::sync::Arc;

use anyhow::Result;

use super::config::Config;
use crate::bilingual::{Bilingual, bilingual};
use crate::classroom::{self, Classroom};
use crate::metrics::Metrics;

/// A file that cannot be used stops the start.
pub fn open_room(
    config: &Config,
    max_players: usize,
    metrics: &Arc<Metrics>,
) -> Result<Arc<Classroom>> {
    let settings = classroom::Settings { max_players, ..config.classroom() };
    let opened = Classroom::open(settings, config.results.as_deref(), metrics.clone());
    let classroom = opened.map_err(|cause| {
        let path = config.results.as_deref().unwrap_or("off".as_ref()).display();
        let Bilingual { ko, en } = cause.words();
        let why = bilingual!(
            "결과 파일({path})을 쓸 수 없습니다: {ko}.\n다른 파일을 쓰려면 --results FILE, 아무것도 남기지 않으려면 --results off로 시작하세요.",
            "cannot use the results file {path}: {en}.\nOr start with --results FILE for another file, or --results off to keep nothing.",
        );
        why.into_error(config.error_lang())
    })?;
    // A person starts the server for a lesson. A service manager may restart it at any hour.
    if config.on_terminal {
        classroom.start_class_if_over();
    }
    Ok(classroom)
}
