// The board's histogram of guesses.

import { language, say } from "../shared/language.js";
import { make } from "../shared/page.js";
import { WORDS } from "./words.js";

/** @typedef {{people: number[], scripts: number[]}} Histogram Wins in 1, 2, 3… guesses. */

/**
 * People and scripts get a chart each, or one busy script would flatten the whole class.
 * @param {Histogram} histogram
 */
export function charts({ people, scripts }) {
  const labels = people.map((_, index) => `${index + 1}${index + 1 === people.length ? "+" : ""}`);
  const drawn = [];
  if (people.some(Boolean)) drawn.push(bars("people", people, labels));
  if (scripts.some(Boolean)) {
    // The legend has a line of its own, since a bar may stand anywhere in the chart.
    drawn.push(make("p", "legend", say(WORDS.scripts)), bars("scripts", scripts, labels));
  }
  if (drawn.length === 0) return [make("p", "empty", say(WORDS.noWins))];
  return [...drawn, make("div", "axis", ...labels.map((label) => make("span", "", label)))];
}

/**
 * @param {keyof Histogram} league
 * @param {number[]} counts
 * @param {string[]} labels
 */
function bars(league, counts, labels) {
  const short = new Intl.NumberFormat(language(), { notation: "compact" });
  const chart = make("div", `bars ${league}`);
  for (const count of counts) {
    const bar = make("div", "bar", make("span", "", count > 0 ? short.format(count) : ""));
    bar.style.setProperty("--share", String(count / Math.max(...counts)));
    chart.append(bar);
  }
  const spoken = counts.map((n, index) => say(WORDS.bar, { guesses: labels[index], n }));
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", spoken.join(", "));
  return chart;
}
