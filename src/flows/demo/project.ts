/** The demo's project at its first commit. */
export const firstFiles = {
  "package.json": '{ "name": "bills", "private": true, "type": "module" }\n',
  "split.js": `/** Each person's share of a bill, in cents. */
export function split(cents, people) {
  throw new Error("not written yet");
}
`,
  "format.js": `export function format(cents) {
  return String(cents / 100);
}
`,
  "tip.js": `export function tip(cents, percent) {
  return 0;
}
`,
  "test.js": `import assert from "node:assert/strict";
import { format } from "./format.js";

assert.equal(Number(format(1250)), 12.5);
`,
};

/** It loses a cent whenever the bill does not divide evenly, which its test never tries. */
export const faultySplit = {
  "split.js": splitWith("return Array(people).fill(Math.round(cents / people));"),
  "test.js": testsWith("assert.deepEqual(split(900, 3), [300, 300, 300]);"),
};

export const mendedSplit = {
  "split.js": splitWith(
    "const share = Math.floor(cents / people);",
    "return Array.from({ length: people }, (_, at) => share + (at < cents % people ? 1 : 0));",
  ),
  "test.js": `${faultySplit["test.js"]}assert.deepEqual(split(1000, 3), [334, 333, 333]);\n`,
};

export const twoDecimals = {
  "format.js": firstFiles["format.js"].replace("String(cents / 100)", "(cents / 100).toFixed(2)"),
};

function splitWith(...body: string[]): string {
  return firstFiles["split.js"].replace(/throw .*/, body.join("\n  "));
}

function testsWith(assertion: string): string {
  return `${firstFiles["test.js"].replace("\n\n", '\nimport { split } from "./split.js";\n\n')}${assertion}\n`;
}
