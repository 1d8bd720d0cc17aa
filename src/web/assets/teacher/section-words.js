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
  eraseSectionTitle: ["{label}: 반을 삭제할까요?", "Erase the section {label}?"],
  eraseSectionEffect: [
    "학생 {n}명의 학번, 이름, 코드와 이 반의 출석부, 성적표가 지워지고, 되돌릴 수 없습니다. " +
      "성적이 필요하면 먼저 내려받으세요. 게임 기록은 손님의 것으로 남습니다. " +
      "다른 반에 있거나 있었던 학생은 그 반에 코드와 함께 남고, 이 반에서의 출석만 빠집니다.",
    "Its register, its grade sheet and its students' numbers, names and codes ({n} in all) are erased for good. " +
      "Download the grades first if you need them. Their games stay, as guests'. " +
      "Whoever another section has or had stays there with their code, and without the days attended here.",
  ],
  typeTheLabel: ["삭제하려면 반 이름을 그대로 입력하세요: {label}", "To erase it, type its label: {label}"],
  notTheLabel: [
    "반 이름과 다릅니다. 아무것도 삭제하지 않았습니다.",
    "That is not the section's label. Nothing was erased.",
  ],
  sectionErased: ["반을 삭제했습니다.", "The section is erased."],

  editList: ["명단 고치기", "Update the list"],
  undoSave: ["명단 되돌리기", "Undo the last save"],
  undoTitle: ["{label}: {time}에 저장한 명단을 되돌릴까요?", "{label}: undo the save of {time}?"],
  undoEffect: [
    "명단이 그 저장 전으로 돌아갑니다. 바뀐 학번과 이름, 빠진 학생, 다른 반에서 옮겨 온 학생이 모두 제자리로 갑니다. " +
      "그 저장으로 새로 들어온 학생은 코드와 함께 없어지고, 그사이 들어온 적이 있으면 빠진 학생으로 남습니다. " +
      "반을 만든 저장을 되돌리면, 남는 학생이 없을 때 반도 없어집니다.",
    "The list returns to what it was before that save. Changed numbers and names, those who left, " +
      "and those who moved here from another section all go back. Students whom it added go, with their " +
      "codes, or stay as former students if they have played since. If that save made the section " +
      "and nobody stays, the section goes too.",
  ],
  undone: ["명단을 되돌렸습니다.", "The last save is undone."],
  number: ["학번", "Student ID"],
  name: ["이름", "Name"],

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
  sinceDay: ["시작일 (선택)", "Since (optional)"],
  sinceTime: ["시각 (비우면 그날 처음부터)", "Time (or that whole day)"],
  untilDay: ["마감일 (선택)", "Deadline (optional)"],
  untilTime: ["시각 (비우면 그날 끝까지)", "Time (or that whole day)"],
  noDeadline: ["마감 없음.", "No deadline."],
  until: ["{until}까지 본 시험(서버 시각).", "Exams up to and including {until}, server time."],
  since: ["{since}부터 본 시험(서버 시각). 마감 없음.", "Exams from {since} on, server time. No deadline."],
  sinceUntil: [
    "{since}부터 {until}까지 본 시험(서버 시각).",
    "Exams from {since} up to and including {until}, server time.",
  ],
  handedIn: [
    "{n}명 중 {graded}명은 점수가 있고, {missing}명은 없습니다.",
    "{graded} of {n} have a score, and {missing} have none.",
  ],
  gradesHelp: [
    "마감 전에 504판을 모두 맞히고 재현 가능한(같은 단서에는 늘 같은 추측) 시험만 유효합니다. " +
      "점수는 그중 추측이 가장 적은 것이고, 유효한 시험이 없으면 응시했어도 –입니다. " +
      "출석은 출석부에 출석으로 적힌 날의 수입니다. 이름을 누르면 시험을 다른 학생에게 주거나 무효로 할 수 있습니다.",
    "An exam is valid if all 504 games were solved before the deadline, repeatably (the same " +
      "clues, the same guess). The score is the one with the fewest guesses, or – if none is valid. " +
      "Classes counts the days present in the register. Click a name to void an exam or give it to another student.",
  ],
  classes: ["출석", "Classes"],
  classesInPeriod: ["기간 내 출석", "Classes in period"],
  exams: ["응시", "Exams"],
  total: ["추측 합계", "Total guesses"],
  worst: ["한 판 최다", "Worst game"],
  time: ["시험 본 때", "Time"],
  gradesXlsx: ["엑셀로 내려받기", "Download for Excel"],
  gradesCsv: ["CSV로 내려받기", "Download CSV"],
  halfTyped: [
    "날짜나 시각을 덜 적었습니다. 끝까지 적거나 모두 지우세요.",
    "A day or a time is incomplete. Finish it, or clear it.",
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
