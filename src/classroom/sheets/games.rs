//! `results.csv`: a row for each game.

use std::io::Write;

use anyhow::Result;

use super::Export;
use crate::session::League;
use crate::store::GameRow;

const HEADINGS: &str =
    "class finished_at name game outcome moves seconds hinted scripted ranked player label removed";

impl Export {
    pub(super) fn write_games(&self, csv: &mut csv::Writer<impl Write>) -> Result<()> {
        csv.write_record(HEADINGS.split(' '))?;
        self.snapshot.each(|game| {
            let GameRow { class, player, finished_at, duration, report } = game;
            let (name, removed) = self.attendee(class, player);
            Ok(csv.serialize((
                class,
                self.local_time(finished_at)?,
                name,
                report.game,
                report.outcome,
                report.moves,
                format!("{:.1}", duration.as_secs_f64()),
                report.moves_before_hint.is_some(),
                report.league() == League::Scripts,
                report.ranked,
                player,
                self.label(class),
                removed,
            ))?)
        })
    }
}
