//! The nine stages. Each relies only on what those before it have shown, so that a mistake fails
//! the stage that is about it.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::Duration;

use futures_util::future::{join_all, try_join_all};
use tokio::io::AsyncWriteExt;
use tokio::time::sleep;

use super::player::{Checked, Player, connect};
use crate::bilingual::{Bilingual, bilingual};
use crate::bots::client::{Client, within};
use crate::bots::referee::{Game, Prompt};
use crate::game::mukchiba::Phase;

// These set the chance that a sound server fails. Of N draws among M equally likely values, at most
// D differ with a chance below C(M, D) * (D / M)^N.
//   Two hands:  M = 9, D = 4, N = 26, twice   1.8e-7
//   A secret:   M = 504, D = 4, N = 10        2.7e-12; with D = 12 and N = 26, 1e-18
// The crowd's draws add under 1e-15, and `MAX_MOVES` 1e-8 over 150 games. So it is under 2e-7.
const GAMES: usize = 26;
const SECRETS_IN_A_ROW: usize = 10;
const DIFFERENT_HANDS: usize = 5;

const CROWD: usize = 50;
/// Time for a server to crash.
const SETTLING: Duration = Duration::from_millis(300);

pub struct Checker {
    pub address: SocketAddr,
    pub game: Game,
}

impl Checker {
    /// Runs the stages up to the first that fails, and calls `passed` after each of the others.
    pub async fn run(&self, mut passed: impl FnMut()) -> Checked {
        self.answers().await?;
        passed();
        let mut players = Vec::new();
        for _ in 0..GAMES {
            players.push(self.play().await?);
        }
        passed();
        // A replay that does not work at all is for the fifth stage to report.
        let replayer = self.replay().await;
        randomness(&players, replayer.as_ref().ok())?;
        passed();
        self.bad_input().await?;
        passed();
        replayer?;
        self.quitting().await?;
        passed();
        self.stream().await?;
        passed();
        self.crowd().await?;
        passed();
        let nuisances = self.isolation().await?;
        passed();
        self.survival(nuisances).await?;
        passed();
        Ok(())
    }

    async fn join(&self) -> Checked<Player> {
        Player::join(self.address, self.game).await
    }

    /// A newcomer's whole game.
    async fn play(&self) -> Checked<Player> {
        let mut player = self.join().await?;
        player.finish().await?;
        player.leave().await;
        Ok(player)
    }

    async fn answers(&self) -> Checked {
        let mut player = self.join().await?;
        let answer = player.ask(&player.referee.line(0)).await?;
        // Whether the answer is right is the next stage's question.
        let _ = player.judge(0, &answer);
        player.leave().await;
        Ok(())
    }

    async fn replay(&self) -> Checked<Player> {
        let games = if self.game == Game::Baseball { SECRETS_IN_A_ROW } else { GAMES };
        let mut player = self.join().await?;
        while player.draws.len() < games {
            player.play_again().await?;
        }
        player.leave().await;
        Ok(player)
    }

    /// A game for each bad line, which comes before every move.
    async fn bad_input(&self) -> Checked {
        let lines: &[&str] = match self.game {
            Game::Baseball => &["12", "1234", "120", "112", "121", "1a3", "-12", "가나다"],
            Game::Mukchiba => &["4", "9", "12", "-1", "1a", "x", "abc", "가나다"],
        };
        let lost_game = bilingual!(
            "잘못된 입력 뒤에 게임이 그대로 이어지지 않습니다.",
            "The game does not go on as it was after a bad line.",
        );
        let blank = bilingual!(
            "빈 줄은 입력의 끝이 아닙니다. [ERROR]는 없어도 되지만, 프롬프트는 다시 써야 합니다.",
            "A blank line is not the end of the input. It needs no [ERROR], but the prompt again.",
        );
        for line in lines {
            let mut player = self.join().await?;
            while !player.is_over {
                player.make_bad_move(line).await?;
                player.make_move().await.map_err(|it| it.blame(&lost_game))?;
            }
            player.leave().await;
        }
        let mut player = self.join().await?;
        let answer = player.ask("").await.map_err(|it| it.blame(&blank))?;
        player.expect(answer.prompt, player.referee.prompt())?;
        player.leave().await;
        Ok(())
    }

