// The teacher's API.

import { language, say } from "../shared/language.js";
import { deadline } from "../shared/page.js";
import { ERRORS } from "./error-words.js";
import { currentToken } from "./token.js";

/** @import * as Json from "./types.js" */
/** @typedef {{label: string, version?: Json.SavedList["version"]} & (Json.PastedList | {class: number})} ListSource */

const REQUEST_MS = 5000;
/** A change is answered once it is on disk, and an erasure rewrites the whole file. */
const CHANGE_MS = 60_000;
/** For what grows with a section or a term. */
const DOWNLOAD_MS = 10 * 60_000;

/** Has a "change" event whenever this page has changed something on the server. */
export const changes = new EventTarget();

/**
 * @param {string} secret What follows `#pass=` in a sign-in link.
 * @returns {Promise<Json.SignIn>}
 */
export async function redeemSignInLink(secret) {
  return (await send("pass", {}, { method: "POST", body: JSON.stringify({ pass: secret }) })).json();
}

/** @returns {Promise<Json.Server>} */
export function server() {
  return get("server");
}

/**
 * @param {string} search
 * @param {Json.Status | null} status
 * @returns {Promise<Json.Overview>}
 */
export function overview(search, status) {
  return get(`players?${new URLSearchParams(status ? { search, status } : { search })}`);
}

/**
 * @param {number} id
 * @returns {Promise<Json.Detail>}
 */
export function player(id) {
  return get(`players/${id}`);
}

/**
 * @param {number} id
 * @returns {Promise<Json.PlayerRecord>}
 */
export function record(id) {
  return get(`players/${id}/record`, DOWNLOAD_MS);
}

/**
 * @param {number} player
 * @param {number} into A listed student.
 */
export function merge(player, into) {
  return change(`players/${player}/merge`, { into });
}

/** The newest first. */
export async function classes() {
  /** @type {Json.Classes} */
  const { classes } = await get("classes");
  return classes.sort((a, b) => b.class - a.class);
}

/** By label, with 2반 before 10반. */
export async function sections() {
  /** @type {Json.Sections} */
  const { sections } = await get("sections");
  return sections.sort((a, b) => a.label.localeCompare(b.label, language(), { numeric: true }));
}

/**
 * @param {number} section
 * @returns {Promise<Json.Roll>}
 */
export function roll(section) {
  return get(`sections/${section}`, DOWNLOAD_MS);
}

/**
 * What saving would do.
 * @param {ListSource} source
 * @returns {Promise<Json.SavedList>}
 */
export async function previewList(source) {
  const body = JSON.stringify({ ...source, dry_run: true });
  const signal = deadline(DOWNLOAD_MS);
  return (await request("sections", { method: "POST", body, signal })).json();
}

/**
 * @param {number} section
 * @returns {Promise<Json.Slips>}
 */
export function slips(section) {
  return get(`sections/${section}/slips`, DOWNLOAD_MS);
}

/**
 * @param {Record<string, string>} query `section`, and perhaps `since` and `until`.
 * @returns {Promise<Json.Grades>}
 */
export function grades(query) {
  return get(`grades?${new URLSearchParams(query)}`, DOWNLOAD_MS);
}

/**
 * Nothing else on the page depends on them, so this is no "change".
 * @param {number} section
 * @param {Json.Dates} dates
 */
export async function setDates(section, dates) {
  const options = { method: "POST", body: JSON.stringify(dates), signal: deadline(CHANGE_MS) };
  await request(`sections/${section}/dates`, options);
}

/**
 * @param {number} section
 * @returns {Promise<Json.Register>}
 */
export function register(section) {
  return get(`sections/${section}/register`, DOWNLOAD_MS);
}

export async function gatherings() {
  /** @type {Json.Gatherings} */
  const { gatherings } = await get("gatherings", CHANGE_MS);
  return gatherings;
}

/**
 * Adds the day, if the register lacks it.
 * @param {number} section
 * @param {string} day
 * @param {Json.Span} hours
 */
export function setHours(section, day, hours) {
  return change(`sections/${section}/register/${day}`, hours);
}

/**
 * Gives a day the hours of its classes again, or restores one that was removed.
 * @param {number} section
 * @param {string} day
 */
export function resetDay(section, day) {
  return change(`sections/${section}/register/${day}`, { from: null, to: null });
}

/**
 * @param {number} section
 * @param {string} day
 */
export function removeDay(section, day) {
  return change(`sections/${section}/register/${day}`, {}, "DELETE");
}

/**
 * @param {number} section
 * @param {string} day
 * @param {number} player
 * @param {boolean | null} present `null` takes the teacher's mark back.
 */
export function setMark(section, day, player, present) {
  return change(`sections/${section}/register/${day}/${player}`, { present });
}

/**
 * @template [Answer=unknown]
 * @param {string} path
 * @param {object} [body]
 * @param {"POST" | "DELETE"} [method]
 * @returns {Promise<Answer>}
 */
export async function change(path, body = {}, method = "POST") {
  const options = { method, body: JSON.stringify(body), signal: deadline(CHANGE_MS) };
  const answer = await (await request(path, options)).json();
  changes.dispatchEvent(new Event("change"));
  return answer;
}

/**
 * A plain link cannot carry the token, so the file is fetched and then handed to the browser.
 * @param {string} sheet
 * @param {Record<string, string>} query
 * @returns {Promise<string>} The name that the server gave the file.
 */
export async function download(sheet, query) {
  const signal = deadline(DOWNLOAD_MS);
  const response = await request(`${sheet}?${new URLSearchParams(query)}`, { signal });
  const name = fileName(response.headers.get("Content-Disposition") ?? "") ?? sheet;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  return name;
}

/**
 * A name that is not ASCII comes as `filename*` (RFC 6266).
 * @param {string} disposition
 */
function fileName(disposition) {
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
}

/** A refusal. Any other failure of a request means that no answer came. */
export class Refusal extends Error {
  /** @param {Json.Refused} answer */
  constructor({ error, line, reason, table }) {
    super(error);
    this.line = line;
    this.reason = reason;
    this.table = table;
  }
}

/**
 * The page's own refusal, of what it will not send.
 * @param {import("../shared/language.js").Phrase} reason
 */
export function refusal([ko, en]) {
  return new Refusal({ error: "not_sent", reason: { ko, en } });
}

/** @param {unknown} failure */
export function errorCode(failure) {
  return failure instanceof Refusal ? failure.message : "unreachable";
}

/** @param {unknown} failure */
export function explain(failure) {
  const reason = failure instanceof Refusal && failure.reason;
  return reason ? reason[language()] : say(ERRORS[errorCode(failure)] ?? ERRORS.unexpected);
}

/** @param {string} path */
async function get(path, milliseconds = REQUEST_MS) {
  return (await request(path, { signal: deadline(milliseconds) })).json();
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  const token = currentToken();
  // A header cannot hold a token typed with the keyboard left in Hangul.
  if (!token || /[^ -~]/.test(token)) throw new Refusal({ error: "unauthorized" });
  return send(path, { Authorization: `Bearer ${token}` }, options);
}

/**
 * @param {string} path
 * @param {Record<string, string>} credentials
 * @param {RequestInit} options
 */
async function send(path, credentials, { signal = deadline(REQUEST_MS), ...options }) {
  const headers = { ...credentials, "Content-Type": "application/json" };
  const response = await fetch(`/api/${path}`, { headers, signal, ...options });
  if (response.ok) return response;
  const error = response.status === 413 ? "too_large" : "unexpected";
  throw new Refusal(await response.json().catch(() => ({ error })));
}
