// The words of the teacher's page, in Korean and English.

export const WORDS = {
  title: ["playline 선생님 페이지", "playline teacher's page"],
  heading: ["선생님", "Teacher"],
  board: ["전광판", "Board"],
  lock: ["잠그기", "Lock"],
  token: ["선생님 토큰", "Teacher's token"],
  tokenHelp: [
    "서버를 켤 때 화면에 나온 파일(기본: playline-token.txt)에 들어 있습니다. " +
      "PLAYLINE_TEACHER_TOKEN을 지정했다면 그 값입니다.",
    "It is in the file that the server named when it started (playline-token.txt by default), " +
      "or it is the value of PLAYLINE_TEACHER_TOKEN if you set that.",
  ],
  signIn: ["들어가기", "Sign in"],
  cancel: ["취소", "Cancel"],
  close: ["닫기", "Close"],

  players: ["참가자", "Players"],
  summary: ["{n}명 접속 중", "{n} online"],
  search: ["이름으로 찾기", "Search by name"],
  noPlayers: [
    "아직 아무도 없습니다. 전광판을 띄워 들어오는 방법을 보여 주세요.",
    "Nobody yet. Put up the board to show the way in.",
  ],
  noMatch: ["그런 이름이 없습니다.", "No name matches."],
  partial: [
    "{matching}명 중 {n}명만 보입니다. 나머지는 이름으로 찾으세요.",
    "Showing {n} of {matching}. Search by name for the rest.",
  ],
  guest: ["손님 #{id}", "Guest #{id}"],
  playing: ["{game}, {n}수째", "{game}, moves: {n}"],
  onHold: ["나감 · {game} 보관 중, {n}수째", "Away · {game} on hold, moves: {n}"],
  betweenGames: ["대기 중", "Between games"],
  away: ["나감", "Away"],
  script: ["스크립트", "script"],
  wins: ["{n}승", "won {n}"],
  silent: ["{n}분째 입력 없음", "silent for {n} min"],

  rename: ["이름 바꾸기", "Rename"],
  renameTitle: ["{name}의 새 이름", "New name for {name}"],
  renameRule: ["한글 10자, 영문 20자까지 됩니다.", "Up to 20 letters, or 10 Hangul syllables."],
  renamed: ["이름을 바꿨습니다.", "Renamed."],
  remove: ["퇴장", "Remove"],
  removeTitle: ["{name} 님을 퇴장시킬까요?", "Remove {name}?"],
  removeEffect: [
    "연결이 끊기고 코드가 무효가 되며 전광판에서 이름이 빠집니다. 결과는 남습니다.",
    "Their connection closes, their code is void and their name leaves the board. Results stay.",
  ],
  removed: ["퇴장시켰습니다.", "Removed."],
  newCode: ["새 코드", "New code"],
  newCodeTitle: ["{name}의 새 코드", "New code for {name}"],
  newCodeEffect: [
    "이전 코드는 무효가 됩니다. 새 코드가 이 화면에 나오니 프로젝터에 비치지 않게 하세요.",
    "The old code stops working. The new one appears here, so keep this off the projector.",
  ],
  issue: ["발급하고 보기", "Issue and show"],
  newCodeUse: [
    "학생이 resume 뒤에 이 코드를 입력하면 됩니다. 닫으면 다시 볼 수 없습니다.",
    "The student types resume and then this code. It is shown only once.",
  ],

  announcement: ["모두에게 알리기", "Announce to everyone"],
  announce: ["보내기", "Send"],
  announced: ["공지를 보냈습니다.", "Announcement sent."],

  classNumber: ["수업 {n}", "Class {n}"],
  newClass: ["새 수업 시작", "Start a new class"],
  newClassTitle: ["새 수업을 시작할까요?", "Start a new class?"],
  newClassEffect: [
    "새 수업은 점수를 처음부터 셉니다. 이름, 코드, 지난 결과는 남습니다.",
    "In a new class, scores start again. Names, codes and old results stay.",
  ],
  classStarted: ["새 수업을 시작했습니다.", "A new class has begun."],

  results: ["결과 내려받기", "Download results"],
  resultsCsv: ["게임별 (results.csv)", "By game (results.csv)"],
  playersCsv: ["참가자별 (players.csv)", "By player (players.csv)"],
  keptIn: ["결과 파일: {file}", "Kept in {file}"],
  inMemory: [
    "결과가 메모리에만 있어(수업마다 학생 게임 {limit}판까지) 서버를 끄면 사라집니다. " +
      "끄기 전에 내려받거나, 서버를 --results FILE로 켜세요.",
    "Results live only in memory (up to {limit} games by people in a class) " +
      "and are lost when the server stops. " +
      "Download them first, or start the server with --results FILE.",
  ],
  writeFailing: [
    "결과를 저장하지 못하고 있습니다({error}). 게임은 계속되고 저장도 계속 시도합니다. " +
      "디스크 공간을 확인하세요.",
    "Results cannot be written ({error}). Games go on, and the server keeps trying. " +
      "Check the disk's free space.",
  ],
  leftOut: [
    "보관 한도를 넘어 결과에서 빠진 기록: {n}개",
    "Records left out of the results, because a limit was reached: {n}",
  ],
  forgotten: [
    "나간 사람이 너무 많아 이름과 코드를 지운 참가자: {n}명",
    "Players forgotten with their names and codes, because too many had left: {n}",
  ],
};

/**
 * By the API's error code. The last three are for answers that carry none.
 * @type {Record<string, string[]>}
 */
export const ERRORS = {
  unauthorized: ["토큰이 맞지 않습니다.", "That token is not right."],
  unknown_player: ["이미 나간 참가자입니다.", "That player is no longer here."],
  unnamed: ["이름이 있어야 코드를 줄 수 있습니다.", "Only a player with a name can have a code."],
  name_missing: ["이름을 입력하세요.", "Type a name."],
  name_too_wide: ["이름이 너무 깁니다.", "That name is too long."],
  name_invisible: [
    "이름에 제어 문자나 보이지 않는 문자는 쓸 수 없습니다.",
    "A name cannot hold control or invisible characters.",
  ],
  name_taken: ["다른 참가자가 쓰는 이름입니다.", "Another player has that name."],
  announcement_empty: ["알릴 내용을 입력하세요.", "Type something to announce."],
  announcement_too_long: ["공지는 300자까지 됩니다.", "The limit is 300 characters."],
  export_failed: [
    "파일을 만들지 못했습니다. 서버의 로그를 확인하세요.",
    "The file could not be made. See the server's log.",
  ],
  too_large: ["내용이 너무 깁니다.", "That is too long to send."],
  unreachable: [
    "서버가 응답하지 않습니다. 켜져 있는지 확인하세요.",
    "The server does not answer. Check that it is running.",
  ],
  unexpected: ["요청을 처리하지 못했습니다. 다시 해 보세요.", "That did not work. Try again."],
};
