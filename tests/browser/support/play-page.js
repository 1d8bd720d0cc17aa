// Driving the play page.

import { newProfile, open, sees } from "./browser.js";
import { startServer } from "./server.js";

/** A server whose secret is 713, and a page that is connected to it. */
export async function startPlaying(t, { flags = [], ...options } = {}) {
  const profile = await newProfile(options);
  const server = await startServer(t, "--secret", "713", ...flags);
  return { server, profile, page: await join(profile, server.url) };
}

export async function join(profile, url) {
  const page = await open(profile, url);
  await sees(page, "#prompt", ":");
  return page;
}

/** Types each line, and waits for its answer. */
export async function type(page, ...lines) {
  for (const line of lines) {
    await page.fill("#line", line);
    await page.press("#line", "Enter");
    await page.locator("#prompt:not(:empty), #lines > :last-child:not(.echo)").first().waitFor();
  }
}

export function shows(page, text) {
  return sees(page, "#transcript", text);
}
