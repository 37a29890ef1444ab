import { type Command, defineCommand } from "../definition.ts";
import { changeId, findingId, message, timeout } from "../fields.ts";

const common = { group: "review", who: "anyone", needs: "init" } as const;
const to = { type: "names", help: "Reviewers, separated by commas; all must approve", isAgent: true } as const;

export const reviewCommands: Command[] = [
  defineCommand({
    ...common,
    name: "handoff",
    summary: "Commit this worktree's work and hand it to a reviewer",
    input: {
      message: { ...message("What the change does, and why"), required: true },
      to,
      ruledOut: { type: "texts", help: "An approach that was ruled out, and why; may be repeated" },
      target: { type: "text", help: "The branch that the change is for; the base by default" },
      prove: { type: "flag", help: "Also show that the change's tests fail without it" },
      wait: { type: "flag", help: "Wait for the verdict" },
      timeout,
    },
    load: async () => (await import("./handoff.ts")).handoff,
  }),
  defineCommand({
    ...common,
    name: "wait",
    summary: "Wait for the verdict, and print the findings",
    input: { id: changeId, timeout },
    load: async () => (await import("./wait.ts")).wait,
  }),
  defineCommand({
    ...common,
    name: "withdraw",
    summary: "Take a handoff back, and cancel its review",
    input: { id: changeId },
    load: async () => (await import("./withdraw.ts")).withdraw,
  }),
  defineCommand({
    ...common,
    name: "review",
    summary: "Start or retry the pending reviews, or review a branch or range once",
    input: {
      range: { type: "text", help: "A branch, or a range such as main..feature", positional: true },
      to,
      timeout,
    },
    load: async () => (await import("./review.ts")).review,
  }),
  defineCommand({
    ...common,
    name: "reply",
    summary: "Answer a finding; the reviewer sees it with the next handoff",
    input: {
      finding: findingId,
      message: { ...message("Why it is declined, or how it was fixed"), required: true },
      decline: { type: "flag", help: "Decline the finding; this is the default" },
      fixed: { type: "flag", help: "Say that the finding is fixed" },
    },
    load: async () => (await import("./reply.ts")).reply,
  }),
  defineCommand({
    ...common,
    who: "person",
    name: "verdict",
    summary: "Judge a handoff yourself",
    input: {
      status: { type: "text", help: "approve, minor-issues or request-changes", positional: true, required: true },
      id: changeId,
      message: message("Your reasons; needed to request changes"),
      at: { type: "text", help: "The file and line that the message is about, as path:line" },
      commit: { type: "text", help: "Refuse unless this is still the change's last handoff" },
    },
    load: async () => (await import("./verdict.ts")).verdict,
  }),
];
