import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { referenceText } from "../../scripts/reference-text.js";

test("the command reference is current; `npm run docs` writes it", () => {
  expect(readFileSync(new URL("../../docs/commands.md", import.meta.url), "utf8")).toBe(referenceText());
});
