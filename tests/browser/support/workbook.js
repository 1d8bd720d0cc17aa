// Reads the cells of an .xlsx file, which is a zip archive of XML.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * The rows of a sheet: 1 has the grades, and 2 the days. A text is a string, a figure is a number,
 * a time is as in "2026-03-09 23:59:59", and an empty cell is "".
 */
export function workbookRows(bytes, which = 1) {
  const folder = mkdtempSync(join(tmpdir(), "playline-workbook-"));
  const file = join(folder, "grades.xlsx");
  writeFileSync(file, bytes);
  const [strings, styles, sheet] = ["sharedStrings", "styles", `worksheets/sheet${which}`].map(
    (part) => execFileSync("unzip", ["-p", file, `xl/${part}.xml`], { encoding: "utf8" }),
  );
  rmSync(folder, { recursive: true });

  const texts = [...strings.matchAll(/<t[^>]*>(.*?)<\/t>/g)].map(([, text]) => text);
  const timeFormat = /numFmtId="(\d+)" formatCode="yyyy/.exec(styles)?.[1];
  const formats = [...styles.split("<cellXfs")[1].matchAll(/<xf numFmtId="(\d+)"/g)];
  const read = (attributes, value) => {
    if (attributes.includes('t="s"')) return texts[value];
    const style = /s="(\d+)"/.exec(attributes)?.[1] ?? 0;
    return formats[style][1] === timeFormat ? time(value) : Number(value);
  };
  const rows = [];
  const cells = sheet.matchAll(/<c r="([A-Z])(\d+)"([^>/]*)><v>(.*?)<\/v>/g);
  for (const [, column, line, attributes, value] of cells) {
    const row = (rows[line - 1] ??= rows[0]?.map(() => "") ?? []);
    row[column.charCodeAt(0) - 65] = read(attributes, value);
  }
  return rows;
}

/** A workbook counts days from 30 December 1899. */
function time(days) {
  const date = new Date(Date.UTC(1899, 11, 30, 0, 0, Math.round(days * 24 * 60 * 60)));
  return date.toISOString().slice(0, 19).replace("T", " ");
}
