// The play page: joins the connection, the transcript and the controls, and keeps the code.

import * as controls from "./controls.js";
import { language, say, setLanguage, translatePage } from "./language.js";
import { Link } from "./link.js";
import { find, setText } from "./page.js";
import { REASONS, WORDS } from "./play-words.js";
import { recall, remember } from "./storage.js";
import { onSubmit } from "./submit.js";
import * as transcript from "./transcript.js";

/** @typedef {import("./link.js").Status} Status */

const banner = find("#connection", HTMLElement);
const reconnectButton = find("button", HTMLButtonElement, banner);
const nameButton = find("#name", HTMLButtonElement);
const naming = find("#naming", HTMLDialogElement);
const newName = find("#new-name", HTMLInputElement);
const startOverButton = find("#start-over", HTMLButtonElement);

/** What takes the game back after a reload or a drop. The page never shows it. */
let code = recall("code");
/** @type {Status | null} The latest, which outlasts its connection. */
let status = null;
/** @type {{reason: string, retrying: boolean} | null} */
let outage = { reason: "connecting", retrying: true };

const link = new Link({
  identity: () => ({ lang: language(), code }),
  text: transcript.write,

  status(next, first) {
    if (first && code && code !== next.code) transcript.note(say(WORDS.notResumed));
    const playerSwitched = !first && next.lang !== status?.lang;
    status = next;
    outage = null;
    keepCode(next.code);
    if (playerSwitched && next.lang) setLanguage(next.lang);
    // The switch was pressed while this connection was being made.
    else if (first && next.lang !== language()) link.send(language());
    draw();
  },

  closed(reason, retrying, unanswered) {
    if (unanswered && retrying) transcript.note(say(WORDS.unanswered));
    if (reason === "removed") forgetPlayer();
    // A failed attempt says less than the reason that the server last gave.
    const stillDown = !reason && outage?.reason === "shutdown";
    if (!stillDown) outage = { reason, retrying };
    draw();
  },
});

/** @param {string} line */
function send(line) {
  const sent = link.send(line);
  if (sent) transcript.echo(line);
  return sent;
}

function connect() {
  outage = { reason: "connecting", retrying: true };
  draw();
  link.connect();
  controls.focusInput();
}

/** @param {string | null} next */
function keepCode(next) {
  code = next;
  remember("code", code);
}

function forgetPlayer() {
  keepCode(null);
  status = null;
}

function draw() {
  const name = status?.name;
  setText(nameButton, name ?? say(WORDS.setName));
  nameButton.title = name ? say(WORDS.changeName) : "";
  nameButton.classList.toggle("unnamed", !name);
  nameButton.disabled = outage !== null;
  controls.offer(outage ? null : status);

  banner.hidden = !outage;
  if (outage) {
    const why = REASONS[outage.reason] ?? REASONS.connection_lost;
    setText(find("p", HTMLElement, banner), say(why));
    reconnectButton.hidden = outage.retrying;
  }
}

function closeNaming() {
  naming.close();
  controls.focusInput();
}

nameButton.addEventListener("click", () => {
  newName.value = status?.name ?? "";
  startOverButton.hidden = !status?.name;
  naming.showModal();
  newName.select();
});
onSubmit(find("form", HTMLFormElement, naming), () => {
  if (newName.value.trim() && send(`name ${newName.value}`)) closeNaming();
});
find("#cancel", HTMLButtonElement).addEventListener("click", closeNaming);
// A shared computer greets the next student with the last one's name.
startOverButton.addEventListener("click", () => {
  naming.close();
  forgetPlayer();
  transcript.clear();
  connect();
});
reconnectButton.addEventListener("click", connect);

window.addEventListener("online", () => link.check());
document.addEventListener("visibilitychange", () => document.hidden || link.check());

translatePage(WORDS, draw);
// Added after the page's own switch, so the language has already changed.
find("#language", HTMLButtonElement).addEventListener("click", () => send(language()));
transcript.restore();
controls.listen(send);
connect();
