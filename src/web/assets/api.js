// The teacher's API, and the token that opens it.

import { say } from "./language.js";
import { deadline } from "./page.js";
import { recall, remember } from "./storage.js";
import { ERRORS } from "./teacher-words.js";

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string | null} name
 * @property {string | null} game In progress, or on hold.
 * @property {number} moves
 * @property {number} wins
 * @property {{address: string, silent_seconds: number, script: boolean} | null} connection
 */

/**
 * @typedef {object} Overview
 * @property {number} class
 * @property {number} online
 * @property {{file: string | null, error: string | null, limit: number, left_out: number}} results
 * @property {number} players_forgotten
 * @property {number} matching
 * @property {Player[]} players
 */

const REQUEST_MS = 5000;
const DOWNLOAD_MS = 60_000;
/** @type {import("./storage.js").Area[]} A classroom's computer must not keep the token. */
const THIS_TAB = ["sessionStorage"];

let token = recall("token", THIS_TAB);

export function hasToken() {
  return token !== null;
}

/** @param {string | null} next */
export function setToken(next) {
  token = next;
  remember("token", token, THIS_TAB);
}

/**
 * @param {string} search
 * @returns {Promise<Overview>}
 */
export async function overview(search) {
  return (await request(`players?search=${encodeURIComponent(search)}`)).json();
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<{code?: string}>}
 */
export async function post(path, body = {}) {
  return (await request(path, { method: "POST", body: JSON.stringify(body) })).json();
}

/**
 * A plain link cannot carry the token, so the file is fetched and then handed to the browser.
 * @param {string} file
 */
export async function download(file) {
  const response = await request(file, { signal: deadline(DOWNLOAD_MS) });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** The server's refusal. Any other failure of a request means that no answer came. */
class Refusal extends Error {}

/** @param {unknown} failure */
export function errorCode(failure) {
  return failure instanceof Refusal ? failure.message : "unreachable";
}

/** @param {unknown} failure */
export function explain(failure) {
  return say(ERRORS[errorCode(failure)] ?? ERRORS.unexpected);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  // A header cannot hold a token typed with the keyboard left in Hangul.
  if (!token || /[^ -~]/.test(token)) throw new Refusal("unauthorized");
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const signal = deadline(REQUEST_MS);
  const response = await fetch(`/api/${path}`, { headers, signal, ...options });
  if (response.ok) return response;
  if (response.status === 413) throw new Refusal("too_large");
  const body = await response.json().catch(() => ({}));
  throw new Refusal(body.error ?? "unexpected");
}
