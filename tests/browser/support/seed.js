// A seed fixes each connection's secrets and the computer's hands. It does not fix the secrets of a
// race or their order in an exam, so a test of those has to hold for every draw.

/** A server's flags, with a seed unless they have one. */
export function seeded(flags) {
  return flags.includes("--seed") ? flags : [...flags, "--seed", "1"];
}
