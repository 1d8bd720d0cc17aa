// The name dialog: the player's name, their code, and someone else's.

import { say } from "../shared/language.js";
import { nameTag, sayWithNames } from "../shared/names.js";
import { find, part, setContent, setText } from "../shared/page.js";
import { onSubmit } from "../shared/submit.js";
import { REFUSALS } from "./causes.js";
import { choose, closeDialog, leaveGame, openDialog } from "./dialogs.js";
import { codeToShow, holdsSomeone } from "./identity.js";
import { gameUnderWay, onPress, quote } from "./parts.js";
import { confirmPlayer, connect, redraw, send, signOut, state, stayAway, tell } from "./state.js";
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

/** @param {import("./types.js").View} view */
export function drawPlayer(view) {
  const { name, name_locked, code } = view.player;
  part("#start-over").hidden = !name && !holdsSomeone();
  setContent(part("#name"), [name ? nameTag(name) : say(WORDS.setName)]);
  part("#name").classList.toggle("unnamed", !name);
  part("#name-form").hidden = name_locked;
  part("#locked-name").hidden = !name_locked;
  setContent(part("#locked-name strong"), name ? [nameTag(name)] : []);
  myCode.hidden = !name;
  const shown = codeToShow(view.room.class);
  // Until it is asked for, the code is not in the dialog at all.
  setText(part("#my-code output"), (myCode.open && shown) || "");
  const advice = shown ? WORDS.codeMeans : code ? WORDS.whereCodeIs : WORDS.codeReplaced;
  setText(part("#my-code p"), say(advice));
}

/**
 * A new name's code, which is shown unasked until it is closed. It makes room for a game.
 * @param {import("./types.js").View} view
 */
export function newCode(view) {
  const isFresh = JSON.stringify(view.screen) === JSON.stringify(state.named?.screen);
  return state.named && (isFresh || !gameUnderWay(view)) ? codeToShow(view.room.class) : null;
}

function askName() {
  const player = state.view?.player;
  nameField.value = player?.name ?? "";
  codeField.value = "";
  haveCode.open = myCode.open = false;
  showError(nameField, "");
  showError(codeField, "");
  openDialog(naming);
  // Someone with a name has more likely come for the code, which a phone's keyboard would cover.
  if (!player?.name) nameField.focus();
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
  const [name, before] = [nameField.value.trim(), state.view?.player.name];
  if (state.waiting !== null) return;
  if (!name) return showError(nameField, say(REFUSALS.name_missing));
  if (name === before) return closeDialog(naming);
  if (RESUME.test(name) || LIKE_A_CODE.test(name)) {
    [nameField.value, codeField.value] = [before ?? "", name.replace(RESUME, "")];
    haveCode.open = true;
    showError(nameField, "");
    return resumeByCode();
  }
  if (before && !(await settleWhoIsRenamed(before, name))) return;
  showError(nameField, "");
  tell(null);
  const reply = await send(`name ${name}`);
  if (!reply) return showError(nameField, say(WORDS.notConnected));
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
  const { text, shown } = await costOfForgetting();
  const words = [...sayWithNames(WORDS.renameMeans, { before, name }), " ", ...text];
  const choice = await choose(WORDS.renameWho, words, [WORDS.someoneElse, WORDS.renameMe], shown);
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
  if (result === "offline") showError(codeField, say(WORDS.notConnected));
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
onPress("#reminder button", () => {
  state.named = null;
  redraw();
});
myCode.addEventListener("toggle", redraw);
haveCode.addEventListener("toggle", () => haveCode.open && codeField.focus());
naming.addEventListener("close", () => {
  if (naming.open) return;
  myCode.open = false;
  codeField.value = "";
});
