import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";

/** Where a program that the tests need is installed. */
export function onPath(program) {
  const found = process.env.PATH.split(path.delimiter)
    .map((directory) => path.join(directory, program))
    .find(existsSync);
  assert.ok(found, `these tests need ${program} on the PATH`);
  return found;
}
