import type { Command, Group } from "../commands/definition.ts";
import { commands } from "../commands/registry.ts";
import { bold, indent, lines, paragraphs } from "../views/style.ts";

export const groups: Group[] = ["set up", "review", "decide", "unattended", "share", "read", "connect"];

export function overview(): string {
  const width = Math.max(...commands.map((command) => command.name.length));
  const sections = groups.map((group) => {
    const rows = commands.filter((command) => command.group === group);
    const listing = rows.map((command) => `${command.name.padEnd(width)}  ${command.summary}`);
    return rows.length > 0 && lines(bold(group), indent(lines(...listing)));
  });
  return paragraphs(
    "gitcollab: coding agents build and review each other's work through git",
    "usage: gitcollab <command> [--json]",
    ...sections,
    "Start with `gitcollab demo` or `gitcollab init`. `gitcollab <command> --help` gives a command's options.",
  );
}

/** The command's name and its positional fields, such as `rule <finding>`. */
export function usageOf(command: Command): string {
  const positionals = Object.entries(command.input)
    .filter(([, field]) => field.positional)
    .map(([name, field]) => {
      const label = field.type === "texts" ? `${name}..` : name;
      return field.required ? `<${label}>` : `[${label}]`;
    });
  return [command.name, ...positionals].join(" ");
}
