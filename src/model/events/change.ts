import * as z from "zod/mini";
import { statuses } from "../grades.ts";
import { budget, checkResult, count, defineEvent, id, raisedFinding, sha, text, usage } from "./parts.ts";

const yes = z.optional(z.literal(true));
const names = z.array(text);

/** On the first event of a change, and on no other. */
const opening = z.object({
  title: text,
  author: text,
  target: text,
  task: z.optional(text),
  /** A fixed base, for work that is on its target already. */
  since: z.optional(sha),
  /** Reviewed once, with nobody waiting to revise it. */
  once: yes,
  /** The landed change that this one mends. */
  reopens: z.optional(id),
  /** The task on the board that it carries out. */
  forTask: z.optional(id),
  /** The plan that it builds, and which of its slices, counted from 1. */
  forPlan: z.optional(z.object({ id, slice: count })),
  /** Another's unlanded commit that it starts from, and that is its base for as long as it stands on it. */
  footing: z.optional(z.object({ commit: sha, change: z.optional(id) })),
});
export type Opening = z.infer<typeof opening>;

/** What came of running the checks on the base with only the change's test files applied. */
const proof = z.object({
  result: z.enum(["proved", "passes-without", "only-tests", "no-tests", "no-checks", "fails-anyway", "not-run"]),
  commit: sha,
  tests: names,
  /** The checks that failed there. */
  failed: z.optional(names),
  output: z.optional(text),
});
export type Proof = z.infer<typeof proof>;

const opens = z.optional(opening);
const panel = { reviewers: names, finalReviewers: names };
const landing = { commit: sha, from: z.optional(sha), as: sha, squash: yes, override: z.optional(text) };

export const changeEvents = [
  defineEvent("run", {
    change: id,
    opens,
    ...panel,
    driver: text,
    /** The heartbeat of the process that drives. */
    holder: id,
    branch: text,
    start: sha,
    maxRounds: count,
    budget: z.optional(budget),
    files: z.optional(names),
  }),
  defineEvent("handoff", {
    change: id,
    opens,
    ...panel,
    round: count,
    commit: sha,
    tree: sha,
    base: sha,
    stackedOn: z.optional(id),
    branch: z.optional(text),
    /** The name of the worktree's folder. */
    worktree: z.optional(text),
    intent: text,
    ruledOut: names,
    hasChecks: z.boolean(),
    maxRounds: count,
    /** The commit with the identical patch whose verdicts carry over. */
    carries: z.optional(sha),
    /** Open findings of a change that this one takes in. */
    inherits: z.optional(z.array(z.object({ ...raisedFinding.shape, by: text }))),
    prove: yes,
  }),
  defineEvent("moved", { change: id, from: sha, commit: sha, branch: z.optional(text) }),
  defineEvent("attempt", {
    change: id,
    round: count,
    job: z.enum(["checks", "review", "build"]),
    agent: text,
    holder: id,
    expires: z.iso.datetime(),
    /** Made in another clone than the change's, in the place of this reviewer, of `person`, or of `gitcollab`. */
    standsIn: z.optional(text),
  }),
  defineEvent("checks", {
    change: id,
    round: count,
    attempt: id,
    results: z.array(checkResult),
    proof: z.optional(proof),
  }),
  defineEvent("verdict", {
    change: id,
    round: count,
    /** Absent from the person's verdicts and gitcollab's own. */
    attempt: z.optional(id),
    status: z.enum(statuses),
    /** What the reviewer said, where its findings overruled that. */
    stated: z.optional(z.enum(statuses)),
    summary: text,
    findings: z.array(raisedFinding),
    earlier: z.array(z.object({ id, state: z.enum(["fixed", "withdrawn", "open"]), note: z.optional(text) })),
    /** Waived findings that the reviewer raised again. */
    ignored: z.optional(z.array(raisedFinding)),
    base: sha,
    commit: sha,
    tree: sha,
    /** The identity of the patch from `base` to `commit`, whitespace included. */
    patch: z.optional(text),
    /** The commit from which the reviewer was sent only the difference. */
    since: z.optional(sha),
    stat: z.object({ files: count, added: count, removed: count }),
    /** Changed files that configure checks, attributes or agents. */
    sensitive: z.optional(names),
    checks: z.array(z.object({ name: text, command: text, exitCode: z.number() })),
    /** What the reviewer says it ran. `seen` is absent where its commands cannot be observed. */
    commands: z.optional(z.array(z.object({ command: text, seen: z.optional(z.boolean()) }))),
    usage: z.optional(usage),
  }),
  defineEvent("built", { change: id, attempt: id, message: text, usage }),
  defineEvent("failure", {
    change: id,
    attempt: id,
    cause: z.enum(["quota", "login", "timeout", "missing", "setup", "unreadable", "died", "error"]),
    error: text,
    usage: z.optional(usage),
  }),
  defineEvent("paused", {
    change: id,
    reason: z.enum(["stall", "limit", "budget", "turns", "quota", "setup", "failed", "stopped"]),
    stall: z.optional(z.enum(["persisting", "only-new", "returned", "unchanged"])),
    text,
    findings: z.optional(z.array(id)),
  }),
  defineEvent("resumed", {
    change: id,
    direction: z.optional(text),
    maxRounds: z.optional(count),
    budget: z.optional(budget),
    panel: z.optional(z.object(panel)),
  }),
  defineEvent("withdrawn", { change: id, round: count }),
  defineEvent("superseded", { change: id, round: count, commit: sha }),
  defineEvent("reply", { change: id, finding: id, answer: z.enum(["fixed", "declined"]), text }),
  defineEvent("ruling", {
    change: id,
    finding: id,
    title: text,
    file: z.optional(text),
    side: z.enum(["driver", "reviewer", "direction"]),
    text,
  }),
  defineEvent("reopened", {
    change: id,
    opens,
    finding: raisedFinding,
    branch: z.optional(text),
    reviewers: z.optional(names),
  }),
  defineEvent("accepted", { change: id, ...landing }),
  /** `outside`: it reached its target without `accept`. */
  defineEvent("landed", { change: id, target: text, ...landing, outside: yes }),
  defineEvent("rejected", { change: id, reason: z.optional(text), rescue: z.optional(text) }),
  defineEvent("closed", { change: id, reason: z.enum(["reviewed", "absorbed"]), into: z.optional(id) }),
] as const;

export type ChangeEvent = z.infer<(typeof changeEvents)[number]>;
