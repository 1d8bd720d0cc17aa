// The slips that hand each student their code. They take the page's place, for printing.

import { say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part } from "../shared/page.js";
import * as api from "./api.js";
import { ask, closeDialogs } from "./dialog.js";
import { distinctName, listLine, option } from "./phrases.js";
import { SECTION_WORDS as WORDS } from "./section-words.js";
import { currentToken } from "./token.js";

/** @import { Slip, Slips } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";
/** The blank modules that a scanner needs around a QR code. */
const QUIET_ZONE = 4;

const whose = find("#whose-slips", HTMLSelectElement);
/** @type {(Slips & {added: Slip[]}) | null} */
let shown = null;

/**
 * @param {number} section
 * @param {number[]} [added] The players whom a list has just added, and who have no slip yet.
 */
export function askForSlips(section, added = []) {
  const run = async () => {
    const slips = await api.slips(section);
    if (currentToken() === null) return;
    const isNew = new Set(added);
    shown = { ...slips, added: slips.students.filter(({ player }) => isNew.has(player)) };
    closeDialogs();
    part("#slips").hidden = false;
    document.body.classList.add("printing");
    drawSlips(added.length > 0 && added.length < slips.students.length ? "added" : "all");
    scrollTo(0, 0);
    part("#print").focus();
  };
  ask({
    title: added.length > 0 ? say(WORDS.slipsForAdded, { n: added.length }) : say(WORDS.slips),
    text: say(WORDS.slipsEffect),
    actions: [{ label: say(WORDS.showSlips), run }],
  });
}

export function closeSlips() {
  shown = null;
  whose.replaceChildren();
  part("#slip-sheet").replaceChildren();
  part("#slips").hidden = true;
  document.body.classList.remove("printing");
}

/** @param {string} chosen "all", "added" or a player's number. */
export function drawSlips(chosen = whose.value) {
  if (!shown) return;
  const { students, added, label, url, telnet } = shown;
  whose.replaceChildren(
    new Option(say(WORDS.allSlips, { n: students.length }), "all"),
    ...(added.length > 0 ? [new Option(say(WORDS.addedSlips, { n: added.length }), "added")] : []),
    ...students.map((it) => option(listLine(it), it.player)),
  );
  whose.value = chosen;
  const some =
    { all: students, added }[chosen] ?? students.filter((it) => `${it.player}` === chosen);
  part("#slip-sheet").replaceChildren(...some.map((student) => slip(student, label, url, telnet)));
  part("#slips-local").hidden = !/^(127\.|localhost$|\[::1\]$)/.test(new URL(url).hostname);
}

/**
 * @param {Slip} student
 * @param {string} label
 * @param {string} url
 * @param {string} telnet
 */
function slip(student, label, url, telnet) {
  const { number, code, qr } = student;
  const words = make(
    "div",
    "",
    make("p", "", nameTag(label, ""), ...(number === null ? [] : [" · ", nameTag(number, "")])),
    make("p", "", nameTag(distinctName(student))),
    make("p", "", nameTag(code, "code")),
    make("p", "", nameTag(url, "url")),
    make("p", "", nameTag(telnet, "url")),
    make("p", "how", say(WORDS.slipHow)),
  );
  return make("li", "", qrCode(qr), words);
}

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", runs.join(""));
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}

whose.addEventListener("change", () => drawSlips());
part("#print").addEventListener("click", () => print());
part("#close-slips").addEventListener("click", () => {
  closeSlips();
  part("#open-sections").focus();
});
