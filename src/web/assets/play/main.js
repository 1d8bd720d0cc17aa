// The play page: chooses the screen, and draws it from the server's latest view.

import { say, translatePage } from "../shared/language.js";
import { find, part, setText } from "../shared/page.js";
import { dropQuestion } from "../shared/question.js";
import { recall, remember, THIS_TAB } from "../shared/storage.js";
import { drawBaseball, forgetNotes } from "./baseball.js";
import { REASONS } from "./causes.js";
import { drawCode } from "./code.js";
import { leaveGame } from "./dialogs.js";
import { holdsSomeone, tab } from "./identity.js";
import { drawMukchiba } from "./mukchiba.js";
import { clearNews, currentNews } from "./news.js";
import { gameUnderWay, onPress, quote, settle } from "./parts.js";
import { drawPlayer } from "./player.js";
import { drawRace } from "./race.js";
import { openHelp, openRankings } from "./sheets.js";
import { drawStart } from "./start.js";
import { connect, isBusy, redraw, refresh, state, tell } from "./state.js";
import { arrive, drawWho } from "./who.js";
import { WORDS } from "./words.js";

/** The screen last drawn, and whether its game was over. */
let drawn = "";
/** @type {Element[]} The strips and invitations that were last drawn. */
let drawnStrips = [];
/** The text of the note that was last drawn. */
let drawnNote = "";

function draw() {
  const { view } = state;
  const screen = chooseScreen();
  const playing = screen === "baseball" || screen === "mukchiba";
  for (const section of document.querySelectorAll("section"))
    section.hidden = section.id !== screen;
  find("main", HTMLElement).setAttribute("aria-busy", String(isBusy()));
  part("#back").hidden = !playing;
  const hasNoPlayer = screen === "away" || screen === "who";
  part("#name").hidden = hasNoPlayer;
  part("#open-rankings").hidden = hasNoPlayer;

  drawStrips(screen);
  drawRace(view, playing);
  if (screen === "away") drawAway();
  if (screen === "who") drawWho();
  if (view) drawView(view);
  // Each of these may scroll the page, so the one that matters most comes last.
  revealNewStrips();
  arriveAt(view && playing && !gameUnderWay(view) ? `${screen} .result` : screen);
  revealNewNote();
  keepFocus();
}

/** @param {import("./types.js").View} view */
function drawView(view) {
  drawPlayer(view);
  if (view.screen.kind === "baseball") drawBaseball(view, view.screen);
  else forgetNotes();
  if (view.screen.kind === "mukchiba") drawMukchiba(view, view.screen);
  if (view.screen.kind === "start") drawStart(view);
}

function chooseScreen() {
  const { view, outage, question } = state;
  if (question) return "who";
  if (!view || (outage && !outage.retrying)) return "away";
  // By a new class, someone else may have sat down here.
  return tab.class === view.room.class ? view.screen.kind : "who";
}

/**
 * What was meant for the last screen must not land on this one: a tap, or a question's answer.
 * @param {string} place
 */
function arriveAt(place) {
  if (place === drawn) return;
  drawn = place;
  settle();
  dropQuestion();
  if (place === "who" || state.outage?.retrying === false) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
  if (document.querySelector("dialog[open]")) return;
  const heading = part(`#${place} [tabindex="-1"]`);
  heading.focus();
  heading.closest(".result")?.scrollIntoView({ block: "nearest" });
}

/** Under large text the page scrolls, and what has just appeared may be out of sight. */
function revealNewStrips() {
  const all = [...document.querySelectorAll(".strip, #race .join-race")];
  const shown = all.filter((strip) => !strip.closest("[hidden]"));
  for (const strip of shown) {
    if (!drawnStrips.includes(strip)) strip.scrollIntoView({ block: "nearest" });
  }
  drawnStrips = shown;
}

/** A note may be new although its strip is not. */
function revealNewNote() {
  const note = part("#note p").textContent ?? "";
  if (!drawnNote.includes(note)) part("#note").scrollIntoView({ block: "nearest" });
  drawnNote = note;
}

/** Puts the focus where Enter presses no button: it plays a guess, or does nothing. */
function restFocus() {
  if (document.querySelector("dialog[open]")) return;
  const rest = drawn === "baseball" ? "#grid" : `#${drawn} [tabindex="-1"]`;
  part(rest).focus({ preventScroll: true });
}

/** A control that is hidden while it has the focus would leave the keyboard nowhere. */
function keepFocus() {
  const focused = document.activeElement;
  if (focused === document.body || focused?.closest("[hidden], dialog:not([open])")) restFocus();
}

function drawAway() {
  const { reason = "connecting", retrying = true } = state.outage ?? {};
  const [title, advice] = REASONS[reason] ?? REASONS.connection_lost;
  setText(part("#away h1"), say(title));
  setText(part("#away p"), say(advice));
  part("#reconnect").hidden = retrying;
  part("#shared-browser").hidden = retrying || !state.view || !holdsSomeone();
}

/** @param {string} screen */
function drawStrips(screen) {
  const { view, outage, question, note } = state;
  // The whole screen then says that there is no connection.
  const away = screen === "away";
  part("#connection").hidden = away || !outage || question !== null;
  const why = outage && (REASONS[outage.reason] ?? REASONS.connection_lost);
  setText(part("#connection"), why?.map((phrase) => say(phrase)).join(" ") ?? "");

  const announcement = view?.room.announcement ?? "";
  // One that is taken down and made again is news again.
  if (view && !announcement) remember("read", null, THIS_TAB);
  const isRead = announcement === recall("read", THIS_TAB);
  part("#announcement").hidden = away || !announcement || isRead;
  setText(part("#announcement p"), announcement);

  const notes = note ? [...currentNews(), note] : currentNews();
  part("#note").hidden = away || notes.length === 0;
  setText(part("#note p"), notes.map(quote).join(" "));

  const own = screen === "away" || screen === "who" ? null : view;
  drawCode(own);
  part("#removed").hidden = !own?.player.removed;
  part("#practice").hidden = !own || own.screen.kind === "start" || !own.screen.practice;
}

onPress("#back", () => leaveGame("menu"));
onPress("#open-rankings", openRankings);
onPress("#open-help", openHelp);
onPress("#reconnect", () => connect());
onPress("#note button", () => {
  clearNews();
  tell(null);
});
onPress("#announcement button", () => {
  remember("read", state.view?.room.announcement ?? null, THIS_TAB);
  redraw();
});
// After a click, Enter must not press that button again. A key's click has a `detail` of 0.
document.addEventListener("click", ({ detail }) => {
  if (detail > 0 && document.activeElement instanceof HTMLButtonElement) restFocus();
});
document.addEventListener("close", () => (drawn === "baseball" ? restFocus() : keepFocus()), true);

if (!document.documentElement.hasAttribute("data-too-old")) {
  window.addEventListener("online", refresh);
  window.addEventListener("hashchange", () => {
    if (location.hash) arrive();
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) refresh();
  });
  document.addEventListener("redraw", draw);
  part("#app").hidden = false;
  translatePage(WORDS, draw);
  arrive();
}
