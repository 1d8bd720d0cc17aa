// The words of sections, their lists, slips and grades, in Korean and English.

export const SECTION_WORDS = {
  sectionsTool: ["반·성적", "Sections"],
  sections: ["반과 성적", "Sections and grades"],
  noSections: [
    "반은 한 학기 내내 쓰는 학생 명단입니다. 학생마다 코드가 생기고, 결석과 성적을 반별로 봅니다.",
    "A section is a list of students for the whole term. Each gets a code, and you see who is " +
      "absent and who has handed in.",
  ],
  students: ["{n}명", "{n} listed"],
  startClass: ["수업 시작", "Start a class"],
  relabel: ["반 이름 바꾸기", "Relabel"],
  relabelTitle: ["{label}의 새 이름", "New label for {label}"],
  relabelEffect: ["학생과 코드, 성적은 그대로입니다.", "Its students, codes and grades stay."],
  delete: ["삭제", "Delete"],
  deleteTitle: ["{label}: 반을 삭제할까요?", "Delete the section {label}?"],
  deleteEffect: [
    "학생 {n}명의 학번, 이름, 코드와 이 반의 성적표가 지워지고, 되돌릴 수 없습니다. " +
      "성적이 필요하면 먼저 내려받으세요. 게임 기록은 손님의 것으로 남습니다. " +
      "다른 반에 있거나 있었던 학생은 그 반에 코드와 함께 남습니다.",
    "Its grade sheet and its students' numbers, names and codes ({n} in all) are erased for good. " +
      "Download the grades first if you need them. Their games stay, as guests'. " +
      "Whoever another section has or had stays there, with their code.",
  ],
  deleted: ["반을 삭제했습니다.", "The section is deleted."],

  pasteList: ["명단 붙여 넣기", "Paste a list"],
  pasteHelp: [
    "엑셀이나 나이스의 명단을 머리글째 복사해 붙여 넣으세요. 이름만 있어도 됩니다.",
    "Copy the list from a spreadsheet, with its header, and paste it here. Names alone will do.",
  ],
  editList: ["명단 고치기", "Update the list"],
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
  creates: ["새 반 {label}: {n}명", "New section: {label} ({n} listed)"],
  updates: [
    "{label} 명단 고치기: {n}명, 그중 새 학생 {added}명",
    "Update of {label} ({n} listed, {added} new)",
  ],
  renamedNote: [
    "{n}명은 학번이 같고 이름이 다릅니다. 코드와 성적은 학번을 따라가니, 같은 학생인지 확인하세요.",
    "Numbers whose name changes: {n}. A code and its grades go with the number, so check that " +
      "each is the same student.",
  ],
  notListedNote: [
    "{n}명은 새 명단에 없습니다. 반과 성적표에는 그대로 남습니다.",
    "Not in this list: {n}. They stay in the section and on its grade sheet.",
  ],
  elsewhereNote: [
    "{n}명은 이미 다른 반에 있어 그 반에 그대로 둡니다.",
    "In another section already, and staying there: {n}.",
  ],
  namesAlone: [
    "학번이 없어 이름으로 구별합니다. 동명이인은 순서로만 구별됩니다.",
    "With no numbers, students go by name, and namesakes only by their order.",
  ],
  number: ["학번", "Student ID"],
  name: ["이름", "Name"],
  change: ["바뀌는 점", "Change"],
  added: ["새 학생", "New"],
  was: ["이전:", "Was:"],
  notListed: ["명단에 없음", "Not in this list"],
  elsewhere: ["다른 반", "In another section"],
  saved: ["명단을 저장했습니다.", "The list is saved."],

  slips: ["코드 쪽지", "Slips"],
  slipsForAdded: [
    "저장했습니다. {n}명의 코드 쪽지를 인쇄할까요?",
    "Saved. Print the new slips ({n})?",
  ],
  slipsEffect: [
    "학생마다 코드와 QR 코드가 든 쪽지입니다. 코드가 이 화면에 나오니 프로젝터에 비치지 않게 하세요.",
    "Each student's slip has their code and a QR code. They appear here, so keep this off the projector.",
  ],
  showSlips: ["쪽지 보기", "Show the slips"],
  whoseSlips: ["인쇄할 학생", "Whose slips"],
  allSlips: ["모두 ({n}명)", "Everyone ({n})"],
  addedSlips: ["새 학생만 ({n}명)", "Only the new ({n})"],
  print: ["인쇄", "Print"],
  slipsLocal: [
    "쪽지의 주소는 이 컴퓨터에서만 열립니다. 서버를 학생들이 쓸 네트워크에 연결한 뒤에 인쇄하세요.",
    "The address on these slips opens only on this computer. Put the server on the students' " +
      "network before you print.",
  ],
  slipHow: [
    "QR 코드를 찍거나, 위 주소에서 코드를 입력하세요. 터미널에서는 접속한 뒤 resume과 코드를 입력합니다. " +
      "남에게 보여 주지 마세요.",
    "Scan this, or enter the code at the address above. In a terminal, connect and type resume and the code. " +
      "Keep it to yourself.",
  ],

  grades: ["성적", "Grades"],
  untilDay: ["마감일 (선택)", "Deadline (optional)"],
  untilTime: ["시각 (비우면 그날 끝까지)", "Time (or that whole day)"],
  noDeadline: ["마감 없음.", "No deadline."],
  until: ["{until}까지 본 시험(서버 시각).", "Exams up to and including {until}, server time."],
  handedIn: [
    "{n}명 중 {graded}명은 점수가 있고, {missing}명은 없습니다.",
    "{graded} of {n} have a score, and {missing} have none.",
  ],
  gradesHelp: [
    "마감 전에 504판을 모두 맞히고 재현 가능한(같은 단서에는 늘 같은 추측) 시험만 유효합니다. " +
      "점수는 그중 추측이 가장 적은 것이고, 유효한 시험이 없으면 응시했어도 –입니다. " +
      "출석은 다음 수업을 시작하기 전까지 어디서든 코드로 들어오거나 게임을 하면 셉니다.",
    "An exam is valid if all 504 games were solved before the deadline, repeatably (the same " +
      "clues, the same guess). The score is the one with the fewest guesses, or – if none is valid. " +
      "A class counts if the student signed in or played, from anywhere, before the next began.",
  ],
  classes: ["출석", "Classes"],
  exams: ["응시", "Exams"],
  total: ["추측 합계", "Total guesses"],
  worst: ["한 판 최다", "Worst game"],
  time: ["시험 본 때", "Time"],
  gradesXlsx: ["엑셀로 내려받기", "Download for Excel"],
  gradesCsv: ["CSV로 내려받기", "Download CSV"],
  halfTyped: [
    "마감 날짜나 시각을 덜 적었습니다. 끝까지 적거나 모두 지우세요.",
    "The deadline's day or time is incomplete. Finish it, or clear it.",
  ],
  workbookHeld: [
    "이 주소(http)에서는 크롬이 엑셀 파일을 바로 저장하지 않습니다. CSV는 바로 저장되고 엑셀에서 열립니다.",
    "At this http address Chrome holds an Excel file back. The CSV is saved at once, and Excel opens it.",
  ],
  handedOver: [
    "{file}: 브라우저의 다운로드 목록을 확인하세요. 차단되었다고 나오면 그 파일에서 '계속'이나 '유지'를 고르세요.",
    "{file}: check the browser's list of downloads. If it is blocked there, choose Keep.",
  ],
};
