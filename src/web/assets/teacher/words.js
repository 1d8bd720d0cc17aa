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
  passUsed: [
    "이 링크는 잠깐 동안 한 번만 쓸 수 있습니다.",
    "That link works only once, and briefly.",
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
  namesHidden: ["전광판 이름 숨김", "names hidden on the board"],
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
  noMatch: ["해당하는 사람이 없습니다.", "Nobody matches."],
  partial: [
    "{matching}명 중 {n}명만 보입니다. 나머지는 이름이나 주소로 찾으세요.",
    "Showing {n} of {matching}. Search for the rest.",
  ],
  guest: ["손님 #{id}", "Guest #{id}"],
  playing: ["{game} {n}수", "Moves: {n} · {game}"],
  onHold: ["나감 · {n}수에서 보관 중", "Left, game on hold"],
  betweenGames: ["다음 게임 전", "Between games"],
  inExam: ["시험 보는 중", "Taking the exam"],
  silentFor: ["{n}분째 입력 없음", "Silent for {n} min"],
  onlyConnected: ["접속만 함 · 응답 전", "Connected, no reply yet"],
  notInClass: ["이 수업에 없음", "Not in this class"],
  unlisted: ["명단에 없음", "Not on the list"],
  lastIn: ["지난 수업: {label}", "Last in: {label}"],
  won: ["{n}승", "{n} won"],
  wonWithHints: ["{n}승(힌트 {hinted})", "{n} won, {hinted} hinted"],
  lost: ["{n}패", "{n} lost"],
  abandoned: ["포기 {n}", "{n} quit"],
  examTotal: ["시험 {n}", "exam {n}"],

  listedAs: ["반과 학번", "Section and ID"],
  status: ["상태", "Status"],
  record: ["전적", "Games"],
  bestExam: ["시험 최고 기록", "Best exam"],
  examOf: ["{best} ({exams}번 응시)", "{best} (attempts: {exams})"],
  noExam: ["재현 가능한 완주 없음", "None both solved and repeatable"],
  guessesHidden: ["경주 중의 추측은 보여 주지 않습니다.", "A race's guesses are not shown."],
  address: ["주소", "Address"],
  script: ["{address} (스크립트)", "{address} (a script)"],
  lastRefused: ["최근 오류", "Last refused"],
  game: ["지금 게임", "This game"],
  guesses: ["지금까지의 추측", "Guesses so far"],

  rename: ["이름 바꾸기", "Rename"],
  renameTitle: ["{name}의 새 이름", "New name for {name}"],
  renameRule: [
    "한글 10자, 영문 20자까지 됩니다. 이 수업 동안 학생은 이름을 바꿀 수 없게 됩니다.",
    "Up to 20 letters, or 10 Hangul syllables. The student cannot change it during this class.",
  ],
  remove: ["퇴장", "Remove"],
  removeCount: ["{n}명 퇴장", "Remove {n}"],
  removeTitle: ["{who}: 퇴장시킬까요?", "Remove {who}?"],
  andMore: ["{names} 외 {n}명", "{names} and {n} more"],
  removeAddress: ["이 주소 모두 퇴장", "Remove all at this address"],
  removeAddressTitle: ["{address}의 {n}명을 모두 퇴장시킬까요?", "Remove all {n} at {address}?"],
  sharedAddress: [
    "공유기 뒤에서는 반 전체가 한 주소를 쓰기도 합니다.",
    "Behind a router, a whole class can share one address.",
  ],
  removeEffect: [
    "연결이 끊기고 코드가 무효가 되며 전광판에서 이름이 빠집니다. 결과는 남습니다.",
    "Their connection closes, their code is void and their name leaves the board. Results stay.",
  ],
  removeListed: [
    "반 명단에 있는 학생은 이 수업에만 못 들어오고, 코드와 성적은 그대로입니다.",
    "A student on a section's list is kept out of this class only, and keeps their code and grade.",
  ],
  removed: ["{n}명을 퇴장시켰습니다.", "Removed {n}."],
  newCode: ["새 코드", "New code"],
  newCodeTitle: ["{name}의 새 코드", "New code for {name}"],
  newCodeEffect: [
    "이전 코드는 무효가 됩니다. 새 코드가 이 화면에 나오니 프로젝터에 비치지 않게 하세요.",
    "The old code stops working. The new one appears here, so keep this off the projector.",
  ],
  issue: ["발급하고 보기", "Issue and show"],
  newCodeUse: [
    "브라우저에서는 맨 위의 이름 버튼을 누르고 ‘코드로 이어 하기’에, 터미널에서는 resume 뒤에 입력합니다.",
    "In a browser, the student presses the name button at the top, then “I have a code”. " +
      "In a terminal, they type resume and the code.",
  ],
  shownOnce: ["닫으면 다시 볼 수 없습니다.", "It is shown only once."],
  reprintSlip: [
    "‘반·성적’의 ‘코드 쪽지’에서 이 학생의 쪽지를 다시 인쇄해 줘도 됩니다.",
    "Or print their slip again, under Sections, then Slips.",
  ],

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
  raceUnnamed: [
    "아직 이름이 없는 접속자가 {n}명입니다. 시작 전에 이름을 정해야 순위에 오릅니다.",
    "Online with no name: {n}. Only those who have one at the start are ranked.",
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
    "The places become final and the board shows the secrets. It cannot be taken up again.",
  ],
  raceEnded: ["경주를 끝냈습니다.", "The race has ended."],

  settings: ["교실 설정", "The room"],
  coachSwitch: ["코치: 힌트와 복기를 쓸 수 있음", "The coach gives hints and reviews"],
  openSwitch: [
    "새 참가 허용 (끄면 코드로만 들어옴)",
    "Newcomers may join (if not, it takes a code)",
  ],
  namesSwitch: ["전광판에 이름 표시", "The board shows names"],
  label: ["이 수업의 이름", "This class's label"],
  labelExample: ["이름 (예: 2학년 3반)", "A label, such as Period 2"],
  save: ["저장", "Save"],
  labelSaved: ["수업 이름을 저장했습니다.", "The label is saved."],
  labelNotSaved: ["수업 이름을 저장하지 못했습니다. {why}", "The label was not saved. {why}"],

  classNumber: ["수업 {n}", "Class {n}"],
  newClass: ["새 수업 시작", "Start a new class"],
  newClassTitle: ["새 수업을 시작할까요?", "Start a new class?"],
  newClassEffect: [
    "참가자와 점수를 새로 시작합니다. 코드는 계속 쓸 수 있고, 지난 수업도 내려받을 수 있습니다.",
    "The players and the scores start again. Codes go on working, and every class's sheets stay.",
  ],
  newClassEndsRace: [
    "진행 중인 경주가 끝나고, 참가자와 점수를 새로 시작합니다. 코드와 지난 결과는 남습니다.",
    "The race ends, and the players and the scores start again. Codes and old results stay.",
  ],
  chooseSection: ["어느 반의 수업인가요?", "Which section meets?"],
  noSection: ["반 없이", "No section"],
  labelOfSection: ["수업 이름 (비우면 반 이름)", "Label (the section's, if left empty)"],
  classStarted: ["새 수업을 시작했습니다.", "A new class has begun."],
  otherWasFirst: [
    "다른 화면에서 먼저 새 수업을 시작했습니다",
    "Another screen started a class first",
  ],
  runningIs: [
    "여기서는 시작하지 않았습니다. 지금 수업: {label}",
    "None was started from here. The class that is running: {label}",
  ],
  useMyLabel: ["이름 바꾸기: {label}", "Label it {label}"],
  startMine: ["그래도 새로 시작", "Start mine anyway"],

  results: ["결과 내려받기", "Download results"],
  whichClass: ["내려받을 수업", "Which class"],
  allClasses: ["모든 수업", "All classes"],
  playersCsv: ["학생별", "By student"],
  resultsCsv: ["게임별", "By game"],
  racesCsv: ["경주", "Races"],
  examsCsv: ["시험", "Exams"],
  downloading: ["내려받는 중…", "Downloading…"],
  downloaded: ["내려받았습니다: {file}", "Downloaded {file}"],
  keptIn: ["결과 파일: {file}", "Kept in {file}"],
  memoryLimit: [
    "메모리에는 수업마다 학생 게임 {limit}판까지 남습니다.",
    "Memory holds up to {limit} games by people in a class.",
  ],
  inMemory: [
    "결과와 명단, 코드가 메모리에만 있어 서버를 끄면 사라집니다. 끄기 전에 결과를 내려받으세요.",
    "Results, lists and codes live only in memory, and are lost when the server stops. " +
      "Download the results first.",
  ],
  howToKeep: [
    "보관하려면 서버를 --results off 없이 켜세요.",
    "To keep them, start the server without --results off.",
  ],
  writeFailing: [
    "결과를 저장하지 못하고 있습니다. {why} 게임은 계속됩니다. 서버를 끄기 전에 결과를 내려받으세요.",
    "Results cannot be saved. {why} Games go on. Download the results before you stop the server.",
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