    async fn quitting(&self) -> Checked {
        let mut player = self.join().await?;
        if self.game == Game::Baseball {
            player.finish().await?;
            let prompt = player.prompt().await?;
            player.expect(Some(prompt), Prompt::Replay)?;
            player.expect_error("3", Prompt::Replay).await?;
            return player.quit(Prompt::Replay).await;
        }
        player.quit(player.referee.prompt()).await?;
        let mut player = self.join().await?;
        while player.referee.prompt() == Prompt::Hand(Phase::Opening) {
            player.make_move().await?;
        }
        player.quit(player.referee.prompt()).await
    }

    async fn stream(&self) -> Checked {
        let no_buffer = bilingual!(
            "한 번 읽은 것이 한 줄은 아닙니다. 버퍼 하나에 모아 \\n마다 자르고, 남은 것은 두세요.",
            "One read is not one line. Gather bytes in one buffer, cut at each \\n, and keep the rest.",
        );
        let carriage_return = bilingual!(
            "telnet은 줄 끝에 \\r\\n을 보냅니다. \\n에서 자르고, 그 앞의 \\r은 떼세요.",
            "Telnet ends a line with \\r\\n. Cut at the \\n, and drop the \\r before it.",
        );
        let mut player = self.join().await?;
        let two_lines = async {
            player.make_bad_move(&format!("x\n{}", player.referee.line(0))).await?;
            let answer = player.answer().await?;
            player.judge(0, &answer)
        };
        two_lines.await.map_err(|it| it.blame(&no_buffer))?;
        player.line_end = "\r\n";
        player.play_again().await.map_err(|it| it.blame(&carriage_return))?;
        player.sends_byte_by_byte = true;
        player.play_again().await.map_err(|it| it.blame(&no_buffer))?;
        player.sends_byte_by_byte = false;
        player.leave().await;
        Ok(())
    }

    async fn crowd(&self) -> Checked {
        // They connect in turn, since a short listen backlog is no mistake.
        let mut players = Vec::new();
        for count in 0..CROWD {
            let full = bilingual!(
                "{count}명이 접속해 있으면 더 받지 못합니다. 접속마다 스레드나 태스크를 주세요.",
                "With {count} connected, it serves no more. Give each connection a thread or task.",
            );
            players.push(self.join().await.map_err(|it| it.blame(&full))?);
        }
        let shared = bilingual!(
            "접속끼리 정답, 턴, 소켓이나 시드를 함께 씁니다. 전역(static) 변수를 찾아보세요.",
            "Connections share a secret, a turn, a socket or a seed. Look for a global or static variable.",
        );
        let games = try_join_all(players.iter_mut().map(Player::finish));
        games.await.map_err(|it| it.blame(&shared))?;
        vary(&players, shared)?;
        join_all(players.iter_mut().map(Player::leave)).await;
        Ok(())
    }

    /// Gives back the nuisances, still connected, since their going is the last stage's matter.
    async fn isolation(&self) -> Checked<Vec<Client>> {
        let silent = bilingual!(
            "다른 접속이 아무것도 보내지 않자 멈췄습니다. 한 접속의 입력을 모두가 기다립니다.",
            "Another client was silent, and everyone waits for its input.",
        );
        let half = bilingual!(
            "다른 접속이 줄을 보내다 말자 멈췄습니다. 읽을 것이 있어도 줄이 다 온 것은 아닙니다.",
            "Another client sent half a line. A readable socket need not hold a whole one.",
        );
        let deaf = bilingual!(
            "다른 접속이 많은 줄을 보내고 답을 읽지 않자 멈췄습니다. 쓰기도 막힐 수 있습니다.",
            "Another client sent many lines and read no answer. A write can block too.",
        );
        let endless = bilingual!(
            "다른 접속이 끝없는 줄을 보내자 멈췄습니다. 줄의 길이를 제한하세요.",
            "Another client sent an endless line. Limit a line's length, and mind the buffer's end.",
        );
        let (mut nuisances, long_line) = (Vec::new(), "1".repeat(256 * 1024));
        // Each has so many milliseconds to get the server stuck. Filling its buffers takes longest.
        for (text, milliseconds, mistake) in
            [("", 0, silent), ("1", 50, half), (&flood(), 1000, deaf), (&long_line, 200, endless)]
        {
            let mut nuisance = self.join().await?.client;
            // The server may stop reading from this client, or close it.
            let _ = within(1, nuisance.send(text)).await;
            nuisances.push(nuisance);
            sleep(Duration::from_millis(milliseconds)).await;
            self.play().await.map_err(|it| it.blame(&mistake))?;
        }
        Ok(nuisances)
    }

