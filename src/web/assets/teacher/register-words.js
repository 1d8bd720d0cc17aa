// The words of a section's register, in Korean and English.

export const REGISTER_WORDS = {
  register: ["출석부", "Register"],
  registerHelp: [
    "칸을 누르면 출석과 결석이 바뀌고, 다시 누르면 되돌아갑니다. 날짜를 누르면 그날의 시간을 고칩니다.",
    "Click a cell to overrule it, and again to take that back. Click a date to change its hours.",
  ],
  noDays: [
    "아직 수업한 날이 없습니다. 이 반의 수업을 시작하거나 날짜를 추가하세요.",
    "There is no day yet. Start a class of this section, or add a day.",
  ],
  findInRegister: ["이름, 학번으로 찾기", "Name or ID"],
  previousPage: ["이전", "Previous"],
  nextPage: ["다음", "Next"],
  pageOf: ["{n}명 중 {first}~{last}", "{first} to {last} of {n}"],
  student: ["학생", "Student"],
  formerStudent: ["빠진 학생", "former"],

  present: ["출석", "Present"],
  absent: ["결석", "Absent"],
  notListedThen: ["명단에 없던 날", "Not on the list then"],
  presentSign: ["○", "✓"],
  absentSign: ["✕", "✕"],
  byHand: ["직접 고침", "Set by hand"],
  markByHand: ["{mark} (직접 고침)", "{mark} (set by hand)"],
  markPresent: ["출석으로", "Mark present"],
  markAbsent: ["결석으로", "Mark absent"],
  takeBack: ["되돌리기", "Take back"],

  addDay: ["날짜 추가", "Add a day"],
  day: ["날짜", "Day"],
  hoursFrom: ["시작", "From"],
  hoursTo: ["끝", "To"],
  span: ["{from}~{to}", "{from}–{to}"],
  hoursOf: ["{day}의 출석 시간", "The hours of {day}"],
  hoursHelp: [
    "이 시간(서버 시각) 안에 들어온 학생이 출석입니다. 직접 고친 칸은 그대로 둡니다.",
    "Whoever came within these hours (server time) is present. Cells that you set by hand stay.",
  ],
  hoursOfClasses: ["지금은 그날 수업의 시간입니다: {hours}", "It has the hours of its classes: {hours}"],
  hoursByHand: [
    "지금은 직접 정한 시간입니다: {hours}. 되돌리면 그날 수업의 시간이 되고, 수업을 시작한 적 없는 날은 출석부에서 빠집니다.",
    "Its hours were set by hand: {hours}. Take them back, and it has the hours of its classes. " +
      "A day on which none was started then leaves the register.",
  ],
  dayExists: [
    "출석부에 이미 있는 날입니다({hours}). 저장하면 그 시간이 바뀝니다.",
    "The register has that day already ({hours}). Saving replaces its hours.",
  ],
  resetHours: ["시간 되돌리기", "Take the hours back"],
  removeDay: ["수업 없던 날로", "There was no class"],
  removedDays: ["수업 없던 날:", "Days with no class:"],
  restoreDay: ["{day} 되살리기", "Restore {day}"],

  gathering: [
    "{label}: {day} {from}~{to}에 {of}명 중 {students}명이 왔지만, 출석부에 없는 날입니다.",
    "{label}: {students} of the {of} came between {from} and {to} on {day}. The register lacks that day.",
  ],
  gatheringOutsideHours: [
    "{label}: {day} {from}~{to}에 {of}명 중 {students}명이 왔지만, 그날의 출석 시간과 맞지 않습니다.",
    "{label}: {students} of the {of} came between {from} and {to} on {day}. That day's hours miss some of them.",
  ],
  addGathering: ["출석부에 넣기", "Add the day"],
  useGathering: ["이 시간으로 고치기", "Use these hours"],
  gatheringAdded: ["{label}의 출석부에 넣었습니다: {day}", "{day} is in the register of {label}."],
  gatheringDismissed: [
    "수업 없던 날로 했습니다: {day}. 출석부에서 되살릴 수 있습니다.",
    "{day} had no class. The register can restore it.",
  ],
};
