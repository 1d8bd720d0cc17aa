// The teacher's page. It holds no data of its own: all of it comes from the API, with the token.

import { say, translatePage } from "../shared/language.js";
import { find, part, repeat, setText } from "../shared/page.js";
import { onSubmit } from "../shared/submit.js";
import { showAnnouncement } from "./announce.js";
import * as api from "./api.js";
import { CLASS_WORDS } from "./class-words.js";
import { closeDialogs } from "./dialog.js";
import * as filters from "./filters.js";
import { drawGatherings, forgetGatherings, refreshGatherings } from "./gatherings.js";
import { LIST_WORDS } from "./list-words.js";
import { noteClass } from "./new-class.js";
import { emergency, showNotices } from "./notices.js";
import { showPeriod } from "./period.js";
import { className, noteSection } from "./phrases.js";
import { showRace } from "./race.js";
import { REGISTER_WORDS } from "./register-words.js";
import * as roster from "./roster.js";
import { SECTION_WORDS } from "./section-words.js";
import { showSettings } from "./settings.js";
import { closeSlips, drawSlips } from "./slips.js";
import { showSteps } from "./steps.js";
import { refreshStudent } from "./student.js";
import { STUDENT_WORDS } from "./student-words.js";
import { currentToken, DISUSE_HOURS, hasLapsed, setToken } from "./token.js";
import { WORDS } from "./words.js";

/** @import { Overview, Server } from "./types.js" */

const REFRESH_MS = 1000;

const tokenField = find("#token", HTMLInputElement);

/** @type {Overview | null} `null` while the page is locked. */
let overview = null;
/** @type {Server | null} It changes only with a restart. */
let server = null;
/** @type {(() => string) | null} Why the page is locked or out of date, in the current language. */
let trouble = null;
let latestRefresh = 0;

async function refresh() {
  if (hasLapsed()) lock(() => say(WORDS.lapsed, { n: DISUSE_HOURS }));
  if (currentToken() === null) return;
  // A slow answer must not overwrite a newer search, or unlock a page that was just locked.
  const turn = ++latestRefresh;
  try {
    const [next] = await Promise.all([api.overview(...filters.chosen()), refreshStudent()]);
    if (!server || trouble) server = await api.server();
    if (turn !== latestRefresh) return;
    if (filters.clearForNewClass(next.class)) return refresh();
    overview = next;
    trouble = null;
    tokenField.value = "";
    refreshGatherings();
  } catch (failure) {
    if (turn !== latestRefresh) return;
    trouble = () => api.explain(failure);
    if (api.errorCode(failure) === "unauthorized") lock(trouble);
  }
  draw();
}

/** @param {(() => string) | null} why */
function lock(why) {
  latestRefresh++;
  setToken(null);
  overview = server = null;
  trouble = why;
  closeDialogs();
  closeSlips();
  forgetGatherings();
  draw();
  tokenField.focus();
  tokenField.select();
}

/** @param {string} token */
function signIn(token) {
  setToken(token);
  trouble = null;
  draw();
  refresh();
}

/** The server opens this page by a sign-in link, whose secret it exchanges once for the token. */
async function signInByLink() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("pass");
  if (!secret) return;
  history.replaceState(null, "", location.pathname);
  try {
    signIn((await api.redeemSignInLink(secret)).token);
  } catch (failure) {
    if (currentToken() !== null) return;
    lock(() => (failure instanceof api.Refusal ? say(WORDS.signInLinkUsed) : api.explain(failure)));
  }
}

function draw() {
  part("#sign-in").hidden = overview !== null;
  for (const id of ["#room", "#warnings", "#tools", "#lock"]) part(id).hidden = overview === null;
  setText(part("#class"), overview ? className(overview) : say(WORDS.heading));
  setText(part("#sign-in .error"), trouble && !overview ? trouble() : "");
  setText(part("#trouble"), overview ? (trouble?.() ?? emergency(overview)) : "");
  noteSection(overview);
  roster.show(overview);
  if (!overview || !server) return;
  showNotices(overview);
  drawGatherings();
  showSteps(overview, server);
  filters.show(overview);
  showAnnouncement(overview);
  showRace(overview);
  showSettings(overview);
  noteClass(overview);
  showPeriod(overview);
}

onSubmit(find("#sign-in", HTMLFormElement), () => signIn(tokenField.value.trim()));
addEventListener("hashchange", signInByLink);
part("#lock").addEventListener("click", () => lock(null));
api.changes.addEventListener("change", refresh);
filters.onChange(refresh);

const words = { ...WORDS, ...CLASS_WORDS, ...STUDENT_WORDS, ...SECTION_WORDS, ...LIST_WORDS, ...REGISTER_WORDS };
translatePage(words, () => {
  draw();
  drawSlips();
});
tokenField.focus();
signInByLink();
repeat(refresh, REFRESH_MS);
