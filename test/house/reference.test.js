import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { referencePath, referenceText } from "../../scripts/reference.js";

test("the command reference is current; `npm run docs` writes it", () => {
  expect(readFileSync(referencePath, "utf8")).toBe(referenceText());
});
