// Why the server refused a line or ended the connection, in the play page's words.

import { NAME_REFUSALS } from "../shared/names.js";

const TOO_LATE = [
  "경주가 시작되기 전에 이름을 정한 사람만 참가합니다. 다음 경주에 함께하세요.",
  "This race is for those who had a name before it started. Join the next one.",
];

/**
 * Refusals whose words in the dialogue speak of commands or columns.
 * @type {Record<string, string[]>}
 */
export const REFUSALS = {
  ...NAME_REFUSALS,
  name_taken: withCodeAdvice(NAME_REFUSALS.name_taken),
  name_holds_code: withCodeAdvice(NAME_REFUSALS.name_holds_code),
  name_listed: [
    "명단에 있는 이름입니다. 본인이면 쪽지의 코드를 아래에 넣고, 동명이인이면 다른 이름을 정하세요.",
    "That name is on the class list. If it is you, enter your slip's code below. A namesake picks another name.",
  ],
  names_full: [
    "이 수업에서는 새 이름을 더 받을 수 없습니다. 이름 없이 하거나, 코드로 이어 하세요.",
    "This class can take no more names. Play without one, or enter a code.",
  ],
  not_on_the_list: [
    "명단에 있는 학생만 참가합니다. 쪽지가 있으면 그 코드를 입력하세요.",
    "This race is for the class list. If you have a slip, enter its code.",
  ],
  name_needed: TOO_LATE,
  named_too_late: TOO_LATE,
  room_closed: [
    "선생님이 입장을 닫았습니다. 쪽지가 있거나 이미 들어와 있었다면, 이름 버튼을 눌러 코드를 넣으세요.",
    "The teacher has closed the room. If you have a slip or were already in, enter your code under the name button.",
  ],
};

/** @param {string[]} refusal */
function withCodeAdvice([korean, english]) {
  return [
    `${korean} 내 코드가 있으면 아래 ‘코드로 이어 하기’에 넣으세요.`,
    `${english} If you have a code, enter it below, under “I have a code”.`,
  ];
}

const RETRYING = ["다시 접속하는 중…", "Reconnecting…"];

/**
 * Why the page is not connected, and what comes next, by the server's name for the reason.
 * @type {Record<string, string[][]>}
 */
export const REASONS = {
  connecting: [
    ["접속하는 중…", "Connecting…"],
    ["", ""],
  ],
  connection_lost: [["서버에 닿지 않습니다.", "No connection."], RETRYING],
  shutdown: [["서버가 꺼졌습니다.", "The server has stopped."], RETRYING],
  server_full: [
    ["자리가 없습니다.", "The server is full."],
    ["자리가 나면 바로 들어갑니다.", "Waiting for a seat…"],
  ],
  quit: [
    ["또 만나요!", "See you!"],
    ["게임을 끝냈습니다.", "You have left the game."],
  ],
  signed_out: [
    ["로그아웃했습니다", "Signed out"],
    ["이 브라우저에서 코드를 지웠습니다.", "This browser has forgotten the code."],
  ],
  idle: [
    ["쉬는 중", "Taking a break"],
    ["오래 입력이 없어 연결을 끊었습니다.", "Disconnected after a long silence."],
  ],
  replaced: [
    ["다른 곳에서 하는 중", "Playing elsewhere"],
    ["다른 탭이나 기기에서 이어서 하고 있습니다.", "Your game has moved to another tab or device."],
  ],
  removed: [
    ["연결이 끝났습니다", "Disconnected"],
    ["선생님이 내보냈습니다.", "The teacher has removed you."],
  ],
  displaced: [
    ["연결이 끝났습니다", "Disconnected"],
    ["서버가 가득 차 자리를 넘겼습니다.", "The server was full and gave your seat away."],
  ],
  foreign_origin: [
    ["서버가 이 주소를 거부했습니다", "The server refused this address"],
    [
      "선생님께 알려 주세요. 프록시가 Host 헤더를 그대로 전달해야 합니다.",
      "Tell your teacher: a proxy must pass the Host header on unchanged.",
    ],
  ],
};
