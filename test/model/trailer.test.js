import fc from "fast-check";
import { expect, test } from "vitest";
import { formatHandoffMessage, isNearMiss, parseHandoffMessage } from "../../src/model/trailer.ts";

const trailer = "Collab-Status: read-only";
const seeded = { seed: 1, numRuns: 500 };

test.each([
  `Fix\n\n${trailer}`,
  `\ufeffFix\r\n\r\n${trailer}\r\n\r\n`,
  "Fix\n \t\ncollab-status :READ-ONLY  ",
  "Fix\n\nCollab-Status:\n  read-only",
  `Fix\n\n${trailer}\n# a comment`,
  `Fix\n\nCo-Authored-By: A <a@example.com>\n${trailer}`,
  `Fix\n\n${trailer}\n\n🤖 Generated with a tool\n\nCo-Authored-By: A <a@example.com>`,
  `Fix\n\n${trailer}\n[rebased]\nSigned-off-by: A <a@example.com>`,
])("%j is a handoff", (message) => {
  expect([parseHandoffMessage(message)?.intent, isNearMiss(message)]).toEqual(["Fix", false]);
});

test.each([
  [trailer, true],
  [`Fix\n${trailer}`, true],
  [`Fix\\n\\n${trailer}`, true],
  [`Fix\n\nSome prose.\n${trailer}`, true],
  [`Fix\n\n${trailer}\n\nSome prose.`, true],
  ["Fix\n\nCollab-Status: readonly", true],
  ["Fix\n\nCollab-Status: draft", false],
  [`Docs\n\nWrite "${trailer}" last.`, false],
  [`Docs\n\n\`\`\`\n\n${trailer}\n\n\`\`\``, false],
  [`Docs\n\n> ${trailer}`, false],
  [`Squashed commit of the following:\n\ncommit 4be91d0\n\n    Fix\n    \n    ${trailer}`, false],
])("%j is no handoff; a near miss: %s", (message, isNear) => {
  expect([parseHandoffMessage(message), isNearMiss(message)]).toEqual([undefined, isNear]);
});

const pieces = [
  trailer,
  "Collab-To: eve",
  "Collab-Target: x",
  "Collab-Status: no",
  "\n",
  "\n\n",
  "\r\n",
  " ",
  "#",
  "```",
];
const text = fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 3 })) });

test("no text of the author's can add or change a trailer", () => {
  const message = fc.record({
    intent: text.map((rest) => `Fix${rest}`),
    to: fc.subarray(["ada", "bob"]),
    ruledOut: fc.array(text),
    target: fc.constantFrom(undefined, "release/1"),
    prove: fc.boolean(),
  });
  const holds = ({ intent, ruledOut, ...rest }) => {
    const read = parseHandoffMessage(formatHandoffMessage({ intent, ruledOut, ...rest }));
    expect(read).toMatchObject(rest);
    expect(read.ruledOut).toHaveLength(ruledOut.length);
    expect(read.intent.replace(/\s/g, "")).toBe(intent.replace(/\s/g, ""));
  };
  fc.assert(fc.property(message, holds), seeded);
});

test("any text is read, and is a handoff only with the trailer on a line of its own", () => {
  const holds = (message) => !parseHandoffMessage(message) || /[\r\n]Collab-Status: read-only/.test(message);
  fc.assert(fc.property(text, holds), seeded);
});
