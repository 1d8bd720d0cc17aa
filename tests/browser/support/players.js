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
export async function winBaseball(player) {
  await player.send("1");
  let candidates = SECRETS;
  for (let guesses = 1; ; guesses++) {
    const [guess] = candidates;
    const answer = await player.send(guess);
    const count = (pattern) => Number(pattern.exec(answer)?.[0] ?? 0);
    const strikes = count(/\d(?=스트라이크)|(?<="strikes":)\d/);
    const balls = count(/\d(?=볼)|(?<="balls":)\d/);
    if (strikes === 3) return player.send("menu").then(() => guesses);
    candidates = fitting(candidates, guess, strikes, balls);
  }
}

/** Plays muk-chi-ba to its end. */
export async function playMukchiba(player) {
  let answer = await player.send("2");
  while (!/승리|"state":"menu"/.test(answer)) answer = await player.send("rock");
}
