import { createPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { highlight } from "../../src/web/page/diff/highlight.ts";
import { followLine, rowsOf } from "../../src/web/page/diff/rows.ts";

const seeded = { seed: 7, numRuns: 200 };
const patchOf = (before, after) => createPatch("file", before.join(""), after.join(""), "", "", { context: 3 });
/** Two versions of a file in which no line repeats. Some lines look like a patch's own. */
const versions = fc
  .array(
    fc.tuple(
      fc.constantFrom("both", "both", "both", "both", "old", "new"),
      fc.constantFrom("", "-- ", "++ ", "@@ ", "\\ "),
    ),
    { maxLength: 60, size: "max" },
  )
  .map((lines) =>
    ["new", "old"].map((other) => lines.flatMap(([side, start], at) => (side === other ? [] : `${start}${at}\n`))),
  );

test("each row has the numbers that its text has in the two files", () => {
  fc.assert(
    fc.property(versions, ([before, after]) => {
      const rows = rowsOf(patchOf(before, after));
      for (const row of rows) {
        if (row.before) expect(before[row.before - 1]).toBe(`${row.text}\n`);
        if (row.after) expect(after[row.after - 1]).toBe(`${row.text}\n`);
      }
      const added = rows.filter(({ kind }) => kind === "added").map(({ text }) => `${text}\n`);
      expect(added).toEqual(after.filter((line) => !before.includes(line)));
    }),
    seeded,
  );
});

test("a line that both versions have is followed to its new place", () => {
  fc.assert(
    fc.property(versions, ([before, after]) => {
      const patch = patchOf(before, after);
      for (const [at, line] of before.entries())
        if (after.includes(line)) expect(followLine(patch, at + 1)).toBe(after.indexOf(line) + 1);
    }),
    seeded,
  );
});

test("line endings show only where they differ", () => {
  const texts = (before, after) =>
    rowsOf(patchOf(before, after))
      .slice(1)
      .map(({ text }) => text);
  expect(texts(["a\r\n"], ["b\r\n"])).toEqual(["a", "b"]);
  expect(texts(["a\r\n"], ["a\n"])).toEqual(["a\r", "a"]);
});

test("highlighting spans lines and embedded languages, and changes no text", () => {
  const lines = ["<script>", "/* one", "", "two */ const a = '<b>';", "</script>"];
  const tokens = highlight("src/index.html", lines);
  expect(tokens.map((line) => line.map(({ text }) => text).join(""))).toEqual(lines);
  expect(tokens[3]).toEqual(
    expect.arrayContaining([
      { text: "two */", scope: "comment" },
      { text: "'<b>'", scope: "string" },
    ]),
  );
  expect(highlight("notes.unknown", ["const a"])).toEqual([[{ text: "const a" }]]);
});
