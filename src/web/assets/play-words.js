// The play page's own words, in Korean and English. The dialogue's words come from the server.

export const WORDS = {
  title: ["playline", "playline"],
  transcript: ["게임 화면", "Transcript"],
  line: ["여기에 입력하세요", "Type here"],
  send: ["보내기", "Send"],
  erase: ["지우기", "Erase"],
  keypad: ["숫자판", "Keypad"],
  answers: ["선택지", "Answers"],
  commands: ["명령", "Commands"],
  hint: ["힌트", "Hint"],
  hintCost: ["힌트를 본 판은 순위에 포기로 남습니다", "A game with a hint ranks as abandoned"],
  score: ["점수", "Score"],
  top: ["순위", "Top"],
  menu: ["메뉴", "Menu"],
  help: ["도움말", "Help"],

  setName: ["이름 정하기", "Set a name"],
  changeName: ["이름 바꾸기", "Change your name"],
  nameOnBoard: ["전광판에 쓸 이름", "Your name on the board"],
  nameRule: [
    "한글 10자, 영문 20자까지 됩니다. 이름 없이도 할 수 있지만 순위에는 오르지 않습니다.",
    "Up to 20 letters. You can play without one, but you will not be ranked.",
  ],
  haveCode: [
    "다른 기기에서 쓰던 이름은 입력란에 resume과 코드를 입력해 되찾으세요.",
    "To bring a name from another device, type resume and its code in the game.",
  ],
  startOver: ["내 이름이 아니에요: 새로 시작", "Not me: start as a new player"],
  save: ["저장", "Save"],
  cancel: ["취소", "Cancel"],

  reconnect: ["다시 접속", "Reconnect"],
  unanswered: [
    "마지막 입력에 답을 받지 못했습니다. 서버에 닿지 않았을 수 있습니다.",
    "Your last line got no answer. It may not have reached the server.",
  ],
  notResumed: [
    "이전 게임을 이어갈 수 없어 새로 시작합니다.",
    "Your earlier game is no longer held, so this is a fresh start.",
  ],
};

/**
 * Why the page is not connected, by the server's name for the reason.
 * @type {Record<string, string[]>}
 */
export const REASONS = {
  connecting: ["접속하는 중…", "Connecting…"],
  connection_lost: ["연결이 끊겼습니다. 다시 접속하는 중…", "Connection lost. Reconnecting…"],
  shutdown: ["서버가 꺼졌습니다. 다시 접속하는 중…", "The server has stopped. Reconnecting…"],
  server_full: ["자리가 없습니다. 계속 시도하는 중…", "The server is full. Still trying…"],
  quit: ["게임을 끝냈습니다.", "You have left the game."],
  idle: ["오래 입력이 없어 연결을 끊었습니다.", "Disconnected after a long silence."],
  replaced: ["다른 탭이나 기기에서 이어서 하고 있습니다.", "You are playing in another tab or device."],
  removed: ["선생님이 내보냈습니다.", "The teacher has removed you."],
  displaced: ["서버가 가득 차 자리를 넘겼습니다.", "The server was full and gave your seat away."],
};
