import { Parser } from "yargs/helpers";
import type { Command } from "../commands/definition.ts";
import type { Call } from "../commands/execute.ts";
import { flagName } from "../commands/input.ts";
import { usageError } from "../system/errors.ts";
import { version } from "../system/installation.ts";
import { familyOf, findCommand, optionsOf, spellingsOf, unknownCommand } from "./words.ts";

const isGlobalFlag = (word: string) => ["--json", "--as-person", "--help", "-h"].includes(word);

/** A call to make, or text to print: help, the version or completions. */
export async function parseArguments(args: string[]): Promise<Call | string> {
  if (args[0] === "completion") return (await import("./completion.ts")).completion(args.slice(1));
  const start = args.findIndex((word) => !isGlobalFlag(word));
  const [leading, typed] = start === -1 ? [args, []] : [args.slice(0, start), args.slice(start)];
  if (["--version", "-v"].includes(typed[0] ?? "")) return version;
  const words = typed[0] === "help" ? typed.slice(1) : typed;
  const wantsHelp = typed[0] === "help" || leading.some((word) => word === "--help" || word === "-h");
  if (words.length === 0) return (await import("./help.ts")).overview();

  const command = findCommand(words);
  if (!command) {
    const family = familyOf(words[0] ?? "");
    const asksForHelp = wantsHelp || ["--help", "-h", "help"].includes(words[1] ?? "");
    if (family.length > 0 && asksForHelp) return (await import("./help.ts")).familyHelp(family);
    throw unknownCommand(words);
  }
  const isFamily = familyOf(command.name).length > 0;
  if (isFamily && /^\w/.test(words[1] ?? "") && !wantsHelp) throw unknownCommand(words);
  const argv = parseOptions(command, [...leading, ...words.slice(command.name.split(" ").length)]);
  if (wantsHelp || argv.help) return (await import("./help.ts")).commandHelp(command);
  return { command, given: valuesOf(command, argv), asPerson: argv["as-person"] === true };
}

type Parsed = ReturnType<typeof Parser>;

function parseOptions(command: Command, words: string[]): Parsed {
  const options = optionsOf(command);
  const valued = options.filter(({ field }) => field.type !== "flag").map(({ flag }) => flag);
  const { argv, error } = Parser.detailed(detachValues(command, words), {
    string: valued,
    narg: Object.fromEntries(valued.map((flag) => [flag, 1])),
    boolean: ["as-person", ...options.filter(({ field }) => field.type === "flag").map(({ flag }) => flag)],
    alias: Object.fromEntries(options.flatMap(({ flag, field }) => (field.short ? [[flag, field.short]] : []))),
    configuration: {
      "camel-case-expansion": false,
      "dot-notation": false,
      "nargs-eats-options": true,
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "populate--": true,
      "strip-aliased": true,
      "unknown-options-as-args": true,
    },
  });
  if (error) throw refusal(command, error.message);
  return argv;
}

/** `--message=text` and `-mtext` as two words each, since the parser would strip the first of quotes and split the second. */
function detachValues(command: Command, words: string[]): string[] {
  const options = optionsOf(command);
  const valued = options.filter(({ field }) => field.type !== "flag").flatMap(spellingsOf);
  const [word, ...rest] = words;
  if (word === undefined || word === "--") return words;
  if (valued.includes(word)) {
    const [value, ...others] = rest;
    // `handoff -m --help` must not commit. `--message=--help` does.
    if (value === undefined || options.flatMap(spellingsOf).includes(value))
      throw refusal(command, `${word} needs a value`);
    return [word, value, ...detachValues(command, others)];
  }
  if (/^-\d+$/.test(word) && valued.includes("-n")) return ["-n", word.slice(1), ...detachValues(command, rest)];
  const [, flag = "", value = ""] = /^(--[a-z-]+)=(.*)$/s.exec(word) ?? /^(-[a-z])=?(.+)$/s.exec(word) ?? [];
  return [...(valued.includes(flag) ? [flag, value] : [word]), ...detachValues(command, rest)];
}

/** Words after `--` fill the positional fields that are left, whatever they look like. */
function valuesOf(command: Command, argv: Parsed): Record<string, unknown> {
  const { _: bare, "--": literal = [], ...flags } = argv;
  const known = ["as-person", ...optionsOf(command).map(({ flag }) => flag)];
  const strays = Object.keys(flags).filter((flag) => !known.includes(flag));
  const unknown = [
    ...bare.map(String).filter((word) => /^--?[a-z][\w-]*(=|$)/i.test(word)),
    ...strays.map((flag) => `--${flag}`),
  ];
  if (unknown[0])
    throw refusal(
      command,
      `${command.name} has no option ${unknown[0]}`,
      "text that starts with a dash goes after `--`",
    );
  const rest = [...bare, ...literal].map(String);
  const given: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(command.input)) {
    if (!field.positional) given[name] = flags[flagName(name)];
    else given[name] = field.type === "texts" ? rest.splice(0) : rest.shift();
  }
  if (rest.length === 0) return given;
  const problem = `${command.name} does not expect ${rest[0]}`;
  if (command.input.message && given.message === undefined && !command.input.text)
    throw usageError(problem, `give a message as -m "<text>"; see \`gitcollab ${command.name} --help\``);
  throw refusal(command, problem, "put text of several words in quotes");
}

/** `advice` is for commands that take text by position. */
function refusal({ name, input }: Command, problem: string, advice?: string): Error {
  const hasAdvice = advice && Object.values(input).some(({ positional }) => positional);
  return usageError(problem, `${hasAdvice ? `${advice}; ` : ""}see \`gitcollab ${name} --help\``);
}