    async fn survival(&self, mut clients: Vec<Client>) -> Checked {
        let closed = bilingual!(
            "다른 접속이 게임 도중에 닫히자 멈췄습니다. 입력의 끝(0, null, 빈 값)을 처리하세요.",
            "Another client closed in mid-game. Handle the end of input: a read of 0, null or nothing.",
        );
        let reset = bilingual!(
            "다른 접속이 리셋(RST)되자 멈췄습니다. 읽고 쓸 때의 오류와 SIGPIPE는 그 접속만 끝내야 합니다.",
            "Another client was reset (RST). An error in a read or a write, or SIGPIPE, must end only that connection.",
        );
        // Errors are ignored, since the server is free to have closed these clients.
        for (last_words, mistake) in [(String::new(), &closed), (flood(), &reset)] {
            // The answers to a flood meet a reset after the FIN, which raises SIGPIPE.
            let mut client = self.join().await?.client;
            let close = async move {
                let _ = within(1, client.send(&last_words)).await;
                let _ = client.stream.shutdown().await;
            };
            self.outlives(close, mistake).await?;
        }
        clients.extend([self.join().await?.client, connect(self.address).await?]);
        let reset_all = async move {
            for client in clients {
                let _ = client.stream.set_zero_linger();
            }
        };
        self.outlives(reset_all, &reset).await
    }

    /// After clients `vanish`, a game under way ends, and a new one too.
    async fn outlives(&self, vanish: impl Future, mistake: &Bilingual) -> Checked {
        let mut bystander = self.join().await?;
        vanish.await;
        sleep(SETTLING).await;
        bystander.finish().await.map_err(|it| it.blame(mistake))?;
        bystander.leave().await;
        self.play().await.map(drop).map_err(|it| it.blame(mistake))
    }
}

/// Bad lines whose answers come to a megabyte, which is more than the buffers between us hold.
fn flood() -> String {
    "x\n".repeat(32 * 1024)
}

fn randomness(newcomers: &[Player], replayer: Option<&Player>) -> Checked {
    let between_connections = bilingual!(
        "접속마다 시드가 같거나(srand(time(NULL)) 등), 한 번만 뽑거나, 뽑는 범위가 좁습니다.",
        "Connections get one seed, as from srand(time(NULL)), or the draw is fixed or too narrow.",
    );
    let between_games = bilingual!(
        "다시 시작할 때 새로 뽑지 않거나, 판마다 시드가 같습니다.",
        "A replay draws nothing anew, or each game has the same seed.",
    );
    vary(newcomers, between_connections)?;
    replayer.map_or(Ok(()), |player| vary(std::slice::from_ref(player), between_games))
}

fn vary(players: &[Player], mistake: Bilingual) -> Checked {
    let draws = players.iter().flat_map(|player| &player.draws).map(String::as_str);
    let different = Vec::from_iter(BTreeSet::from_iter(draws.clone()));
    let (games, list) = (draws.count(), different.join(", "));
    let least = if players[0].game == Game::Baseball { games / 2 } else { DIFFERENT_HANDS };
    if different.len() >= least {
        return Ok(());
    }
    let expected = bilingual!(
        "{games}판에서 {least}가지 이상의 선택 (나온 것: {list})",
        "at least {least} different draws in {games} games, not just {list}",
    );
    Err(players[0].fail(expected, mistake))
}
