// What can go wrong, in Korean and English.

import { NAME_REFUSALS } from "../shared/names.js";

/**
 * By the API's error code, for refusals that bring no words. The last three are the page's own.
 * @type {Record<string, string[]>}
 */
export const ERRORS = {
  unauthorized: ["토큰이 맞지 않습니다.", "That token is not right."],
  unknown_player: ["이미 나간 참가자입니다.", "That player is no longer here."],
  unnamed: ["이름이 있어야 코드를 줄 수 있습니다.", "Only a player with a name can have a code."],
  ...NAME_REFUSALS,
  name_listed: [
    "명단에 있는 학생의 이름입니다. 그 학생이 맞다면 ‘이 사람은…’으로 합치세요.",
    "A listed student has that name. If this is that student, use “This is…”.",
  ],
  not_listed: ["그 학생은 이제 명단에 없습니다.", "That student has left the list."],
  already_listed: ["이미 명단에 있는 학생입니다.", "That player is on a list already."],
  class_over: [
    "끝난 지 한 시간이 넘은 수업입니다. 새 수업을 시작하세요.",
    "The class ended over an hour ago. Start a new one.",
  ],
  race_running: ["이미 경주가 진행 중입니다.", "A race is running already."],
  no_race: ["경주가 이미 끝났습니다.", "The race has ended already."],
  announcement_empty: ["알릴 내용을 입력하세요.", "Type something to announce."],
  announcement_too_long: ["공지는 300자까지 됩니다.", "The limit is 300 characters."],
  bots_running: ["봇들이 이미 게임을 하고 있습니다.", "The bots are playing already."],
  bots_failed: [
    "봇을 들여보내지 못했습니다. 서버의 로그를 확인하세요.",
    "The bots could not be started. See the server's log.",
  ],
  too_large: ["내용이 너무 깁니다.", "That is too long to send."],
  unreachable: [
    "서버가 응답하지 않습니다. 켜져 있는지 확인하세요.",
    "The server does not answer. Check that it is running.",
  ],
  unexpected: ["요청을 처리하지 못했습니다. 다시 해 보세요.", "That did not work. Try again."],
};
