// The words of the dialog in which a list is pasted, in Korean and English.

/** @type {Record<import("./types.js").Role, string[]>} */
export const ROLES = {
  number: ["학번", "Student ID"],
  name: ["이름", "Name"],
  family_name: ["성", "Family name"],
  given_name: ["성을 뺀 이름", "Given name"],
  homeroom: ["학년·반", "Homeroom"],
  ignored: ["쓰지 않음", "Ignored"],
  unclear: ["고르세요", "Choose…"],
};

export const LIST_WORDS = {
  pasteList: ["명단 붙여 넣기", "Paste a list"],
  pasteHelp: [
    "엑셀이나 나이스의 명단을 머리글째 복사해 붙여 넣으세요. 이름만 있어도 됩니다.",
    "Copy the list from a spreadsheet, with its header, and paste it here. Names alone will do.",
  ],
  editHelp: [
    "새 학생을 맨 아래 줄에 쓰거나, 새 명단을 통째로 붙여 넣으세요. 코드와 성적은 그대로입니다.",
    "Type a new student on the last line, or paste a whole new list. Codes and grades stay.",
  ],
  fromClass: ["수업으로 반 만들기", "Make one from a class"],
  fromClassHelp: [
    "그 수업에서 이름을 정한 학생들로 반을 만듭니다. 학생들은 쓰던 코드를 그대로 씁니다.",
    "Everyone who had a name in that class is listed. They keep their codes.",
  ],
  classToUse: ["반으로 만들 수업", "Which class"],
  sectionLabel: ["반 이름", "The section's label"],
  list: ["명단", "The list"],
  listExample: [
    "학번\t이름\n20301\t김민수\n20302\t이서연",
    "Student ID\tName\n0315\tAda King\n0316\tSam Lee",
  ],
  preview: ["미리 보기", "Preview"],
  kept: ["아직 저장하지 않았습니다. 버리려면 취소를 누르세요.", "Not saved yet. Cancel throws it away."],
  saved: ["명단을 저장했습니다.", "The list is saved."],
  previewedAgain: [
    "그사이 명단이나 기록이 바뀌어 저장하지 않았습니다. 새로 만든 미리 보기를 확인하고 다시 저장하세요.",
    "A list or a record has changed meanwhile, so nothing was saved. Check this new preview, and save again.",
  ],

  creates: ["새 반 {label}: {n}명", "New section: {label} ({n} listed)"],
  updates: [
    "{label} 명단 고치기: {n}명, 그중 새 학생 {added}명",
    "Update of {label} ({n} listed, {added} new)",
  ],
  leaving: [
    "반에서 빠지는 학생 {n}명 (기록은 남고, 명단에 다시 넣으면 돌아옵니다)",
    "Leaving the section: {n} (a record is kept, and returns if they are listed again)",
  ],
  leftOutRows: ["뺀 줄 {n}개 (학생이면 표에서 체크하세요)", "Rows left out: {n} (tick any that is a student)"],
  doubles: [
    "명단의 이름으로 이미 게임한 사람 {n}명 (저장한 뒤에 합칠 수 있습니다)",
    "Already playing under a listed name: {n} (you can merge them after saving)",
  ],
  elsewhere: ["이미 다른 반에 있어 그대로 두는 학생 {n}명", "In another section, and staying there: {n}"],

  line: ["줄", "Line"],
  savedAs: ["저장될 학생", "Saved as"],
  column: ["{n}번째 열", "Column {n}"],
  ignoreRest: ["나머지 열은 쓰지 않기", "Ignore the other columns"],
  leftOut: ["뺌", "Left out"],
  added: ["새 학생", "New student"],
  was: ["이전: {was}", "Was: {was}"],
  unanswered: ["누구인지 고르세요", "Say who this is"],

  openQuestions: ["누구인지 골라야 할 줄 {n}개", "Questions to answer: {n}"],
  whoItIs: ["누구인지 (기록을 이어받을 학생)", "Who it is (whose record it gets)"],
  whoIsOnLine: ["{n}번째 줄은 누구인가요?", "Who is on line {n}?"],
  otherStudents: ["이 반의 다른 학생", "Others of this section"],
  sameStudent: [
    "{first}번째 줄과 {second}번째 줄이 같은 학생입니다. 한쪽을 바꾸세요.",
    "Lines {first} and {second} are the same student. Change one of them.",
  ],
  former: ["반에서 빠졌던 학생", "had left this section"],
  movesFrom: ["{label}에서 코드, 성적과 함께 옮겨 옴", "moves here from {label}, with code and grades"],
  onceIn: ["전에 {label}에 있었음", "was once in {label}"],
  matchNames: ["이름이 같으면 같은 학생 (번호만 바뀜)", "Match all by name (a renumbered roll)"],
  allNew: ["명단 전체가 새 학생 (새 학년)", "Everyone is new (next year's list)"],
  clearAnswers: ["답 지우기", "Clear the answers"],
  nextQuestion: ["다음 질문으로", "Next question"],
};
