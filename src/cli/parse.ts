import yargs, { type Argv } from "yargs";
import type { Command, Field } from "../commands/definition.ts";
import type { Call } from "../commands/execute.ts";
import { flagName } from "../commands/input.ts";
import { commands } from "../commands/registry.ts";
import { usageError } from "../system/errors.ts";
import { version } from "../system/installation.ts";
import { overview, usageOf } from "./help.ts";

/** A call to make, or text to print: help, the version or completions. */
export async function parseArguments(args: string[]): Promise<Call | string> {
  if (args.length === 0 || (args.length === 1 && ["help", "--help", "-h"].includes(args[0] ?? ""))) return overview();
  const words = args[0] === "help" ? [...args.slice(1), "--help"] : args;
  let call: Call | undefined;
  const parser = yargs()
    .scriptName("gitcollab")
    .locale("en")
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "greedy-arrays": false,
      "dot-notation": false,
      "nargs-eats-options": true,
      "populate--": true,
    })
    .option("json", { type: "boolean", describe: "Print one JSON document" })
    .option("as-person", { type: "boolean", hidden: true })
    .version(version)
    .alias("h", "help")
    .completion("completion", false)
    .demandCommand(1, "name a command")
    .recommendCommands()
    .strict();
  // Registering all of them is a cost that every run would pay.
  const named = commands.filter((command) => command.name.split(" ")[0] === words[0]);
  register(parser, named.length > 0 ? named : commands, 0, (chosen) => {
    call = chosen;
  });
  const output = await new Promise<string>((resolve, reject) => {
    const help = `see \`gitcollab ${named.length > 0 ? `${words[0]} ` : ""}--help\``;
    parser.parse(words, {}, (error, _argv, text) => (error ? reject(usageError(error.message, help)) : resolve(text)));
  });
  return call ?? output;
}

function register(parser: Argv, group: Command[], depth: number, choose: (call: Call) => void): void {
  const wordOf = (command: Command) => command.name.split(" ")[depth];
  for (const word of new Set(group.map(wordOf))) {
    if (!word) continue;
    const family = group.filter((command) => wordOf(command) === word);
    const own = family.find((command) => command.name.split(" ").length === depth + 1);
    parser.command(
      own
        ? usageOf(own)
            .split(" ")
            .slice(depth)
            .join(" ")
            .replace(/<(.*?)>/g, "[$1]")
        : word,
      own?.summary ?? family.map((command) => command.name).join(", "),
      (inner) => {
        register(inner, family, depth + 1, choose);
        if (!own) inner.demandCommand(1, `name one of: ${family.map((command) => command.name).join(", ")}`);
        for (const [name, field] of Object.entries(own?.input ?? {})) addField(inner, name, field);
      },
      (argv) => own && choose({ command: own, given: valuesOf(own, argv), asPerson: argv["as-person"] === true }),
    );
  }
}

function addField(parser: Argv, name: string, field: Field): void {
  const describe = `${field.help}${field.choices ? ` (${field.choices.join(", ")})` : ""}`;
  if (field.positional) parser.positional(name, { type: "string", describe });
  else if (field.type === "flag")
    parser.option(flagName(name), { type: "boolean", describe, alias: field.short, global: false });
  else parser.option(flagName(name), { type: "string", describe, alias: field.short, nargs: 1, global: false });
}

/** Words after `--` fill the positional fields that are left, so that text may start with a dash. */
function valuesOf(command: Command, argv: Record<string, unknown>): Record<string, unknown> {
  const rest = [...((argv["--"] as string[] | undefined) ?? [])];
  const given: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(command.input)) {
    const value = argv[name];
    if (!field.positional) given[name] = value;
    else given[name] = field.type === "texts" ? [value ?? [], rest.splice(0)].flat() : (value ?? rest.shift());
  }
  if (rest.length > 0) throw usageError(`Unknown argument: ${rest[0]}`, `see \`gitcollab ${command.name} --help\``);
  return given;
}
