// The words of the teacher's page, in Korean and English.

export const WORDS = {
  title: ["playline 선생님 페이지", "playline teacher's page"],
  heading: ["선생님", "Teacher"],
  board: ["전광판", "Board"],
  lock: ["잠그기", "Lock"],
  token: ["선생님 토큰", "Teacher's token"],
  enterHelp: [
    "playline이 켜져 있는 창에서 Enter를 누르면 이 페이지가 토큰 없이 다시 열립니다.",
    "Press Enter in playline's window, and this page opens signed in.",
  ],
  tokenHelp: [
    "또는 서버를 켤 때 화면에 나온 파일(기본: playline-token.txt)에 든 토큰을 입력하세요. " +
      "PLAYLINE_TEACHER_TOKEN을 지정했다면 그 값입니다.",
    "Or enter the token. It is in the file that the server named when it started " +
      "(playline-token.txt by default), or it is PLAYLINE_TEACHER_TOKEN if you set that.",
  ],
  signInLinkUsed: [
    "이 로그인 링크는 잠깐 동안 한 번만 쓸 수 있습니다.",
    "That sign-in link works only once, and briefly.",
  ],
  lapsed: ["{n}시간 동안 쓰지 않아 잠갔습니다.", "The page locked after {n} hours without use."],
  signIn: ["들어가기", "Sign in"],
  cancel: ["취소", "Cancel"],
  close: ["닫기", "Close"],

  tools: ["도구", "Tools"],
  announceTool: ["공지", "Announce"],
  raceTool: ["경주", "Race"],
  settingsTool: ["설정", "Room"],
  downloadsTool: ["내려받기", "Sheets"],
  newClassTool: ["새 수업", "New class"],

  ofSection: ["반: {label}", "Section: {label}"],
  online: ["{n}명 접속 중", "{n} online"],
  notJoined: [
    "그중 {n}명은 접속만 한 상태라, 누르거나 입력해야 이 수업에 온 것으로 셉니다",
    "{n} only connected, and not counted in this class until they tap or type",
  ],
  roomClosed: ["새 참가 막음", "closed to newcomers"],
  sectionOnly: ["이 반만 참가", "closed to all but this section"],
  coachOff: ["코치 꺼짐", "coach off"],
  namesHidden: ["이름 숨김", "names hidden"],
  standing: ["공지: {text}", "announced: {text}"],

  nobodyYet: ["이 수업에는 아직 아무도 없습니다", "Nobody is in this class yet"],
  openBoard: ["전광판 열기", "Open the board"],
  boardStep: [
    "프로젝터에 띄우면 들어오는 방법이 나옵니다.",
    "On the projector, it shows the way in.",
  ],
  listStep: [
    "출석과 숙제 성적이 필요할 때만 하면 됩니다.",
    "Only if you want attendance and homework grades.",
  ],
  rehearse: ["봇으로 미리 해 보기", "Rehearse with bots"],
  botsStep: ["학생 없이 수업이 어떻게 보이는지 봅니다.", "See a lesson before the students come."],
  rehearseEffect: [
    "봇들이 잠깐 들어와 게임을 합니다. 봇의 기록은 이 수업에 남으니, 끝나면 '새 수업'을 누르세요.",
    "Bots come in and play for a short while. Their games stay in this class, " +
      "so press New class afterwards.",
  ],
  startBots: ["봇 들여보내기", "Let the bots in"],
  botsStarted: [
    "봇 {players}개가 {seconds}초 동안 게임을 합니다. 전광판도 열어 보세요.",
    "{players} bots play for {seconds} seconds. Look at the board too.",
  ],

  players: ["참가자", "Players"],
  filter: ["상태별로 보기", "Filter by status"],
  everyone: ["전체", "All"],
  search: ["이름, 학번, 주소로 찾기", "Name, ID or address"],
  select: ["여럿 선택", "Select"],
  selectShown: ["모두 선택", "Select all"],
  removeCount: ["{n}명 퇴장", "Remove {n}"],
  noMatch: ["해당하는 사람이 없습니다.", "Nobody matches."],
  partial: [
    "{matching}명 중 {n}명만 보입니다. 나머지는 이름이나 주소로 찾으세요.",
    "Showing {n} of {matching}. Search for the rest.",
  ],
  classNumber: ["수업 {n}", "Class {n}"],
  guest: ["손님 #{id}", "Guest #{id}"],
  playing: ["{game} {n}수", "Moves: {n} · {game}"],
  onHold: ["나감 · {n}수에서 보관 중", "Left, game on hold"],
  betweenGames: ["다음 게임 전", "Between games"],
  inExam: ["시험 보는 중", "Taking the exam"],
  silentFor: ["{n}분째 입력 없음", "Silent for {n} min"],
  onlyConnected: ["접속만 함 · 응답 전", "Connected, no reply yet"],
  notInClass: ["이 수업에 없음", "Not in this class"],
  unlisted: ["명단에 없음", "Not on the list"],
  cameAfterEnd: ["끝난 뒤에 옴", "Came after the end"],
  lastIn: ["지난 수업: {label}", "Last in: {label}"],
  won: ["{n}승", "{n} won"],
  wonWithHints: ["{n}승(힌트 {hinted})", "{n} won, {hinted} hinted"],
  lost: ["{n}패", "{n} lost"],
  abandoned: ["포기 {n}", "{n} quit"],
  examTotal: ["시험 {n}", "exam {n}"],
  earned: ["출석 {classes}일, 게임 {games}판, 시험 {exams}번", "Days: {classes}, games: {games}, exams: {exams}"],
  earnedTotal: [", 점수 {total}", ", score: {total}"],

  announcement: ["모두에게 알리기", "Announce to everyone"],
  announceEffect: [
    "모든 학생에게 보이고, 내릴 때까지 전광판에 남습니다.",
    "Every student sees it, and it stays on the board until you take it down.",
  ],
  takeDown: ["내리기", "Take down"],
  announce: ["보내기", "Send"],
  announced: ["공지를 보냈습니다.", "Announcement sent."],

  raceEffect: [
    "모두가 같은 숫자를 같은 순서로 맞힙니다. 학생은 '경주'를 입력하거나 눌러서 참가합니다.",
    "Everyone gets the same secrets in the same order. Students type or tap race to enter.",
  ],
  unnamed: ["아직 이름이 없는 접속자가 {n}명입니다.", "Online with no name: {n}."],
  raceIsForNames: [
    "시작 전에 이름을 정해야 참가할 수 있습니다.",
    "Only those who have a name at the start can enter.",
  ],
  raceIsForTheList: [
    "쪽지의 코드로 들어온 이 반 학생만 참가합니다. 시작 뒤에 들어와도 됩니다.",
    "Only the section's students can enter, with their slips, and after the start too.",
  ],
  raceGames: ["게임 수 (1~5)", "Games (1 to 5)"],
  raceMinutes: ["제한 시간 (분)", "Minutes"],
  startRace: ["경주 시작", "Start the race"],
  raceStarted: ["경주를 시작했습니다.", "The race has begun."],
  raceProgress: [
    "{entrants}명 참가, {finished}명 완주. 순위는 전광판에 나옵니다.",
    "{entrants} entered, {finished} finished. The standings are on the board.",
  ],
  endRace: ["지금 끝내기", "End it now"],
  endRaceTitle: ["경주를 지금 끝낼까요?", "End the race now?"],
  endRaceEffect: [
    "순위가 확정되고 전광판에 정답이 나옵니다. 다시 이어서 할 수 없습니다.",
    "The ranks become final and the board shows the secrets. It cannot be taken up again.",
  ],
  raceEnded: ["경주를 끝냈습니다.", "The race has ended."],

  results: ["결과 내려받기", "Download results"],
  whichClass: ["내려받을 수업", "Which class"],
  allClasses: ["모든 수업", "All classes"],
  playersCsv: ["학생별", "By student"],
  resultsCsv: ["게임별", "By game"],
  racesCsv: ["경주", "Races"],
  examsCsv: ["시험", "Exams"],
  downloading: ["내려받는 중…", "Downloading…"],
  downloaded: ["내려받았습니다: {file}", "Downloaded {file}"],

  newFile: [
    "결과 파일을 새로 만들었습니다: {file}. 지난 결과를 이어 쓰려면 그 파일이 있는 폴더에서 서버를 켜세요.",
    "The results file is new: {file}. To go on with earlier results, start the server in their folder.",
  ],
  fileHolds: [
    "결과 파일: {file}. 서버를 켤 때 수업 {classes}개, 반 {sections}개, 학생 {students}명, 게임 {games}판, " +
      "시험 {exams}번이 들어 있었습니다.",
    "The results file is {file}. At the start it held classes: {classes}, sections: {sections}, " +
      "students: {students}, games: {games}, exams: {exams}.",
  ],
  inMemory: [
    "--results off로 켜서, 서버를 끄면 결과와 명단, 코드가 사라집니다.",
    "Under --results off, the results, lists and codes are lost when the server stops.",
  ],
  writeFailing: [
    "결과 파일에 쓸 수 없습니다. {why}. 게임은 계속되지만, 그동안 시험을 시작하거나 명단과 코드를 바꿀 수 없습니다.",
    "The results file takes no writes: {why}. Games go on, but until then no exam starts, and no list " +
      "or code can change.",
  ],
  practice: [
    "한 수업에 기록할 수 있는 게임 수를 넘긴 참가자가 있습니다. 그 뒤의 게임 {n}판은 연습이라 어디에도 세지 않습니다.",
    "Someone has played all the games that one class records. Their later games ({n}) are practice, " +
      "and count nowhere.",
  ],
};

/** By the API's status, in the order of the counts. */
export const STATUSES = {
  not_started: ["시작 전", "Not started"],
  playing: ["하는 중", "Playing"],
  struggling: ["도움 필요", "Struggling"],
  silent: ["입력 없음", "Silent"],
  left: ["나감", "Left"],
  removed: ["퇴장됨", "Removed"],
  absent: ["안 옴", "Absent"],
};

/** Why a student counts as struggling. */
export const STRUGGLES = {
  guesses: ["{n}수째 못 맞힘", "{n} guesses, no win"],
  refused: ["입력 오류 {n}번 연속", "{n} lines refused"],
  abandoned: ["{n}판 포기함", "Quit {n} games"],
};
