//! Proves that no strategy finds all 504 secrets in fewer guesses than the coach does.

use std::collections::HashMap;

use playline::game::baseball::Inning;

/// A floor under the guesses that `secrets` secrets take in all. A guess has eight answers that
/// do not win, so one secret can fall at the first guess, eight at the second, and so on.
fn floor(mut secrets: usize) -> usize {
    let (mut total, mut room) = (0, 1);
    while secrets > 0 {
        total += secrets;
        secrets = secrets.saturating_sub(room);
        room *= 8;
    }
    total
}

const WIN: usize = 12;

fn answer(secret: Inning, guess: Inning) -> usize {
    let score = secret.score(guess);
    usize::from(score.strikes() * 4 + score.balls())
}

#[derive(Default)]
struct Search {
    /// For a set of secrets: its exact cost (`true`), or a floor under it (`false`).
    known: HashMap<Vec<Inning>, (usize, bool)>,
}

impl Search {
    /// The fewest guesses that find every one of `secrets`, or at least `limit` if that is more.
    fn cost(&mut self, secrets: &[Inning], limit: usize) -> usize {
        match self.known.get(secrets) {
            _ if secrets.len() <= 2 => return floor(secrets.len()),
            Some(&(cost, exact)) if exact || cost >= limit => return cost,
            _ => {}
        }
        let mut best = limit;
        for (hope, guess) in hopeful_guesses(secrets) {
            if hope >= best {
                break;
            }
            best = best.min(self.cost_with(secrets, guess, hope, best));
        }
        self.known.insert(secrets.to_vec(), (best, best < limit));
        best
    }

    /// Replaces the floor of each group in `total` by its cost, until `limit` is passed.
    fn cost_with(
        &mut self,
        secrets: &[Inning],
        guess: Inning,
        mut total: usize,
        limit: usize,
    ) -> usize {
        let mut groups: [Vec<Inning>; WIN + 1] = Default::default();
        for &secret in secrets {
            groups[answer(secret, guess)].push(secret);
        }
        for group in &groups[..WIN] {
            if total < limit {
                total -= floor(group.len());
                total += self.cost(group, limit - total);
            }
        }
        total
    }
}

/// Every guess that splits `secrets`, with a floor under its cost, lowest first.
fn hopeful_guesses(secrets: &[Inning]) -> Vec<(usize, Inning)> {
    // All first guesses are alike, but for the names of the digits.
    let choices = if secrets.len() == Inning::COUNT { 1 } else { Inning::COUNT };
    let hope = |&guess: &Inning| {
        let mut sizes = [0; WIN + 1];
        for &secret in secrets {
            sizes[answer(secret, guess)] += 1;
        }
        let below: usize = sizes[..WIN].iter().map(|&size| floor(size)).sum();
        (!sizes.contains(&secrets.len())).then_some((secrets.len() + below, guess))
    };
    let mut guesses: Vec<_> = Inning::all()[..choices].iter().filter_map(hope).collect();
    guesses.sort();
    guesses
}

#[test]
#[ignore = "needs --release: an exhaustive search"]
fn no_strategy_beats_2337() {
    assert_eq!(Search::default().cost(Inning::all(), usize::MAX), 2337);
}
