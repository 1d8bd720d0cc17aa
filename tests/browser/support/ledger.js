// A test's own record of what was played, and the sheets that docs/results.md makes of it.

import assert from "node:assert/strict";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function newLedger() {
  const started = Date.now();
  const [labels, attendees, games, entrants, exams] = [[], [], [], [], []];

  const who = ({ id, name, removed, class: number }) => ({
    class: number,
    label: labels[number - 1],
    player: id,
    name: name?.replace(/^=/, "'=") ?? "",
    removed,
    section: "",
    number: "",
  });
  const withWho = ([attendee, cells]) => ({ ...who(attendee), ...cells });
  const sheets = {
    results: () => games.map(withWho),
    races: () => entrants.map(withWho),
    exams: () => exams.map(withWho),
    players: () =>
      attendees
        .toSorted((a, b) => a.class - b.class || !a.name - !b.name || a.id - b.id)
        .map((it) => {
          const own = games.filter(([by]) => by === it).map(([, game]) => game);
          // Attendance is kept of names alone.
          return withWho([it, { ...totals(own), attended: it.name ? true : "" }]);
        }),
  };

  return {
    startClass: (label) => labels.push(label),

    /** Gives the player's part in this class, whose `name` and `removed` the test may change. */
    attend(id, name) {
      attendees.push({ id, name, removed: false, class: labels.length });
      return attendees.at(-1);
    },

    /** A hint, if there was one, came before the first guess. */
    game(attendee, cells) {
      const usual = {
        game: "baseball",
        outcome: "won",
        hinted: false,
        scripted: false,
        ranked: true,
      };
      games.push([attendee, { ...usual, ...cells }]);
    },

    entrant: (attendee, cells) => entrants.push([attendee, cells]),

    /** `counts` has the guesses of each game, all solved by one strategy. */
    exam(attendee, counts) {
      const score = { games: counts.length, solved: counts.length, total: sum(counts) };
      const verdict = {
        worst: Math.max(...counts),
        repeatable: true,
        finished: counts.length === 504,
      };
      const decision = { exam: exams.length + 1, void: false, sat_by: attendee.id };
      exams.push([attendee, { ...score, ...verdict, ...decision }]);
    },

    /** The rows that a download must have, less their times. */
    sheet(name, which) {
      const asText = (row) =>
        Object.fromEntries(Object.entries(row).map(([key, it]) => [key, `${it}`]));
      return sheets[name]()
        .filter((row) => which === "all" || row.class === which)
        .map(asText);
    },

    /** Times cannot be foretold, but must lie within the test. It gives the other cells. */
    checkTimes({ finished_at, time, seconds, ...cells }) {
      const clock = finished_at ?? time;
      if (clock !== undefined) {
        const at = new Date(clock.replace(" ", "T")).getTime();
        assert.ok(started - 1000 <= at && at <= Date.now(), clock);
      }
      if (seconds !== undefined) {
        assert.ok(/^\d/.test(seconds) && seconds * 1000 <= Date.now() - started, seconds);
      }
      return cells;
    },
  };
}

/** A row of players.csv. */
function totals(games) {
  const count = (some, outcome) => some.filter((it) => it.outcome === outcome).length;
  const row = Object.fromEntries(["won", "lost", "abandoned"].map((it) => [it, count(games, it)]));
  for (const [prefix, scripted] of [
    ["", false],
    ["script_", true],
  ]) {
    const ranked = games.filter((it) => it.scripted === scripted && !it.hinted);
    const baseball = ranked.filter((it) => it.game === "baseball");
    const mukchiba = ranked.filter((it) => it.game === "mukchiba");
    const [wins, guesses] = [count(baseball, "won"), sum(baseball.map((it) => it.moves))];
    row[`${prefix}baseball_wins`] = wins;
    row[`${prefix}baseball_guesses`] = guesses;
    row[`${prefix}baseball_guesses_per_win`] = wins > 0 ? (guesses / wins).toFixed(2) : "";
    row[`${prefix}mukchiba_wins`] = count(mukchiba, "won");
    row[`${prefix}mukchiba_losses`] = mukchiba.length - count(mukchiba, "won");
  }
  return row;
}
