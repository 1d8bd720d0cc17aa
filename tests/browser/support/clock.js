// A clock for the server that a test can set. libfaketime adds a file's seconds to the real time.

import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SEOUL_MS = 9 * 3_600_000;

/** Times are Seoul's, as in "2026-03-09 23:59:59". A server keeps this clock if it is given `env`. */
export function newClock(t, start) {
  const folder = mkdtempSync(join(tmpdir(), "playline-clock-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, draft] = [join(folder, "offset"), join(folder, "draft")];
  let offset;
  const clock = {
    env: {
      TZ: "KST-9",
      LD_PRELOAD: "/usr/$LIB/faketime/libfaketimeMT.so.1",
      FAKETIME_TIMESTAMP_FILE: file,
      FAKETIME_NO_CACHE: "1",
      // The kernel times a thread's waits by the real one.
      FAKETIME_DONT_FAKE_MONOTONIC: "1",
    },

    /** It runs on from there. */
    set(time) {
      offset = Math.ceil((Date.parse(`${time}Z`) - SEOUL_MS - Date.now()) / 1000);
      writeFileSync(draft, `${offset < 0 ? "" : "+"}${offset}\n`);
      renameSync(draft, file);
    },

    now: () => new Date(Date.now() + offset * 1000 + SEOUL_MS).toISOString().slice(0, 19).replace("T", " "),
  };
  clock.set(start);
  return clock;
}
