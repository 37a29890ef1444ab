import type { Command, Field } from "../commands/definition.ts";
import { flagName } from "../commands/input.ts";
import { commands } from "../commands/registry.ts";
import { type CollabError, usageError } from "../system/errors.ts";

export interface Option {
  flag: string;
  field: Field;
}

const everywhere: Record<string, Field> = {
  json: { type: "flag", help: "Print one JSON document" },
  help: { type: "flag", short: "h", help: "Show this help" },
};

/** What people type who know git, a forge or another tool. */
const otherWords = new Map([
  ["approve", "accept"],
  ["merge", "accept"],
  ["land", "accept"],
  ["cancel", "stop"],
  ["abort", "stop"],
  ["continue", "resume"],
  ["diff", "show"],
  ["chat", "say"],
  ["setup", "init"],
  ["push", "sync"],
  ["pull", "sync --pull"],
  ["version", "--version"],
]);

/** The command with the longest name that the words start with. */
export function findCommand(words: string[]): Command | undefined {
  const named = (length: number) => commands.find(({ name }) => name === words.slice(0, length).join(" "));
  return named(2) ?? named(1);
}

/** The commands of two words that start with this one, such as `agent add`. */
export function familyOf(word: string): Command[] {
  return commands.filter(({ name }) => name.startsWith(`${word} `));
}

export function ownOptionsOf({ input }: Pick<Command, "input">): Option[] {
  return Object.entries(input).flatMap(([name, field]) => (field.positional ? [] : { flag: flagName(name), field }));
}

export function optionsOf({ input }: Command): Option[] {
  return ownOptionsOf({ input: { ...input, ...everywhere } });
}

export function spellingsOf({ flag, field }: Option): string[] {
  return [...(field.short ? [`-${field.short}`] : []), `--${flag}`];
}

export function unknownCommand([first = "", second]: string[]): CollabError {
  const family = familyOf(first).map(({ name }) => name);
  if (family.length > 0) {
    const isNamed = second && !second.startsWith("-");
    const problem = isNamed ? `there is no command ${first} ${second}` : `${first} needs a second word`;
    return usageError(problem, `name one of: ${family.join(", ")}`);
  }
  if (first.startsWith("-")) return usageError(`name a command before ${first}`, "see `gitcollab --help`");
  const typed = first.toLowerCase();
  const names = commands.map(({ name }) => name);
  const meant =
    otherWords.get(typed) ??
    names.find((name) => name.endsWith(` ${typed}`)) ??
    names.map((name) => name.replace(/ .*/, "")).find((name) => isSlipFor(typed, name));
  return usageError(
    `there is no command ${first}`,
    meant ? `did you mean \`gitcollab ${meant}\`?` : "see `gitcollab --help`",
  );
}

/** One letter added, dropped, changed or moved. */
function isSlipFor(typed: string, name: string): boolean {
  const shortened = (word: string) => [word, ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))];
  return typed.length < 30 && shortened(typed).some((word) => shortened(name).includes(word));
}
