// Finding a student among those whom the page already has.

/** Letters whose stroke is no accent to Unicode. */
const STROKED = new Map([
  ["đ", "d"],
  ["ł", "l"],
  ["ø", "o"],
]);

/**
 * A text less its case, accents and spaces, so that `jose` finds José.
 * @param {string} text
 */
export function searchKey(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]|\s/g, "");
  return bare.replace(/[đłø]/g, (letter) => STROKED.get(letter) ?? letter).normalize("NFC");
}

/**
 * A test of whether a text holds every word that was typed.
 * @param {string} typed
 * @returns {(text: string) => boolean}
 */
export function searchFor(typed) {
  const words = typed.split(/\s+/).map(searchKey);
  return (text) => {
    const key = searchKey(text);
    return words.every((word) => key.includes(word));
  };
}
