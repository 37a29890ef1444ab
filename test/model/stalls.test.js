import { expect, test } from "vitest";
import { nextStep } from "../../src/model/change/next-step.ts";
import { hasNewAnswer, pauseAfterHandoff, pauseAfterVerdict } from "../../src/model/change/stalls.ts";

/**
 * A change with a round for each text. Its words are the ids of the round's blockers: `check` is gitcollab's own, and
 * `leak2` is worded like `leak`. An empty text is an approval, and `null` a round with no verdict yet.
 */
function changeOf(rounds, { trees = [], ...more } = {}) {
  const idsOf = (text) => text?.split(" ").filter(Boolean) ?? [];
  const open = idsOf(rounds.findLast((text) => text !== null));
  return {
    id: "c-1",
    reviewers: ["bob"],
    finalReviewers: [],
    maxRounds: 5,
    countedFrom: 0,
    findings: [...new Set(rounds.flatMap(idsOf))].map((id) => ({
      id,
      by: id === "check" ? "gitcollab" : "bob",
      severity: "high",
      title: id.replace(/\d/, ""),
      state: open.includes(id) ? "open" : "fixed",
      thread: [],
    })),
    rounds: rounds.map((text, at) => ({
      number: at + 1,
      tree: trees[at] ?? at,
      checks: [],
      verdicts:
        text === null
          ? []
          : [{ by: "bob", round: at + 1, status: text ? "CHANGES_REQUESTED" : "APPROVED", blockers: idsOf(text) }],
    })),
    ...more,
  };
}

test.each([
  [["a", "a"], {}, undefined],
  [["a", "a", "a"], {}, "persisting"],
  [["leak", "leak2", "leak3"], {}, "persisting"],
  [["check", "check", "check"], {}, "persisting"],
  [["a b c", "a b", "a b"], {}, "persisting"],
  [["a b", "a", "a"], {}, undefined],
  [["a", "b", "c"], {}, "only-new"],
  [["check", "b", "c"], {}, undefined],
  [["a", "a b", "c"], {}, undefined],
  [["a", "a", "b", "c"], {}, undefined],
  [["a", "a", "b", "b", "c"], {}, "limit"],
  [["a"], { maxRounds: 1 }, "limit"],
  [[null, "a"], { maxRounds: 2 }, undefined],
  [["a", "a", "a", "a", "a"], { countedFrom: 3 }, undefined],
])("after verdicts with the blockers %j and %j: %s", (rounds, more, expected) => {
  const pause = pauseAfterVerdict(changeOf(rounds, more));
  expect(pause?.stall ?? pause?.reason).toBe(expected);
});

test.each([
  [["a", "b", null], { trees: "ABC" }, undefined],
  [["a", "b", null], { trees: "ABA" }, "returned"],
  [["a", "b", null], { trees: "ABA", countedFrom: 2 }, undefined],
  [["", "b", null], { trees: "ABA" }, undefined],
  [["a", null], { trees: "AA" }, "unchanged"],
])("after a handoff in %j with %j: %s", (rounds, more, expected) => {
  expect(pauseAfterHandoff(changeOf(rounds, more))?.stall).toBe(expected);
});

test.each([
  ["a", "declined", 2, true],
  ["a", "declined", 1, false],
  ["a", "fixed", 2, false],
  ["check", "fixed", 2, true],
])("with the files of round 2 unchanged, %s %s after round %i is a new answer: %s", (id, says, round, expected) => {
  const change = changeOf([id, id]);
  change.findings[0].thread.push({ by: "ada", says, round, text: "Because." });
  expect(hasNewAnswer(change)).toBe(expected);
});

const held = (reason) => ({ hold: { reason } });

test.each([
  [[], {}, "build"],
  [["a"], {}, "build"],
  [["a"], { unfinished: {} }, "build"],
  [["a"], { unfinished: { message: "Done" } }, "commit"],
  [[null], {}, "wait"],
  [[""], { finalReviewers: ["kim"] }, "wait"],
  [["a"], { finalReviewers: ["kim"] }, "build"],
  [[null], { reviewers: ["person"] }, "finish"],
  [[""], {}, "finish"],
  [["a"], { outcome: { type: "rejected" } }, "finish"],
  ...["stall", "limit"].map((reason) => [["a"], held(reason), "ask"]),
  ...["budget", "turns", "quota", "setup", "failed", "stopped"].map((reason) => [["a"], held(reason), "finish"]),
])("the step after %j with %j is to %s", (rounds, more, expected) => {
  expect(nextStep(changeOf(rounds, more)).do).toBe(expected);
});
