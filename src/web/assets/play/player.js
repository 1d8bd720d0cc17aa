// The name dialog: the player's name, their code, and someone else's.

import { say } from "../shared/language.js";
import { nameTag, sayWithNames } from "../shared/names.js";
import { find, part, setContent, setText } from "../shared/page.js";
import { onSubmit } from "../shared/submit.js";
import { REFUSALS } from "./causes.js";
import { choose, closeDialog, leaveGame, openDialog } from "./dialogs.js";
import { holdsSomeone } from "./identity.js";
import { onPress, quote } from "./parts.js";
import { confirmPlayer, connect, send, signOut, state, stayAway, tell } from "./state.js";
import { askToSignOut, costOfForgetting, useCode } from "./who.js";
import { WORDS } from "./words.js";

/** What the telnet dialogue teaches, and so what some will type wherever there is a field. */
const RESUME = /^\s*(resume|이어하기)\s+/i;
/** Two groups of the symbols that codes are drawn from, which no name is likely to be. */
const LIKE_A_CODE = /^[34679ACDEFHJKMNPRTWXY]{5}\s*\p{Pd}\s*[34679ACDEFHJKMNPRTWXY]{5}$/iu;

const naming = find("#naming", HTMLDialogElement);
const nameField = find("#new-name", HTMLInputElement);
const codeField = find("#code", HTMLInputElement);
const haveCode = find("#have-code", HTMLDetailsElement);
const myCode = find("#my-code", HTMLDetailsElement);

/** @type {string | null} The player's name when the dialog was opened. */
let nameAtOpening = null;

/** @param {import("./types.js").View} view */
export function drawPlayer(view) {
  const { name, name_locked } = view.player;
  // A new name ends the dialog even if its reply was lost, and the next connection brings it.
  if (naming.open && name !== nameAtOpening) closeDialog(naming);
  part("#start-over").hidden = !name && !holdsSomeone();
  setContent(part("#name"), [name ? nameTag(name) : say(WORDS.setName)]);
  part("#name").classList.toggle("unnamed", !name);
  part("#name-form").hidden = name_locked;
  part("#locked-name").hidden = !name_locked;
  setContent(part("#locked-name strong"), name ? [nameTag(name)] : []);
  myCode.hidden = !name;
}

function askName() {
  nameAtOpening = state.view?.player.name ?? null;
  nameField.value = nameAtOpening ?? "";
  codeField.value = "";
  haveCode.open = false;
  myCode.open = false;
  showError(nameField, "");
  showError(codeField, "");
  openDialog(naming);
  // Someone with a name has more likely come for the code, which a phone's keyboard would cover.
  if (!nameAtOpening) nameField.focus();
}

/**
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function showError(field, text) {
  setText(find(".error", HTMLElement, field.form ?? naming), text);
  field.setAttribute("aria-invalid", String(text !== ""));
  if (text) field.focus();
}

async function saveName() {
  const name = nameField.value.trim();
  const before = state.view?.player.name;
  if (state.waiting !== null) return;
  if (!name) return showError(nameField, say(REFUSALS.name_missing));
  if (name === before) return closeDialog(naming);
  if (RESUME.test(name) || LIKE_A_CODE.test(name)) {
    nameField.value = before ?? "";
    codeField.value = name.replace(RESUME, "");
    haveCode.open = true;
    showError(nameField, "");
    return resumeByCode();
  }
  if (before && !(await settleWhoIsRenamed(before, name))) return;
  showError(nameField, "");
  tell(null);
  const reply = await send(`name ${name}`);
  if (!reply) return showError(nameField, say(WORDS.noAnswer));
  if (reply.kind !== "refused") return closeDialog(naming);
  showError(nameField, quote(REFUSALS[reply.error] ?? reply.words));
  if (reply.error === "name_listed") openCodeField();
}

/**
 * Asks whether the new name is the same person's, and starts afresh if it is not.
 * @param {string} before
 * @param {string} name
 * @returns {Promise<boolean>} Whether to go on.
 */
async function settleWhoIsRenamed(before, name) {
  const { text, content } = await costOfForgetting();
  const words = [...sayWithNames(WORDS.renameMeans, { before, name }), " ", ...text];
  const choices = [WORDS.someoneElse, WORDS.renameMe];
  const choice = await choose(WORDS.renameWho, words, choices, content);
  // Unconfirmed, the server would take another name after a new class for a new person's.
  if (choice === WORDS.renameMe) await confirmPlayer();
  if (choice === WORDS.someoneElse) {
    signOut();
    await connect();
    askName();
    nameField.value = name;
  }
  return choice !== null;
}

function openCodeField() {
  haveCode.open = true;
  codeField.focus();
}

async function resumeByCode() {
  const typed = codeField.value.replace(RESUME, "").trim();
  showError(codeField, typed ? "" : say(WORDS.codeMissing));
  const result = typed && (await useCode(typed));
  if (result === "unknown") showError(codeField, say(WORDS.noSuchCode));
  if (result === "offline") showError(codeField, say(WORDS.noAnswer));
  if (result === "taken") closeDialog(naming);
}

onSubmit(find("#name-form", HTMLFormElement), saveName);
onSubmit(find("#code-form", HTMLFormElement), resumeByCode);
onPress("#name, #ask-name", askName);
onPress("#ask-code, .enter-code", () => {
  askName();
  openCodeField();
});
onPress("#not-me, #start-over", async () => {
  if (await askToSignOut(WORDS.startAsNew, WORDS.startAfresh)) connect().then(askName);
});
// It needs no connection, or nobody could sign out of a lab's computer while the Wi-Fi is down.
onPress("#quit", () => (state.outage ? stayAway("quit") : leaveGame("quit")));
haveCode.addEventListener("toggle", () => {
  if (haveCode.open) codeField.focus();
});
naming.addEventListener("close", () => {
  if (naming.open) return;
  myCode.open = false;
  codeField.value = "";
});
