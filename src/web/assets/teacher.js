// The teacher's page. It holds no data of its own: all of it comes from the API, with the token.

import * as api from "./api.js";
import { say, translatePage } from "./language.js";
import { find, make, part, repeat, setText } from "./page.js";
import { ask, dismiss } from "./question.js";
import * as roster from "./roster.js";
import { onSubmit } from "./submit.js";
import { WORDS } from "./teacher-words.js";

/** @typedef {import("./api.js").Player} Player */
/** @typedef {import("./api.js").Overview} Overview */

const REFRESH_MS = 1000;
const TOAST_MS = 5000;
const MAX_ANNOUNCEMENT = 300;

const tokenField = find("#token", HTMLInputElement);
const search = find("#search", HTMLInputElement);
const announcement = find("#announcement", HTMLInputElement);

/** @type {Overview | null} `null` while the page is locked. */
let overview = null;
/** @type {unknown} Why the last refresh failed, if it did. */
let trouble = null;
let latestRefresh = 0;
let toastTimer = 0;
let announcing = false;

async function refresh() {
  if (!api.hasToken()) return;
  // A slow answer must not overwrite a newer search, or unlock a page that was just locked.
  const turn = ++latestRefresh;
  try {
    const next = await api.overview(search.value);
    if (turn !== latestRefresh) return;
    overview = next;
    trouble = null;
    tokenField.value = "";
  } catch (failure) {
    if (turn !== latestRefresh) return;
    trouble = failure;
    if (api.errorCode(failure) === "unauthorized") lock();
  }
  draw();
}

function lock() {
  latestRefresh++;
  api.setToken(null);
  overview = null;
  dismiss();
  draw();
  tokenField.focus();
  tokenField.select();
}

function draw() {
  part("#sign-in").hidden = overview !== null;
  part("#room").hidden = part("#lock").hidden = overview === null;
  setText(part("#sign-in .error"), trouble ? api.explain(trouble) : "");
  roster.show(overview?.players ?? []);
  drawLength();
  if (!overview) return;
  const { file } = overview.results;
  setText(part("#summary"), say(WORDS.summary, { n: overview.online }));
  setText(part("#class"), say(WORDS.classNumber, { n: overview.class }));
  setText(part("#results-file"), file ? say(WORDS.keptIn, { file }) : "");
  setText(part("#list-note"), listNote(overview));
  drawWarnings(overview);
}

/** @param {Overview} overview */
function listNote({ players, matching }) {
  if (matching === 0) return say(search.value.trim() ? WORDS.noMatch : WORDS.noPlayers);
  return players.length < matching ? say(WORDS.partial, { n: players.length, matching }) : "";
}

/** @param {Overview} overview */
function drawWarnings({ results: { file, error, limit, left_out }, players_forgotten }) {
  const warnings = [];
  if (trouble) warnings.push(make("p", "error", api.explain(trouble)));
  if (error) warnings.push(make("p", "error", say(WORDS.writeFailing, { error })));
  if (!file) warnings.push(make("p", "", say(WORDS.inMemory, { limit })));
  if (left_out) warnings.push(make("p", "", say(WORDS.leftOut, { n: left_out })));
  if (players_forgotten) {
    warnings.push(make("p", "", say(WORDS.forgotten, { n: players_forgotten })));
  }
  const text = warnings.map((warning) => warning.textContent).join("");
  if (part("#warnings").textContent !== text) part("#warnings").replaceChildren(...warnings);
}

function drawLength() {
  // The server counts characters, where `length` and `maxlength` count an emoji twice.
  const length = [...announcement.value].length;
  setText(part("#length"), `${length} / ${MAX_ANNOUNCEMENT}`);
  part("#length").classList.toggle("error", length > MAX_ANNOUNCEMENT);
}

/**
 * @param {string} text
 * @param {"" | "error"} [kind]
 */
function toast(text, kind = "") {
  Object.assign(part("#toast"), { textContent: text, className: kind });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(part("#toast"), ""), TOAST_MS);
}

/** @param {unknown} failure */
function toastFailure(failure) {
  toast(api.explain(failure), "error");
}

/**
 * Changes something in the room, and shows the result at once.
 * @param {string} path
 * @param {string[]} done
 * @param {object} [body]
 */
async function change(path, done, body) {
  await api.post(path, body);
  toast(say(done));
  refresh();
}

/** @param {Player} player */
function rename(player) {
  ask({
    title: say(WORDS.renameTitle, { name: roster.displayName(player) }),
    text: say(WORDS.renameRule),
    value: player.name ?? "",
    action: {
      label: say(WORDS.rename),
      run: (name) => change(`players/${player.id}/rename`, WORDS.renamed, { name }),
    },
  });
}

/** @param {Player} player */
function remove(player) {
  const run = () => change(`players/${player.id}/remove`, WORDS.removed);
  ask({
    title: say(WORDS.removeTitle, { name: roster.displayName(player) }),
    text: say(WORDS.removeEffect),
    action: { label: say(WORDS.remove), danger: true, run },
  });
}

/** @param {Player} player */
function newCode(player) {
  const title = say(WORDS.newCodeTitle, { name: roster.displayName(player) });
  const run = async () => {
    const { code } = await api.post(`players/${player.id}/new-code`);
    return { title, text: say(WORDS.newCodeUse), code };
  };
  ask({ title, text: say(WORDS.newCodeEffect), action: { label: say(WORDS.issue), run } });
}

function newClass() {
  const run = () => change("new-class", WORDS.classStarted);
  ask({
    title: say(WORDS.newClassTitle),
    text: say(WORDS.newClassEffect),
    action: { label: say(WORDS.newClass), danger: true, run },
  });
}

async function announce() {
  if (announcing) return;
  announcing = true;
  const text = announcement.value;
  try {
    await change("announce", WORDS.announced, { text });
    if (announcement.value === text) announcement.value = "";
    drawLength();
  } catch (failure) {
    toastFailure(failure);
  }
  announcing = false;
}

onSubmit(find("#sign-in", HTMLFormElement), () => {
  api.setToken(tokenField.value.trim());
  trouble = null;
  draw();
  refresh();
});
onSubmit(find("#announce", HTMLFormElement), announce);
announcement.addEventListener("input", drawLength);
search.addEventListener("input", refresh);
part("#lock").addEventListener("click", lock);
part("#new-class").addEventListener("click", newClass);
for (const button of document.querySelectorAll("[data-file]")) {
  const file = button.getAttribute("data-file") ?? "";
  button.addEventListener("click", () => api.download(file).catch(toastFailure));
}
roster.listen({ rename, newCode, remove });

translatePage(WORDS, draw);
tokenField.focus();
repeat(refresh, REFRESH_MS);
