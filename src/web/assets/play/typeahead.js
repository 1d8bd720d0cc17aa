// Keys that are pressed while a line is out wait for its answer, and then act in their order.

import { state } from "./state.js";

/** @type {(() => void)[]} */
const heldKeys = [];

/**
 * Does what a key asks for, now or as soon as its turn comes.
 * @param {() => void} action
 */
export function inTurn(action) {
  if (state.waiting === null && heldKeys.length === 0) action();
  else heldKeys.push(action);
}

/** Lets the held keys act, after whoever sent the line has dealt with its answer. */
export function releaseKeys() {
  if (heldKeys.length === 0) return;
  setTimeout(() => {
    while (state.waiting === null && heldKeys.length > 0) heldKeys.shift()?.();
  });
}

/** Forgets the held keys, which must not land in a later game or on a later connection. */
export function dropKeys() {
  heldKeys.length = 0;
}
