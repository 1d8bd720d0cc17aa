// The time in which joining is attendance: the class's end, and the students who are here outside it.

import { language, say } from "../shared/language.js";
import { find, make, part, setText } from "../shared/page.js";
import * as api from "./api.js";
import { CLASS_WORDS as WORDS } from "./class-words.js";
import { ask } from "./dialog.js";
import { askForNewClass, minutesField } from "./new-class.js";

/** @import { Overview } from "./types.js" */

const USUAL_EXTENSION = "30";

const offers = part("#waiting");

/** @param {Overview} overview */
export function showPeriod(overview) {
  const { ends_at, seconds_left, may_extend } = overview;
  const words = seconds_left > 0 ? WORDS.endsAt : WORDS.endedAt;
  setText(part("#period span"), ends_at === null ? "" : say(words, { time: timeText(ends_at) }));
  part("#extend").hidden = !may_extend;
  part("#end-class").hidden = seconds_left === 0;
  showWaiting(overview);
}

/**
 * With its date, unless that is today.
 * @param {number} unixTime
 */
function timeText(unixTime) {
  const time = new Date(unixTime * 1000);
  const dateStyle = time.toDateString() === new Date().toDateString() ? undefined : "medium";
  return time.toLocaleString(language(), { dateStyle, timeStyle: "short" });
}

/**
 * The rows are updated in place, so a click is not lost while the students come in.
 * @param {Overview} overview
 */
function showWaiting({ waiting, section: current, may_extend }) {
  while (offers.children.length > waiting.length) offers.lastElementChild?.remove();
  waiting.forEach(({ section, label, students }, at) => {
    const row = offers.children[at] ?? offers.appendChild(newOffer());
    const button = find("button", HTMLButtonElement, row);
    // A class that has only run over keeps its scores.
    const hasRunOver = may_extend && section === current?.section;
    setText(row.children[0], say(WORDS.waiting, { label, n: students }));
    setText(button, say(hasRunOver ? WORDS.extend : WORDS.startTheirs));
    button.onclick = hasRunOver ? askToExtend : () => askForNewClass(section);
  });
}

function newOffer() {
  const text = Object.assign(make("span", ""), { translate: false });
  return make("li", "note", text, make("button", ""));
}

function askToExtend() {
  const minutes = minutesField(USUAL_EXTENSION);
  const run = async () => void (await api.change("class/extend", { minutes: minutes.valueAsNumber }));
  ask({
    title: say(WORDS.extendTitle),
    text: say(WORDS.extendEffect),
    content: [make("label", "", say(WORDS.moreMinutes), minutes)],
    actions: [{ label: say(WORDS.extend), run }],
  });
  minutes.focus();
  minutes.select();
}

function askToEnd() {
  const run = async () => void (await api.change("class/end"));
  ask({
    title: say(WORDS.endTitle),
    text: say(WORDS.endEffect),
    actions: [{ label: say(WORDS.endClass), run }],
  });
}

part("#extend").addEventListener("click", askToExtend);
part("#end-class").addEventListener("click", askToEnd);
