//! A visit is one connection: a player arrives, does what a stage asks of it, and leaves gently,
//! whatever has come of that.

use std::cell::{Cell, RefCell};
use std::future::ready;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use super::failure::Checked;
use super::player::Player;
use super::server::Server;

/// The least time between two draws that are compared, so that a seed from the clock's milliseconds
/// always passes. On Windows such a clock moves only every 16 ms.
pub const CLOCK_TICK: Duration = Duration::from_millis(20);
/// So many visits may overlap, which is fewer than the crowd that a server has to serve.
pub const OVERLAPPING: usize = 40;

/// One visit, in which `act` begins at the first prompt of a game.
pub async fn visit<'a, T>(
    server: &'a Server,
    act: impl AsyncFnOnce(&mut Player<'a>) -> Checked<T>,
) -> Checked<T> {
    let player = Player::connect(server).await?;
    act_and_leave(player, act).await
}

async fn act_and_leave<'a, T>(
    mut player: Player<'a>,
    act: impl AsyncFnOnce(&mut Player<'a>) -> Checked<T>,
) -> Checked<T> {
    let result = match player.start_game().await {
        Ok(()) => act(&mut player).await,
        Err(failure) => Err(failure),
    };
    player.leave().await;
    result
}

/// Makes `count` visits, and tells `act` the number of each, from 0. They overlap if the server can
/// take that.
pub async fn visit_times<'a, T>(
    server: &'a Server,
    count: usize,
    act: impl AsyncFn(usize, &mut Player<'a>) -> Checked<T>,
) -> Vec<Checked<T>> {
    let at_once = if server.serves_a_crowd { OVERLAPPING } else { 1 };
    visit_while(server, at_once, |number, _| number < count, act).await
}

/// Begins visits until one fails, or until `wants_more` says no to the next number and the results
/// so far. The results are in the order of arrival.
///
/// Games overlap because a server that answers in two writes can cost 200 ms a move, where ACKs
/// are delayed. But players arrive in turn, each a clock's tick after the last one's greeting.
pub async fn visit_while<'a, T>(
    server: &'a Server,
    at_once: usize,
    wants_more: impl Fn(usize, &[Checked<T>]) -> bool,
    act: impl AsyncFn(usize, &mut Player<'a>) -> Checked<T>,
) -> Vec<Checked<T>> {
    let visits = make_visits(server, at_once, &wants_more, &act);
    if at_once == 1 {
        return visits.await;
    }
    let had_a_nul = server.nul_byte_in_a_crowd.get().is_some();
    let results = server.crowded(visits).await;
    // The same visits, made one at a time, show whether a NUL byte comes of the overlap.
    if !had_a_nul && server.nul_byte_in_a_crowd.get().is_some() {
        let is_unsettled = |number, results: &[Checked<T>]| {
            server.nul_byte.get().is_none() && wants_more(number, results)
        };
        make_visits(server, 1, &is_unsettled, &act).await;
    }
    results
}

async fn make_visits<'a, T>(
    server: &'a Server,
    at_once: usize,
    wants_more: &impl Fn(usize, &[Checked<T>]) -> bool,
    act: &impl AsyncFn(usize, &mut Player<'a>) -> Checked<T>,
) -> Vec<Checked<T>> {
    let results = RefCell::new(Vec::new());
    let has_failed = Cell::new(false);
    let arrive_in_turn = async |number| {
        sleep(CLOCK_TICK).await;
        let arrival = arrive(server).await;
        if arrival.is_err() {
            has_failed.set(true);
        }
        (number, arrival)
    };
    let stay = async |(number, arrival): (usize, Checked<Player<'a>>)| {
        let result = act_and_leave(arrival?, async |player| act(number, player).await).await;
        if result.is_err() {
            has_failed.set(true);
        }
        result
    };
    let visits = stream::iter(0..)
        .take_while(|&number| ready(!has_failed.get() && wants_more(number, &results.borrow())))
        .then(&arrive_in_turn)
        .map(&stay)
        .buffered(at_once);
    visits.for_each(async |result| results.borrow_mut().push(result)).await;
    results.into_inner()
}

async fn arrive(server: &Server) -> Checked<Player<'_>> {
    let mut player = Player::connect(server).await?;
    player.await_greeting().await?;
    Ok(player)
}

/// The values of `results`, or the first failure among them.
pub fn all_passed<T>(results: Vec<Checked<T>>) -> Checked<Vec<T>> {
    results.into_iter().collect()
}

/// Has `players` leave together. Those that were never greeted go last, since the server may get
/// to them only once the others have gone.
pub async fn leave_together(players: Vec<Player<'_>>) {
    let (greeted, waiting): (Vec<_>, Vec<_>) =
        players.into_iter().partition(|player| player.connection.has_had_a_prompt);
    join_all(greeted.into_iter().map(Player::leave)).await;
    join_all(waiting.into_iter().map(Player::leave)).await;
}
