// The board's words, in Korean and English.

export const WORDS = {
  title: ["playline 전광판", "playline board"],
  join: ["브라우저나 터미널로 들어오세요", "Join from a browser or a terminal"],
  qr: ["게임 주소의 QR 코드", "QR code of the game's address"],
  online: ["접속 중", "Online"],
  finished: ["끝난 게임", "Games finished"],
  disconnected: ["서버와 연결이 끊겼습니다. 다시 접속하는 중…", "Disconnected. Reconnecting…"],
  secretFixed: [
    "정답이 고정되어 있습니다. 이 정답으로 한 게임은 순위에 넣지 않습니다.",
    "The secret is fixed, so games played against it are not ranked.",
  ],

  byGuesses: ["1승에 든 횟수 · {n}승부터 순위", "Guesses per win · win {n} to rank"],
  byWins: ["많이 이긴 순서", "Most wins first"],
  scripts: ["스크립트", "Scripts"],
  wins: ["{n}승", "{n} W"],
  losses: ["{n}패", "{n} L"],
  winsOfNeeded: ["{n}/{needed}승", "{n}/{needed} W"],
  noLeaders: [
    "아직 아무도 없습니다. 이름을 정하고 첫 주인공이 되어 보세요!",
    "Nobody yet. Set a name and be the first!",
  ],

  feed: ["방금 끝난 게임", "Latest games"],
  noGames: ["첫 게임을 기다리고 있습니다.", "Waiting for the first game."],
  guest: ["손님", "Guest"],
  script: ["스크립트", "script"],
  hinted: ["힌트", "hint"],
  wonIn: ["{n}번", "in {n}"],
  won: ["승", "won"],
  lost: ["패", "lost"],

  histogram: ["몇 번 만에 맞혔을까?", "Guesses to find the secret"],
  noWins: ["아직 맞힌 사람이 없습니다.", "Nobody has found one yet."],
  bar: ["{guesses}번: {n}판", "{guesses} guesses: {n}"],
};
