// The words of a class's settings, its start and its end, in Korean and English.

export const CLASS_WORDS = {
  settings: ["교실 설정", "The room"],
  coachSwitch: ["코치: 힌트와 복기를 쓸 수 있음", "The coach gives hints and reviews"],
  openSwitch: [
    "새 참가 허용 (끄면 코드로만 들어옴)",
    "Newcomers may join (if not, it takes a code)",
  ],
  namesSwitch: ["전광판과 순위에 이름 표시", "The board and the rankings show names"],
  label: ["이 수업의 이름", "This class's label"],
  labelExample: ["이름 (예: 2학년 3반)", "A label, such as Period 2"],
  save: ["저장", "Save"],
  labelSaved: ["수업 이름을 저장했습니다.", "The label is saved."],
  labelNotSaved: ["수업 이름을 저장하지 못했습니다. {why}", "The label was not saved. {why}"],

  newClass: ["새 수업 시작", "Start a new class"],
  newClassTitle: ["새 수업을 시작할까요?", "Start a new class?"],
  newClassEffect: [
    "지금 수업이 끝나고, 참가자와 점수를 새로 시작합니다. 코드는 계속 쓸 수 있고, 지난 수업도 내려받을 수 있습니다.",
    "This class ends, and the players and the scores start again. Codes and old results stay.",
  ],
  newClassEndsRace: [
    "진행 중인 경주가 끝나고, 참가자와 점수를 새로 시작합니다. 코드와 지난 결과는 남습니다.",
    "The race ends, and the players and the scores start again. Codes and old results stay.",
  ],
  chooseSection: ["어느 반의 수업인가요?", "Which section meets?"],
  noSection: ["반 없이", "No section"],
  labelOfSection: ["수업 이름 (비우면 반 이름)", "Label (the section's, if left empty)"],
  classMinutes: ["수업 시간 (분). 이 안에 들어오면 출석입니다", "Minutes, within which joining is attendance"],
  countPresent: [
    "지금 접속해 있는 이 반 학생 {n}명은 입력하지 않아도 출석으로 세기",
    "Count its students who are online ({n}) as present, even if they type nothing",
  ],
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

  endsAt: ["{time}에 수업 끝", "The class ends at {time}"],
  endedAt: ["{time}에 끝난 수업", "The class ended at {time}"],
  endClass: ["수업 끝내기", "End now"],
  endTitle: ["수업을 지금 끝낼까요?", "End the class now?"],
  endEffect: [
    "이제부터 들어오는 학생은 출석으로 세지 않습니다. 게임과 전광판은 그대로이고, 한 시간 안에는 연장할 수 있습니다.",
    "Whoever joins from now on has not attended. Games go on, the board stays, and for an hour " +
      "you can extend the class.",
  ],
  extend: ["연장", "Extend"],
  extendTitle: ["수업을 연장할까요?", "Extend the class?"],
  extendEffect: [
    "새로 정한 끝까지 들어오는 학생도 출석으로 셉니다.",
    "Whoever joins before the new end has attended.",
  ],
  moreMinutes: ["연장할 시간 (분)", "Minutes more"],
  waiting: [
    "{label} 학생 {n}명이 접속해 있지만, 이 반은 지금 수업 중이 아닙니다.",
    "{label} has students online ({n}), but its class is not running.",
  ],
  startTheirs: ["이 반 수업 시작", "Start its class"],
};
