//! Who the players are: names, codes and scores, kept in step with the rankings and the store.

use std::collections::HashMap;
use std::sync::Arc;

use super::absent::Earned;
use super::standings::Standings;
use super::{Code, Name};
use crate::session::{Leader, Outcome, Refusal, Report, Scorecard, Table};
use crate::store::{PlayerId, PlayerRow, Saved, Store};

/// A guest gets one of these only once there is something to put in it.
#[derive(Default)]
pub struct Player {
    pub name: Option<Name>,
    /// Everyone with a name has a code, and so has a guest on the play page.
    pub code: Option<Code>,
    pub earned: Earned,
    settled: Scorecard,
    /// A game that goes on after a hint, which the ranking already counts as abandoned.
    hinted: Option<Report>,
    /// Whether a stored game still needs this player's name.
    has_results: bool,
}

impl Player {
    fn card(&self) -> Scorecard {
        let mut card = self.settled;
        if let Some(report) = self.hinted {
            card.add(report);
        }
        card
    }

    /// Only players with a name are ranked.
    fn ranked_card(&self) -> Scorecard {
        if self.name.is_some() { self.card() } else { Scorecard::default() }
    }

    fn row(&self) -> Option<PlayerRow> {
        Some(PlayerRow {
            name: self.name.as_ref()?.text(),
            code: self.code.map(|code| code.to_string()),
        })
    }
}

pub struct Roster {
    /// Boxed, since a hash map keeps up to half of its slots empty.
    players: HashMap<PlayerId, Box<Player>>,
    by_name: HashMap<Box<str>, PlayerId>,
    by_code: HashMap<Code, PlayerId>,
    standings: Standings,
    store: Arc<Store>,
}

impl Roster {
    pub fn new(saved: &Saved, rank_min_wins: u32, store: Arc<Store>) -> Self {
        let mut roster = Self {
            players: HashMap::new(),
            by_name: HashMap::new(),
            by_code: HashMap::new(),
            standings: Standings::new(rank_min_wins),
            store,
        };
        for (&id, row) in &saved.players {
            let Some(code) = row.code.as_deref().and_then(Code::parse) else { continue };
            let name = Name::saved(row.name.clone());
            roster.by_name.insert(name.key(), id);
            roster.by_code.insert(code, id);
            roster.edit(id, |player| {
                (player.name, player.code, player.earned) = (Some(name), Some(code), Earned::Saved);
                player.has_results = saved.players_with_games.contains(&id);
            });
        }
        for game in &saved.games {
            if roster.players.contains_key(&game.player) {
                roster.add_score(game.player, game.report);
            }
        }
        roster
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id).map(Box::as_ref)
    }

    pub fn name(&self, id: PlayerId) -> Option<Arc<str>> {
        Some(self.get(id)?.name.as_ref()?.text())
    }

    /// A guest who has played nothing has an empty one.
    pub fn card(&self, id: PlayerId) -> Scorecard {
        self.get(id).map(Player::card).unwrap_or_default()
    }

    /// Everyone with a name, with that name folded.
    pub fn named(&self) -> impl Iterator<Item = (PlayerId, &str)> {
        self.by_name.iter().map(|(key, &id)| (id, &**key))
    }

    /// The owner of a code, as it was typed.
    pub fn find(&self, code: &str) -> Option<PlayerId> {
        self.by_code.get(&Code::parse(code)?).copied()
    }

    /// Names or renames a player, and gives their one lasting code.
    pub fn set_name(&mut self, id: PlayerId, name: Name) -> Result<Code, Refusal> {
        let key = name.key();
        if self.by_name.get(&key).is_some_and(|&owner| owner != id) {
            return Err(Refusal::NameTaken);
        }
        let code = self.code(id);
        let row = PlayerRow { name: name.text(), code: Some(code.to_string()) };
        match self.edit(id, |player| player.name.replace(name)) {
            Some(before) => {
                self.by_name.remove(&before.key());
                self.store.journal().update_player(id, row);
            }
            None => self.store.journal().add_player(id, row),
        }
        self.by_name.insert(key, id);
        Ok(code)
    }

    /// The player's code, drawn now if they have none.
    pub fn code(&mut self, id: PlayerId) -> Code {
        self.get(id).and_then(|player| player.code).unwrap_or_else(|| self.new_code(id))
    }

    /// Draws a code, and voids the one before it.
    pub fn new_code(&mut self, id: PlayerId) -> Code {
        let mut code = Code::random();
        while self.by_code.contains_key(&code) {
            code = Code::random();
        }
        let (void, row) = self.edit(id, |player| (player.code.replace(code), player.row()));
        if let Some(void) = void {
            self.by_code.remove(&void);
        }
        self.by_code.insert(code, id);
        if let Some(row) = row {
            self.store.journal().update_player(id, row);
        }
        code
    }

    /// Notes that the player's game is over, and whether the store has kept it.
    pub fn end_game(&mut self, id: PlayerId, stored: bool) {
        self.edit(id, |player| {
            player.hinted = None;
            player.has_results |= stored;
        });
    }

    pub fn add_score(&mut self, id: PlayerId, report: Report) {
        self.edit(id, |player| player.settled.add(report));
        if report.outcome != Outcome::Abandoned {
            self.earn(id, Earned::FinishedAGame);
        }
    }

    pub fn add_hint(&mut self, id: PlayerId, report: Report) {
        self.edit(id, |player| player.hinted = Some(report));
    }

    pub fn earn(&mut self, id: PlayerId, earned: Earned) {
        if let Some(player) = self.players.get_mut(&id) {
            player.earned = player.earned.max(earned);
        }
    }

    /// Frees the player's name and voids their code. Their results stay, under that name.
    pub fn remove(&mut self, id: PlayerId) {
        let Some(player) = self.players.remove(&id) else { return };
        self.standings.update(id, &player.ranked_card(), &Scorecard::default());
        if let Some(code) = player.code {
            self.by_code.remove(&code);
        }
        if let Some(name) = player.name {
            self.by_name.remove(&name.key());
            match player.has_results {
                true => self
                    .store
                    .journal()
                    .update_player(id, PlayerRow { name: name.text(), code: None }),
                false => self.store.journal().delete_player(id),
            }
        }
    }

    pub fn clear_scores(&mut self) {
        self.standings.clear();
        for player in self.players.values_mut() {
            (player.settled, player.hinted) = (Scorecard::default(), None);
        }
    }

    /// The top of every ranking.
    pub fn tables(&self) -> Vec<Table> {
        let table = |(game, league)| {
            let leader = |(rank, id)| {
                Some(Leader {
                    rank,
                    name: self.name(id)?,
                    record: self.card(id).record(game, league),
                })
            };
            let leaders =
                self.standings.leaders(game, league).into_iter().filter_map(leader).collect();
            Table {
                game,
                league,
                measure: game.measure(),
                min_wins: self.standings.min_wins(game),
                leaders,
            }
        };
        Scorecard::columns().map(table).collect()
    }

    /// Changes a player, and moves them in the rankings to match.
    fn edit<T>(&mut self, id: PlayerId, change: impl FnOnce(&mut Player) -> T) -> T {
        let player = self.players.entry(id).or_default();
        let before = player.ranked_card();
        let result = change(player);
        self.standings.update(id, &before, &player.ranked_card());
        result
    }
}
