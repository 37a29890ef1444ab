import type { Command, Field, Group } from "../commands/definition.ts";
import { commands } from "../commands/registry.ts";
import { bold, indent, lines, paragraphs, table } from "../views/style.ts";
import { familyOf, type Option, optionsOf, spellingsOf } from "./words.ts";

const groups: Group[] = ["set up", "review", "decide", "unattended", "share", "read", "connect"];

const placeholders = { text: "text", texts: "text", count: "n", duration: "duration", names: "names" };

export function overview(): string {
  const width = Math.max(...commands.map((command) => command.name.length));
  return paragraphs(
    "gitcollab: coding agents build and review each other's work through git",
    "usage: gitcollab <command> [--json]",
    ...commandsByGroup().map(([group, rows]) =>
      section(
        group,
        rows.map(({ name, summary }) => [name.padEnd(width), summary]),
      ),
    ),
    lines(
      "Start with `gitcollab demo` or `gitcollab init`. `gitcollab <command> --help` gives a command's options.",
      "`gitcollab completion bash` (or `zsh`) prints a script for your shell, and `gitcollab --version` the version.",
    ),
  );
}

export function commandHelp(command: Command): string {
  return paragraphs(
    `usage: gitcollab ${usageOf(command)}`,
    descriptionOf(command),
    familyHelp(familyOf(command.name)),
    section("arguments", argumentRows(command)),
    section("options", optionsOf(command).map(optionRow)),
  );
}

export function familyHelp(family: Command[]): string {
  return section(
    "commands",
    family.map((command) => [`gitcollab ${usageOf(command)}`, command.summary]),
  );
}

/** Within a group, commands that share their first word stand together. */
export function commandsByGroup(): [Group, Command[]][] {
  const rank = (command: Command) =>
    commands.findIndex(({ name }) => name.split(" ")[0] === command.name.split(" ")[0]);
  const sorted = commands.toSorted((a, b) => rank(a) - rank(b));
  return groups
    .map((group): [Group, Command[]] => [group, sorted.filter((command) => command.group === group)])
    .filter(([, rows]) => rows.length > 0);
}

/** The command with its arguments and the options that it cannot do without, such as `reply <finding> -m <text>`. */
export function usageOf(command: Command): string {
  const required = optionsOf(command).filter(({ field }) => field.required);
  const options = required.map((option) => `${spellingsOf(option)[0]}${placeholderOf(option.field)}`);
  return [command.name, ...argumentRows(command).map(([label]) => label), ...options].join(" ");
}

export function descriptionOf({ summary, who }: Command): string {
  return `${summary}.${who === "person" ? " Only the person may run it." : ""}`;
}

export function argumentRows({ input }: Command): string[][] {
  return Object.entries(input)
    .filter(([, field]) => field.positional)
    .map(([name, field]) => {
      const label = field.type === "texts" ? `${name}...` : name;
      return [field.required ? `<${label}>` : `[${label}]`, helpOf(field)];
    });
}

export function optionRow(option: Option): string[] {
  return [`${spellingsOf(option).join(", ")}${placeholderOf(option.field)}`, helpOf(option.field)];
}

function placeholderOf({ type, choices }: Field): string {
  return type === "flag" ? "" : ` <${choices ? "choice" : placeholders[type]}>`;
}

function helpOf({ help, choices }: Field): string {
  return choices ? `${help} (${choices.join(", ")})` : help;
}

function section(title: string, rows: string[][]): string {
  return rows.length > 0 ? lines(bold(title), indent(table(rows))) : "";
}
