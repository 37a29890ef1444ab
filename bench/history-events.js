import { randomBytes } from "node:crypto";

const subjects = ["upload", "session", "invoice", "search", "export", "webhook", "cache"];
const actions = ["Retry a failed", "Validate each", "Log every slow", "Paginate the", "Time out a stuck"];
const faults = ["The error is swallowed", "An empty list throws", "The lock is never released", "Off by one"];
const detail =
  "A second caller arrives before the first has finished, takes this path too, and sees half of the state.";
const check = { name: "test", command: "npm test", exitCode: 0 };
const usage = { durationMs: 84_000, inputTokens: 31_000, outputTokens: 1400, costUsd: 0.21 };

/** Changes of one to three rounds, as many as give about `count` events. */
export function planChanges(count) {
  const changes = [];
  for (let planned = 0, number = 0; planned < count; number++) {
    const subject = subjects[number % subjects.length];
    const change = {
      number,
      title: `${actions[number % actions.length]} ${subject} (${number})`,
      file: `history/${subject}/part-${number % 20}.js`,
      isRejected: number % 10 === 9,
      rounds: Array.from({ length: [1, 2, 1, 3, 2][number % 5] }, (_, round) => ({
        content: `export const change = ${number};\nexport const round = ${round + 1};\n`,
      })),
    };
    changes.push(change);
    planned += draftsOf(change, "main", String).length;
  }
  return changes;
}

/** Ten seconds apart, and ending now. */
export function eventsOf(changes, target) {
  const series = randomBytes(2).toString("hex");
  let made = 0;
  // Multiplying by an odd number scatters the ids and repeats none.
  const newId = (prefix) => `${prefix}-${(Math.imul(++made, 2654435761) >>> 0).toString(16).padStart(8, "0")}${series}`;
  const drafts = changes.flatMap((change) => draftsOf(change, target, newId));
  const start = Date.now() - drafts.length * 10_000;
  return drafts.map(({ id = newId("e"), type, by, ...body }, index) => {
    const at = new Date(start + index * 10_000).toISOString();
    return { v: 1, id, type, at, by, clone: `k-${series}`, ...body };
  });
}

function draftsOf(plan, target, newId) {
  const { number, title, file, base, rounds, isRejected } = plan;
  const [author, reviewer] = number % 2 === 0 ? ["ada", "bob"] : ["bob", "ada"];
  const change = newId("c");
  const drafts = [];
  const add = (type, by, body) => drafts.push({ type, by, change, ...body });
  const attempt = (round, job, agent) => {
    const id = newId("a");
    add("attempt", "gitcollab", { id, round, job, agent, holder: "h-history", expires: "2026-01-01T00:00:00.000Z" });
    return id;
  };
  let open = [];
  for (const [index, { commit, tree }] of rounds.entries()) {
    const round = index + 1;
    for (const { id } of open) add("reply", author, { finding: id, answer: "fixed", text: `See ${file}:2.` });
    if (round === 3) {
      const [{ id, title }] = open;
      add("ruling", "person", { finding: id, title, file, side: "reviewer", text: "Callers do overlap here." });
    }
    add("handoff", author, {
      opens: round === 1 ? { title, author, target } : undefined,
      ...{ reviewers: [reviewer], finalReviewers: [], round, commit, tree, base, branch: `collab/${author}` },
      ...{ intent: title, ruledOut: [], hasChecks: true, maxRounds: 5 },
    });
    const results = [{ ...check, output: "Tests  214 passed (214)", durationMs: 9000 }];
    add("checks", "gitcollab", { round, attempt: attempt(round, "checks", "gitcollab"), results });
    const findings = Array.from({ length: round < rounds.length ? 2 : 0 }, (_, at) => {
      return { id: newId("f"), severity: "high", file, line: at + 1, title: faults[(number + round + at) % 4], detail };
    });
    add("verdict", reviewer, {
      ...{ round, attempt: attempt(round, "review", reviewer), base, commit, tree, findings, usage },
      status: findings.length > 0 ? "CHANGES_REQUESTED" : "APPROVED",
      summary: findings.length > 0 ? "The usual path works, but two others do not." : "It does what it says.",
      earlier: open.map(({ id }) => ({ id, state: "fixed" })),
      ...{ stat: { files: 1, added: 2, removed: 2 }, checks: [check] },
    });
    open = findings;
  }
  const { commit } = rounds.at(-1);
  if (isRejected) add("rejected", "person", { reason: "We no longer need it." });
  else {
    add("accepted", "person", { commit, from: base, as: commit });
    add("landed", "gitcollab", { target, commit, from: base, as: commit });
  }
  return [...drafts, ...talkAround(plan, author, newId)];
}

function talkAround({ number, title, file }, by, newId) {
  const [task, claim] = [newId("t"), newId("e")];
  const said = (text) => ({ type: "said", by, text, mentions: [] });
  const board = [
    { type: "filed", by, task, title, description: `${title}, elsewhere too`, ruledOut: [], paths: [file], after: [] },
    { type: "claimed", by, id: claim, task, until: "2026-01-01T00:00:00.000Z" },
    { type: "noted", by, task, text: "Half of the callers are done." },
    { type: "finished", by, task, claim },
    { type: "task-closed", by: "person", task, outcome: "done" },
  ];
  return [
    [{ type: "decided", by, text: `${title} in one place`, ruledOut: ["A flag"], paths: [file] }],
    [said(`${file} has a second caller.`), said("It passes a list, so that one is safe.")],
    board,
    [said("The tests take longer since the last change.")],
  ][number % 4];
}
