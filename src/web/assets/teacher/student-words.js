// The words of an opened student, and of mending who is who, in Korean and English.

export const STUDENT_WORDS = {
  listedAs: ["명단", "On the list"],
  status: ["상태", "Status"],
  attendance: ["출석 아님", "No attendance"],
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
    "학생들에게 보이는 이름이 바뀝니다. 학생은 이 수업 동안 다시 바꿀 수 없습니다.",
    "This changes the name that the class sees. The student cannot change it back during the class.",
  ],
  renameListedRule: [
    "새 이름은 다시 바꾸거나 되돌릴 때까지 다음 수업에서도 계속 쓰입니다. 명단과 성적표의 이름은 그대로입니다: {name}",
    "The new name lasts, in later classes too, until you change it or restore the list's. " +
      "The list and the grade sheet keep {name}.",
  ],
  restoreName: ["명단의 이름으로 되돌리기", "Restore the list's name"],
  remove: ["퇴장", "Remove"],
  removeTitle: ["{who}: 퇴장시킬까요?", "Remove {who}?"],
  andMore: ["{names} 외 {n}명", "{names} and {n} more"],
  removeAddress: ["이 주소 모두 퇴장", "Remove all at this address"],
  removeAddressTitle: ["{address}의 {n}명을 모두 퇴장시킬까요?", "Remove all {n} at {address}?"],
  sharedAddress: [
    "공유기 뒤에서는 반 전체가 한 주소를 쓰기도 합니다.",
    "Behind a router, a whole class can share one address.",
  ],
  removeEffect: [
    "연결이 끊기고, 이 수업의 전광판에서 빠집니다. 코드와 결과, 출석은 남고, 다시 들일 수 있습니다.",
    "Their connection closes, and they leave this class's board. " +
      "Their code, results and attendance stay, and you can let them back in.",
  ],
  readmit: ["다시 들이기", "Let back in"],
  readmitted: ["{name}: 다시 들어올 수 있습니다.", "{name} can come back in."],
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

  thisIs: ["이 사람은…", "This is…"],
  whoIs: ["{name}: 명단의 누구인가요?", "Which listed student is {name}?"],
  mergeHelp: [
    "쪽지 없이 들어왔거나 두 사람으로 나뉜 학생의 기록을 하나로 합칩니다.",
    "For a student who played without their slip, or who has become two people.",
  ],
  findStudent: ["이름, 학번, 반으로 찾기", "Name, ID or section"],
  listedStudents: ["명단의 학생", "Listed students"],
  noLists: [
    "아직 명단이 없습니다. ‘반·성적’에서 만드세요.",
    "There is no list yet. Make one under Sections.",
  ],
  noSuchStudent: ["명단에 그런 학생이 없습니다.", "No listed student matches."],
  mergeTitle: ["{name} → {student}: 기록을 합칠까요?", "Give the record of {name} to {student}?"],
  mergeEffect: [
    "모든 수업의 게임, 경주, 시험, 출석이 이 학생의 것이 되고, 두 코드 모두 이 학생으로 들어옵니다. " +
      "학생의 카드에서 다시 나눌 수 있습니다.",
    "The games, races, exams and attendance of every class become this student's, and both codes " +
      "sign in as this student. The student's card can unmerge them.",
  ],
  merge: ["합치기", "Merge"],
  merged: ["기록을 합쳤습니다: {student}", "Merged into {student}."],
  doublesTitle: ["명단의 이름으로 이미 게임한 사람이 있습니다", "Some already play under a listed name"],
  doublesHelp: [
    "같은 사람이면 합치세요. 합치지 않으면 그 기록은 성적표에 나오지 않습니다. 학생의 카드에서 다시 나눌 수 있습니다.",
    "If it is the same person, merge them, or else those results reach no grade sheet. " +
      "The student's card can unmerge them.",
  ],
  double: ["{name} → 명단의 {student}", "{name} → {student} of the list"],
  isMerged: ["합쳤습니다", "Merged"],
  mergedPlayers: ["이 학생에게 합친 기록", "Merged into this student"],
  unmerge: ["다시 나누기", "Unmerge"],
  unmergeTitle: ["{name}: {student}에게서 다시 나눌까요?", "Unmerge {name} from {student}?"],
  unmergeEffect: [
    "합치기 전의 기록과 이름, 코드를 돌려받고, 그 기록은 이 학생의 성적과 출석에서 빠집니다.",
    "They get their own results, name and code back, and those results leave this student's grades and attendance.",
  ],
  unmerged: ["다시 나눴습니다: {name}", "{name} is unmerged."],

  inAll: ["전체 기록: {earned}", "In all classes. {earned}"],
  examsHeading: ["시험", "Exams"],
  examResult: ["추측 {total}번, 한 판 최다 {worst}번", "{total} guesses, worst game {worst}"],
  examUnrepeatable: ["추측 {total}번, 재현되지 않아 점수 없음", "{total} guesses, not repeatable, so no score"],
  examUnfinished: ["{games}판에서 그만둬 점수 없음", "Stopped early (games: {games}), so no score"],
  examUnsolved: ["{games}판 중 {solved}판만 맞혀 점수 없음", "Solved {solved} of {games}, so no score"],
  examsLeftOut: [
    "나머지 시험 {n}번은 exams.csv에 있습니다.",
    "The other exams ({n}) are in exams.csv.",
  ],
  satBy: ["본 코드: {name}", "sat with the code of {name}"],
  givenTo: ["{name}에게 줌", "given to {name}"],
  isVoid: ["무효", "void"],
  void: ["무효로 하기", "Void"],
  unvoid: ["무효 취소", "Count it again"],
  giveExam: ["다른 학생에게 주기", "Give to another student"],
  takeExamBack: ["돌려받기", "Take it back"],
  whoseExam: ["누구의 시험인가요?", "Whose exam is it?"],
  giveExamHelp: [
    "친구의 쪽지로 본 시험처럼, 다른 학생의 성적표에 들어간 시험을 옮깁니다.",
    "For an exam that reached the wrong grade sheet, as one that was sat with a friend's slip.",
  ],
  giveExamTitle: ["{name} → {student}: 이 시험을 줄까요?", "Give this exam of {name} to {student}?"],
  giveExamEffect: [
    "이 시험만 그 학생의 성적으로 옮겨 가고, 나중에 다시 옮길 수 있습니다. " +
      "출석은 그대로이니, 수업 중에 본 시험이면 출석부에서 두 학생의 칸을 확인하세요.",
    "Only this exam moves to that student's grades, and you can move it again later. " +
      "Attendance stays as it is, so if it was sat in class, check both students in the register.",
  ],
  give: ["주기", "Give"],
  examGiven: ["시험을 옮겼습니다: {student}", "The exam now counts for {student}."],

  formerStudents: ["빠진 학생", "Former students"],
  formerHelp: [
    "명단에서 빠진 학생은 결석에도 성적표에도 나오지 않습니다. 명단에 다시 넣으면 기록이 돌아옵니다.",
    "A student who has left the list is not absent, and has no row on the grade sheet. " +
      "List them again, and their record returns.",
  ],
  nowIn: ["지금은 {label}", "now in {label}"],
  erase: ["삭제", "Erase"],
  eraseTitle: ["{student}: 이 반에서 삭제할까요?", "Erase {student} from this section?"],
  eraseEffect: [
    "학번과 이름, 코드가 지워지고 되돌릴 수 없습니다. 다른 반에 있거나 있었던 학생은 그 반에 코드와 함께 남습니다. " +
      "게임 기록은 손님의 것으로 남습니다.",
    "Their number, name and code are erased for good, and their games stay as a guest's. " +
      "If another section has or had them, they stay there with their code.",
  ],
  copiesGoToo: [
    "업그레이드할 때 서버가 만들어 둔 사본(.format-N 파일)도 함께 지웁니다.",
    "The copies that the server made at an upgrade (the .format-N files) are deleted too.",
  ],
  erased: ["학생을 삭제했습니다.", "The student is erased."],
};
