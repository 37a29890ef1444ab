import fc from "fast-check";
import { expect, test } from "vitest";
import { judge } from "../../src/model/change/judge.ts";
import { phaseOf } from "../../src/model/change/phase.ts";
import { parseEntry } from "../../src/model/events/event.ts";
import { emptyState, fold } from "../../src/model/state.ts";

const seeded = { seed: 1, numRuns: 300 };
const at = "2027-01-01T00:00:00.000Z";
const sha = (digit) => String(digit).repeat(40);
const oneOf = fc.constantFrom;
const finding = (id, severity = "high") => ({ id, severity, file: "a.js", title: `Fault ${id}`, detail: "" });
const envelope = { v: 1, id: "e-1", at, clone: "k-1", by: "gitcollab", change: "c-1" };
const opens = { title: "Work", author: "ada", target: "main" };
const handoff = {
  type: "handoff",
  by: "ada",
  commit: sha(1),
  tree: sha(2),
  base: sha(3),
  intent: "Work",
  ruledOut: [],
};
const panel = { reviewers: ["bob"], finalReviewers: [], hasChecks: false, maxRounds: 5 };
const verdict = { type: "verdict", summary: "", earlier: [], checks: [], stat: { files: 1, added: 1, removed: 0 } };

/** Few names and rounds, so that events often apply and often collide. Every field is given; parsing drops the rest. */
const anyEvent = fc
  .record({
    type: oneOf(
      ..."handoff attempt attempt attempt verdict verdict verdict checks moved failure paused resumed withdrawn".split(
        " ",
      ),
      ..."superseded reply ruling built accepted landed rejected from-the-future".split(" "),
    ),
    id: oneOf("e-1", "e-1", "e-2"),
    by: oneOf("ada", "bob", "bob", "person", "gitcollab"),
    opens: oneOf(undefined, undefined, undefined, opens),
    round: oneOf(1, 1, 1, 2),
    attempt: oneOf("e-1", "e-1", "e-2", undefined),
    agent: oneOf("ada", "bob", "bob"),
    job: oneOf("review", "review", "checks", "build"),
    tree: oneOf(sha(2), sha(2), sha(4)),
    status: oneOf("APPROVED", "CHANGES_REQUESTED"),
    findings: oneOf([], [finding("f-1")], undefined),
    earlier: oneOf([], [{ id: "f-1", state: "fixed" }]),
    carries: oneOf(undefined, sha(1)),
    side: oneOf("driver", "reviewer"),
  })
  .map((chosen) => {
    const rest = { holder: "h-1", expires: at, results: [], from: sha(1), as: sha(1), target: "main", finding: "f-1" };
    const texts = { cause: "died", error: "", reason: "failed", text: "", title: "", message: "", answer: "declined" };
    return { ...envelope, ...handoff, ...panel, ...verdict, ...rest, ...texts, usage: { durationMs: 1 }, ...chosen };
  });
const first = { ...envelope, ...handoff, ...panel, opens, round: 1 };
const journal = fc.array(anyEvent, { maxLength: 40, size: "max" }).map((events) => [first, ...events]);
const read = (events) => events.map((event) => parseEntry(JSON.stringify(event)));
const stored = (value) => JSON.parse(JSON.stringify(value));

test("the fold never throws, and going on from a snapshot gives what a fold from scratch gives", () => {
  const holds = (events, cut) => {
    const snapshot = stored(fold(emptyState(), read(events.slice(0, cut))));
    expect(stored(fold(snapshot, read(events.slice(cut))))).toEqual(stored(fold(emptyState(), read(events))));
  };
  fc.assert(fc.property(journal, fc.nat(40), holds), seeded);
});

test("in any order of events, an approval needs another's verdict, and no reviewer's is doubled", () => {
  let approvals = 0;
  const holds = (events) => {
    const state = emptyState();
    for (const entry of read(events)) {
      for (const change of fold(state, [entry]).changes) {
        const { verdicts = [], ended } = change.rounds.at(-1) ?? {};
        expect(verdicts.filter(({ by }) => by === "bob").length).toBeLessThan(2);
        if (phaseOf(change) !== "approved") continue;
        approvals++;
        expect([ended, verdicts.length > 0, verdicts.some(({ by }) => by === "ada")]).toEqual([undefined, true, false]);
        expect(change.findings.filter(({ state }) => state === "open")).toEqual([]);
      }
    }
  };
  fc.assert(fc.property(journal, holds), seeded);
  expect(approvals).toBeGreaterThan(10);
});

test("an event with any field damaged is kept as unreadable or folded, and never throws", () => {
  const holds = (event, pick, value, cut) => {
    const keys = Object.keys(event);
    const line = JSON.stringify({ ...event, [keys[pick % keys.length]]: value });
    const state = fold(emptyState(), [...read([first]), parseEntry(line), parseEntry(line.slice(0, cut))]);
    expect(state.skipped.unreadable).toBeGreaterThan(0);
  };
  fc.assert(fc.property(anyEvent, fc.nat(), fc.jsonValue(), fc.nat(100), holds), seeded);
});

test("whatever a reviewer states, the verdict approves only if nothing blocks", () => {
  const severity = oneOf("critical", "high", "medium", "minor");
  const review = fc.record({
    status: oneOf("APPROVED", "MINOR_ISSUES", "CHANGES_REQUESTED"),
    summary: oneOf("", "Words."),
    findings: fc.array(
      fc.record({ severity, file: oneOf("a.js"), title: oneOf("Fault f-1", "New"), detail: oneOf("") }),
      { maxLength: 2 },
    ),
    earlier: fc.array(fc.record({ id: oneOf("f-1", "f-9"), state: oneOf("fixed", "withdrawn", "open") }), {
      maxLength: 3,
    }),
  });
  const change = {
    reviewers: ["bob"],
    finalReviewers: [],
    findings: [{ ...finding("f-1"), by: "bob", state: "open" }],
  };
  const holds = (said) => {
    const marks = said.earlier.filter(({ id }) => id === "f-1");
    const isMended = marks.length > 0 && marks.every(({ state }) => state !== "open");
    const isBlocked = said.status === "CHANGES_REQUESTED" || said.findings.some(({ severity }) => severity !== "minor");
    const { status } = judge(change, "bob", said, () => "f-2");
    if (isBlocked || !isMended) expect(status).toBe("CHANGES_REQUESTED");
    else expect(status).not.toBe("CHANGES_REQUESTED");
  };
  fc.assert(fc.property(review, holds), seeded);
});
