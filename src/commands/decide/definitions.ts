import { type Command, defineCommand } from "../definition.ts";
import { changeId, findingId, message } from "../fields.ts";

const common = { group: "decide", who: "person", needs: "init" } as const;

const subjectId = {
  ...changeId,
  help: "A change, task, plan or proposal, by a prefix of its id; the obvious one by default",
};

export const decideCommands: Command[] = [
  defineCommand({
    ...common,
    name: "accept",
    summary: "Land an approved change; or accept a finished task, a plan or a proposed agent",
    input: {
      id: subjectId,
      yes: { type: "flag", short: "y", help: "Do not ask" },
      squash: { type: "flag", help: "Land it as one commit" },
      override: { type: "text", help: "Land it without an approval or with failing checks, for this reason" },
      swap: { type: "flag", help: "For a plan: builder and reviewer trade roles after each slice" },
      onlyApproved: { type: "flag", help: "Land the approved commit although its branch has moved on" },
      commit: { type: "text", help: "Refuse unless this is still the change's last handoff" },
    },
    load: async () => (await import("./accept.ts")).accept,
  }),
  defineCommand({
    ...common,
    name: "reject",
    summary: "Turn down a change, a task, a plan or a proposed agent; commits are kept under a rescue ref",
    input: { id: subjectId, message: message("Why"), yes: { type: "flag", short: "y", help: "Do not ask" } },
    load: async () => (await import("./reject.ts")).rejectSubject,
  }),
  defineCommand({
    ...common,
    name: "rule",
    summary: "Settle a finding, for both agents",
    input: {
      finding: findingId,
      for: {
        type: "text",
        help: "Whose side you take; the driver's waives the finding",
        choices: ["driver", "reviewer"],
      },
      message: message("Your reason or, without --for, your own direction"),
    },
    load: async () => (await import("./rule.ts")).ruleOn,
  }),
  defineCommand({
    ...common,
    name: "reopen",
    summary: "Turn a field report into a blocking finding, before or after landing",
    input: {
      report: { type: "text", help: "What is still wrong", positional: true, required: true },
      id: changeId,
    },
    load: async () => (await import("./reopen.ts")).reopen,
  }),
];
