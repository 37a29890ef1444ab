import fc from "fast-check";
import { expect, test } from "vitest";
import { parseReview } from "../../src/agents/answers/review.ts";

const seeded = { seed: 1, numRuns: 500 };
const finding = { severity: "high", file: "a.js", line: 4, title: "Wrong", detail: "Use `{}`." };
const approval = '{"status":"APPROVED","summary":"Fine.","findings":[]}';
const objection = JSON.stringify({ status: "CHANGES_REQUESTED", summary: "No.", findings: [finding] }, null, 2);

test.each([
  ["bare", objection],
  ["saved on Windows", `\ufeff${objection.replaceAll("\n", "\r\n")}\r\n`],
  ["fenced, amid prose", `Here it is {at last}:\n\n\`\`\`JSON\n${objection}\n\`\`\`\nAsk about {x}.`],
  ["amid prose", `I read "a.js". ${objection} Ask about {x}.`],
  ["twice", `${objection}\n${objection}`],
  ["bold", objection.replace("CHANGES_REQUESTED", "**Changes requested**").replace("high", "Major")],
  ["with the line in the file", objection.replace('"a.js"', '"`a.js:4-9`"').replace('"line": 4', '"line": null')],
  ["with the line as text", objection.replace('"line": 4', '"line": "L4-L9"')],
  ["with keys in another case", objection.replace(/"\w+":/g, (key) => key.toUpperCase())],
])("a verdict is read %s", (_, output) => {
  expect(parseReview(output).answer).toMatchObject({ status: "CHANGES_REQUESTED", findings: [finding] });
});

const approvalWith = (more) => `{"status":"APPROVED",${more}}`;

test.each([
  "",
  "**APPROVED**",
  "I cannot help with that.",
  '{"status":"APPROVED | MINOR_ISSUES | CHANGES_REQUESTED"}',
  '{"status":"NOT APPROVED"}',
  `${approval}\n${objection}`,
  `${objection}\n${approval}`,
  `${approval}\nOn reflection: changes requested.`,
  `{"summary":"It wrongly prints","example":${approval}`,
  `${approval}\n{"Status":"REJECTED"}`,
  '{"status":"CHANGES_REQUESTED","status":"APPROVED"}',
  '{"Status":"REJECTED","status":"APPROVED"}',
  approvalWith(`"findings":[${JSON.stringify(finding)}],"findings":[]`),
  approvalWith(`"findings":[{"severity":"high","severity":"minor","title":"Wrong"}]`),
  approvalWith(`"defects":[${JSON.stringify(finding)}]`),
  approvalWith('"issues":["It loses data"]'),
  approvalWith('"verdict":"CHANGES_REQUESTED"'),
  approvalWith('"findings":["It loses data"]'),
  approvalWith('"findings":[{"severity":"severe","title":"It loses data"}]'),
  approvalWith('"summary":"I could not read the diff."'),
])("%j is no verdict", (output) => {
  expect(parseReview(output)).toMatchObject({ ok: false });
});

test("an approval may speak of statuses and quote code", () => {
  const summary = 'It returns {"status": "CHANGES_REQUESTED"} when it could not read the file list.';
  expect(parseReview(JSON.stringify({ status: "APPROVED", summary })).answer).toMatchObject({ summary });
});

test("a verdict that is cut off anywhere is none", () => {
  for (const whole of [approval, objection])
    for (let end = 0; end < whole.length; end++) expect(parseReview(whole.slice(0, end)).ok).toBe(false);
});

test("no text around a request for changes turns it into an approval", () => {
  const noise = fc.string({
    unit: fc.constantFrom(approval, "APPROVED", "```json\n", "\n```\n", "{", "}", '"', "\\", " "),
  });
  const holds = (before, after) => parseReview(before + objection + after).answer?.status !== "APPROVED";
  fc.assert(fc.property(noise, noise, holds), seeded);
});

test("any JSON is read or refused, and never throws", () => {
  const loose = (values) => fc.oneof(fc.constantFrom(...values), fc.jsonValue());
  const findings = fc.array(
    fc.record({ severity: loose(["high"]), file: loose(["a"]), line: loose([{ toString: 1 }]), title: loose(["t"]) }),
  );
  const answer = fc.record({ status: loose(["APPROVED"]), findings, earlier: loose([[]]), other: fc.jsonValue() });
  const holds = (value) => parseReview(JSON.stringify(value)).ok === false || value.status === "APPROVED";
  fc.assert(fc.property(answer, holds), seeded);
});

test("answers past the limits are refused or cut", () => {
  const withFindings = (findings) => parseReview(JSON.stringify({ status: "CHANGES_REQUESTED", findings }));
  expect(withFindings(Array(201).fill(finding)).problem).toContain("more than 200");
  expect(withFindings([{ ...finding, detail: "x".repeat(9000) }]).answer.findings[0].detail).toHaveLength(8000);
  for (const filler of [" ", "{", '{"', '{"a":', "```\n", "[", "\n"])
    expect(parseReview(`{"status":"x${filler.repeat(500_000)}x"}`).ok).toBe(false);
});
