// Starting the next class.

import { say } from "../shared/language.js";
import { make, part, setText } from "../shared/page.js";
import { recall, remember, THIS_BROWSER } from "../shared/storage.js";
import * as api from "./api.js";
import { CLASS_WORDS as WORDS } from "./class-words.js";
import { ask, toast } from "./dialog.js";
import { className, option } from "./phrases.js";

/** @import { Question } from "../shared/question.js" */
/** @import { NewClass, Overview, Section } from "./types.js" */
/** @typedef {{label: string, section?: number, minutes: number, count_present: boolean}} Wanted */

const NO_SECTION = "none";
const USUAL_MINUTES = "120";

/** @type {Overview | null} */
let latest = null;

/** @param {Overview} overview */
export function noteClass(overview) {
  latest = overview;
}

/**
 * A field for as many minutes as the server takes.
 * @param {string} value
 */
export function minutesField(value) {
  const limits = { type: "number", min: "1", max: "1440", required: true };
  return Object.assign(make("input", ""), { id: "minutes", value, ...limits });
}

/** @param {number} [chosen] A section. */
export function askForNewClass(chosen) {
  api.sections().then(
    (sections) => ask(question(sections, chosen)),
    (failure) => toast(api.explain(failure)),
  );
}

/**
 * @param {Section[]} sections
 * @param {number} [chosen]
 * @returns {Question}
 */
function question(sections, chosen) {
  const [which, minutes] = [sectionChoice(sections, chosen), minutesField(USUAL_MINUTES)];
  // It starts unticked, since a tab that was left open at home is online too.
  const present = Object.assign(make("input", ""), { type: "checkbox" });
  const presentText = make("span", "");
  const presentRow = make("label", "switch", present, presentText);
  const section = () => sections.find((it) => String(it.section) === which.value);
  const minutesKey = () => `minutes.${section()?.section ?? NO_SECTION}`;
  const followSection = () => {
    minutes.value = recall(minutesKey(), THIS_BROWSER) ?? USUAL_MINUTES;
    const waiting = latest?.waiting.find((it) => it.section === section()?.section);
    presentRow.hidden = !waiting;
    setText(presentText, say(WORDS.countPresent, { n: waiting?.students ?? 0 }));
  };
  which.addEventListener("change", followSection);
  followSection();

  const start = starter(latest?.class);
  /** @param {string} label */
  const run = (label) => {
    remember(minutesKey(), minutes.value, THIS_BROWSER);
    return start({
      label: label.trim() || (section()?.label ?? ""),
      section: section()?.section,
      minutes: minutes.valueAsNumber,
      count_present: present.checked && !presentRow.hidden,
    });
  };
  return {
    title: say(WORDS.newClassTitle),
    text: say(latest?.race ? WORDS.newClassEndsRace : WORDS.newClassEffect),
    content: [...(sections.length > 0 ? [which] : []), presentRow, make("label", "", say(WORDS.classMinutes), minutes)],
    value: "",
    example: say(sections.length > 0 ? WORDS.labelOfSection : WORDS.labelExample),
    actions: [{ label: say(WORDS.newClass), danger: true, run }],
  };
}

/**
 * Nothing is chosen for the teacher: a class of the wrong section miscounts who attended.
 * @param {Section[]} sections
 * @param {number} [chosen]
 */
function sectionChoice(sections, chosen) {
  const which = make("select", "", new Option(say(WORDS.chooseSection), ""));
  which.append(...sections.map(({ section, label }) => option(label, section)));
  which.append(new Option(say(WORDS.noSection), NO_SECTION));
  which.setAttribute("aria-label", say(WORDS.chooseSection));
  return Object.assign(which, { id: "class-section", required: true, value: String(chosen ?? "") });
}

/**
 * However often its request is sent, only one class follows the one that the teacher saw.
 * @param {number | undefined} after
 * @returns {(wanted: Wanted) => Promise<Question | void>}
 */
function starter(after) {
  let tries = 0;
  return async (wanted) => {
    tries++;
    /** @type {NewClass} */
    const { started } = await api.change("new-class", { ...wanted, after });
    if (started) return toast(say(WORDS.classStarted));
    const [running] = await api.classes();
    const sameSection = running.section === (wanted.section ?? null);
    const isAsWanted = sameSection && running.label === wanted.label;
    // The answer to an earlier try was lost.
    if (tries > 1 && isAsWanted) return toast(say(WORDS.classStarted));

    const relabel = async () => void (await api.change("room", { label: wanted.label }));
    const startNext = starter(running.class);
    const mend = sameSection
      ? { label: say(WORDS.useMyLabel, { label: wanted.label }), run: relabel }
      : { label: say(WORDS.startMine), danger: true, run: () => startNext(wanted) };
    return {
      title: say(WORDS.otherWasFirst),
      text: say(WORDS.runningIs, { label: className(running) }),
      actions: isAsWanted || (sameSection && !wanted.label) ? [] : [mend],
    };
  };
}

part("#new-class").addEventListener("click", () => askForNewClass());
