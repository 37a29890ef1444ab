import ms, { type StringValue } from "ms";
import * as z from "zod/mini";
import { cliNames, PERSON, roles, SYSTEM } from "../model/config.ts";

const reservedNames = [PERSON, SYSTEM, "pool"];

// A terminal does not show these, so the person would approve something else than they read.
const word = z
  .string("must be text")
  .check(z.refine((value) => !/[^\P{Cc}\t\n]/u.test(value), "has a control character"));
const text = word.check(z.regex(/\S/, "is empty"));
const words = z.array(word, 'must be a list, such as ["a", "b"]');
const argv = words.check(z.refine((list) => Boolean(list[0]?.trim()), "must name a program"));
const count = z.int("must be a whole number, 1 or more").check(z.gte(1, "must be a whole number, 1 or more"));

const durationRule = 'must be a duration with a unit, from 1s to 24d, such as "90s" or "30m"';
const duration = z.string(durationRule).check(
  z.refine((value) => {
    const length = /[a-z]$/i.test(value) ? ms(value as StringValue) : Number.NaN;
    return length >= 1000 && length <= ms("24d");
  }, durationRule),
);

const agentName = z.string().check(
  z.regex(/^[A-Za-z][\w-]{0,39}$/, "must start with a letter and have at most 40 letters, digits, - and _"),
  z.refine((name) => !reservedNames.includes(name.toLowerCase()), "is a reserved name"),
);
const checkName = z
  .string()
  .check(z.regex(/^\p{L}[\p{L}\d_:. -]{0,59}$/u, "must be a short name that starts with a letter"));

const agent = section({
  cli: optional(oneOf(cliNames), "The vendor's CLI that is this agent."),
  command: optional(argv, "Any program, with its arguments. It reads the prompt on stdin and answers on stdout."),
  acp: optional(argv, "An Agent Client Protocol server, with its arguments."),
  role: optional(oneOf(roles), "A builder (the default) writes and reviews. A final-reviewer reviews last, and cold."),
  model: optional(text, "The model that the CLI is asked to use."),
  args: optional(words, "More arguments for the program."),
  launcher: optional(words, "Words put before the command."),
  sandbox: optional(oneOf(["workspace", "network", "off"]), "The vendor's sandbox for turns that write."),
  withholdEnv: optional(words, "Environment variables that this agent does not get."),
}).check(
  z.refine(
    ({ cli, command, acp }) => [cli, command, acp].filter(Boolean).length === 1,
    "needs exactly one of cli, command and acp",
  ),
);

const agents = z
  .record(agentName, agent, "must be an object of agents by name")
  .check(
    z.refine(
      (all) => new Set(Object.keys(all).map((name) => name.toLowerCase())).size === Object.keys(all).length,
      "has two names that differ only in letter case",
    ),
  );

const limits = section({
  reviewers: optional(count, "Reviewers that run at a time."),
  exchanges: optional(count, "Chat exchanges or debate turns without the person."),
  turns: optional(count, "Model turns since the person last acted."),
});

const sandboxGrants = section({
  env: optional(words, "More environment variables to pass in."),
  read: optional(words, "More paths that may be read."),
  write: optional(words, "More paths that may be written."),
});

/** The config as it is written in a file. */
export const settingsSchema = section({
  $schema: optional(text, "Where an editor finds this schema."),
  base: optional(text, "The branch that changes land on."),
  agents: optional(agents, "The agents by name. A handoff goes to the first that is not its author."),
  setup: optional(text, "The shell command that prepares a checkout. It runs again when a lockfile changes."),
  checks: optional(
    z.record(checkName, text, "must be an object of shell commands by name"),
    "Shell commands that every handoff must pass, by name.",
  ),
  maxRounds: optional(count, "Rounds of review before the person is asked."),
  turnTimeout: optional(duration, "How long one turn of an agent may take, such as 30m."),
  notify: optional(text, "The shell command that tells the person when they are needed."),
  worktrees: optional(text, "The folder of worktrees, relative to the person's checkout."),
  limits: optional(limits, "Bounds on work without the person."),
  sandbox: optional(
    z.union([z.boolean(), sandboxGrants], "must be true, false, or an object with the lists env, read and write"),
    "Confines checks, setup and commit hooks. An object widens what they get.",
  ),
});

export type Settings = z.infer<typeof settingsSchema>;
export type AgentSettings = z.infer<typeof agent>;

function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  const field = z.optional(schema);
  z.globalRegistry.add(field, { description });
  return field;
}

function oneOf<const Values extends readonly string[]>(values: Values) {
  return z.enum(values, `must be one of ${values.join(", ")}`);
}

function section<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  return z.strictObject(shape, {
    error: ({ code }) =>
      code === "unrecognized_keys"
        ? `is not a known key (known: ${Object.keys(shape).join(", ")})`
        : "must be an object",
  });
}
