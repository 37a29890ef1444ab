import type { Field } from "../commands/definition.ts";
import { commands } from "../commands/registry.ts";
import { readApproved } from "../config/approved.ts";
import { openRepo } from "../git/repo.ts";
import { withoutGitLocals } from "../system/env.ts";
import { usageError } from "../system/errors.ts";
import { familyOf, findCommand, optionsOf, spellingsOf } from "./words.ts";

// Both ask `gitcollab completion -- <the words up to the cursor>`, and fall back on file names.
const scripts = new Map([
  [
    "bash",
    `_gitcollab() {
  COMPREPLY=($(gitcollab completion -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _gitcollab gitcollab`,
  ],
  [
    "zsh",
    `_gitcollab() {
  local -a found
  found=($(gitcollab completion -- "\${(@)words[2,CURRENT]}" 2>/dev/null))
  compadd -a found || _files
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
compdef _gitcollab gitcollab`,
  ],
]);

/** A shell's script or, after `--`, what the last word can become. */
export async function completion([shell = "", ...words]: string[]): Promise<string> {
  if (shell === "--") {
    const found = await candidatesAfter(words.slice(0, -1), words.at(-1) ?? "");
    return [...new Set(found)].filter((word) => word.startsWith(words.at(-1) ?? "")).join("\n");
  }
  const script = scripts.get(shell);
  if (script) return script;
  throw usageError(
    "name a shell: bash or zsh",
    'put `eval "$(gitcollab completion bash)"` in ~/.bashrc, or the same with zsh in ~/.zshrc',
  );
}

async function candidatesAfter(typed: string[], current: string): Promise<readonly string[]> {
  const before = typed[0] === "help" ? typed.slice(1) : typed;
  const [first] = before;
  if (!first)
    return [...commands.map(({ name }) => name.replace(/ .*/, "")), "help", "completion", "--help", "--version"];
  if (first === "completion") return before.length === 1 ? [...scripts.keys()] : [];
  const subcommands = before.length === 1 ? familyOf(first).map(({ name }) => name.slice(first.length + 1)) : [];
  const command = findCommand(before);
  if (!command || before.includes("--")) return subcommands;
  const options = optionsOf(command);
  const open = options.find(
    (option) => option.field.type !== "flag" && spellingsOf(option).includes(before.at(-1) ?? ""),
  );
  if (open) return valuesOf(open.field);
  if (current.startsWith("-")) return options.map(({ flag }) => `--${flag}`);
  const argument = Object.values(command.input).find(({ positional }) => positional);
  return argument && before.join(" ") === command.name ? valuesOf(argument) : subcommands;
}

async function valuesOf({ choices = [], isAgent }: Field): Promise<readonly string[]> {
  if (!isAgent) return choices;
  const repo = await openRepo(process.cwd(), withoutGitLocals(process.env)).catch(() => undefined);
  return (repo && readApproved(repo)?.config.agents.map(({ name }) => name)) ?? [];
}
