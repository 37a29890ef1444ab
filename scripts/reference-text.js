import { argumentRows, commandsByGroup, descriptionOf, optionRow, usageOf } from "../src/cli/help.ts";
import { ownOptionsOf } from "../src/cli/words.ts";

const introduction = `# Commands

<!-- Generated from src/commands by \`npm run docs\`. -->

\`gitcollab <command> --help\` prints a command's part of this page.

- Results go to stdout, progress and errors to stderr. Colour is used only on a terminal, and not with \`NO_COLOR\`.
- With \`--json\` stdout is one JSON document. For a failure it is \`{ "error": ..., "hint": ... }\`.
- Nothing prompts without a terminal.
- \`--as-person\` acts as you from an agent's worktree or shell: see [who is calling](concepts.md#who-is-calling).
- Any unique prefix of an id will do.
- Words after \`--\` are never read as options.
- A duration is \`90s\`, \`5m\`, \`2h\` or a number of seconds.

| exit | meaning |
|---|---|
| 0 | Done. After a review: approved, or minor issues only |
| 1 | Failed or refused, a review that failed included |
| 2 | Wrong usage or a bad config |
| 3 | Changes were requested. For \`verify\`: commits lack an approval |
| 4 | The person is needed |
| 5 | The wait ended before the verdict came; wait again |

Tab completion of commands, options, their choices and agents' names takes one line in the shell's start-up file:

\`\`\`sh
eval "$(gitcollab completion bash)"   # ~/.bashrc
eval "$(gitcollab completion zsh)"    # ~/.zshrc
\`\`\``;

export function referenceText() {
  const groups = commandsByGroup().flatMap(([group, commands]) => [
    `## ${group[0].toUpperCase()}${group.slice(1)}`,
    ...commands.flatMap(commandParagraphs),
  ]);
  return `${[introduction, ...groups].join("\n\n")}\n`;
}

function commandParagraphs(command) {
  const rows = [...argumentRows(command), ...ownOptionsOf(command).map(optionRow)];
  const cells = rows.map(([label, help]) => `| \`${label}\` | ${asMarkdown(help)} |`);
  return [
    `### ${command.name}`,
    `\`gitcollab ${usageOf(command)}\``,
    asMarkdown(descriptionOf(command)),
    ...(rows.length > 0 ? [["| argument | meaning |", "|---|---|", ...cells].join("\n")] : []),
  ];
}

function asMarkdown(text) {
  return text.replace(/`[^`]*`|[|<*]/g, (part) => (part.length > 1 ? part : `\\${part}`));
}
