// Whole games, played honestly, in text or in script mode.

const DIGITS = [..."123456789"];
export const SECRETS = DIGITS.flatMap((a) =>
  DIGITS.flatMap((b) => DIGITS.map((c) => a + b + c)),
).filter((digits) => new Set(digits).size === 3);

/** The candidates that would have given `guess` this score. */
export function fitting(candidates, guess, strikes, balls) {
  return candidates.filter((secret) => {
    const inPlace = [...guess].filter((digit, place) => secret[place] === digit).length;
    const present = [...guess].filter((digit) => secret.includes(digit)).length;
    return inPlace === strikes && present - inPlace === balls;
  });
}

/** Wins a game of baseball, and gives the number of guesses that it took. */
export async function winBaseball(player, ...firstLines) {
  for (const line of ["1", ...firstLines]) await player.send(line);
  const guesses = await findSecret((guess) => player.send(guess).then(readClue));
  await player.send("menu");
  return guesses.length;
}

/** The strikes and balls in an answer, in Korean or in script mode. */
export function readClue(answer) {
  const count = (pattern) => Number(pattern.exec(answer)?.[0] ?? 0);
  return [count(/\d(?=스트라이크)|(?<="strikes":)\d/), count(/\d(?=볼)|(?<="balls":)\d/)];
}

/** Always tries the first secret that fits. `ask` gives a guess's clue. It gives the guesses. */
export async function findSecret(ask) {
  let candidates = SECRETS;
  for (const guesses = []; ; ) {
    const [guess] = candidates;
    guesses.push(guess);
    const [strikes, balls] = await ask(guess);
    if (strikes === 3) return guesses;
    candidates = fitting(candidates, guess, strikes, balls);
  }
}

/** Plays muk-chi-ba to its end. */
export async function playMukchiba(player) {
  let answer = await player.send("2");
  while (!/승리|"state":"menu"/.test(answer)) answer = await player.send("rock");
}

/** Joins the race that has been announced. */
export async function enterRace(player) {
  await player.send("race", /경주에 참가했습니다[^]*:$|"state":"guess".*\r\n$/);
}

/** Solves the race's next game, and gives the guesses. */
export function solveRaceGame(player) {
  return findSecret((guess) => player.send(guess).then(readClue));
}
