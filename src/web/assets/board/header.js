// The top of the board: the ways in, the class, its totals and the teacher's announcement.

import { language, say } from "../shared/language.js";
import { find, make, part, setText } from "../shared/page.js";
import { WORDS } from "./words.js";

/** @param {import("./types.js").Board} board */
export function drawHeader(board) {
  for (const way of /** @type {const} */ (["url", "telnet", "nc"])) {
    drawAddress(part(`#${way}`), board.join[way]);
  }
  setText(part("#online"), board.online.toLocaleString(language()));
  setText(part("#finished"), board.games_finished.toLocaleString(language()));
  setText(part("#label"), board.label);
  setText(part("#how"), say(invitation(board)));
  setText(part("#announcement .fit"), board.announcement ?? "");
  part("#announcement").hidden = !board.announcement;
}

/**
 * The board invites only those whom the room, and a race that is running, will let in.
 * @param {import("./types.js").Board} board
 */
function invitation({ section, open, race }) {
  // A slip opens a closed room too.
  if (section) return WORDS.joinBySlip;
  if (!open) return WORDS.joinByCode;
  return race?.state === "running" ? WORDS.joinForNextRace : WORDS.join;
}

/**
 * Loads the QR code again if it shows another address than `url`, or failed to load.
 * @param {string} url
 */
export function followAddress(url) {
  const image = find("#qr", HTMLImageElement);
  const source = `/assets/qr.svg?for=${encodeURIComponent(url)}`;
  const failed = image.complete && image.naturalWidth === 0;
  if (failed || image.getAttribute("src") !== source) image.src = source;
}

/**
 * A long host name breaks after a dot. An IP address and a port stay whole.
 * @param {HTMLElement} line
 * @param {string} text
 */
function drawAddress(line, text) {
  if (line.textContent === text) return;
  const pieces = text.match(/.+?(\.(?=\D)|$)/g) ?? [];
  line.replaceChildren(...pieces.flatMap((piece) => [piece, make("wbr", "")]));
}
