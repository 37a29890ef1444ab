import type { CliName, Config } from "../../model/config.ts";
import type { CheckResult } from "../../model/events/parts.ts";
import { shippedPath } from "../../system/installation.ts";
import { bold, dim, green, indent, lines, paragraphs, red, table, yellow } from "../style.ts";
import { shellWord } from "./config.ts";

export interface InitReport {
  config: Config;
  configFile: { file: string; state: "written" | "approved" | "unchanged" };
  /** Nothing when no tracked file is to change. */
  contract?: { file: string; changed: boolean };
  hooksChanged: boolean;
  worktrees: { agent: string; path: string; branch?: string; isNew: boolean; problem?: string }[];
  hasCommit: boolean;
  /** The set-up and the checks, tried on the base. */
  trial?: { problem?: string; checks: CheckResult[] };
  /** Ignored `.env` files of the person's that no worktree or review gets. */
  leftOut: string[];
  /** Agent CLIs on PATH that no agent uses. */
  unusedClis: CliName[];
  sandbox?: { tool?: string; text: string };
}

export function initText(report: InitReport): string {
  const { config, configFile, contract, hooksChanged, worktrees, trial, sandbox } = report;
  const step = (changed: boolean, done: string, what: string) => [changed ? green(done) : dim("unchanged"), what];
  const steps = [
    step(configFile.state !== "unchanged", configFile.state === "written" ? "wrote" : "approved", configFile.file),
    ...(contract ? [step(contract.changed, "wrote", `the agents' contract in ${contract.file}`)] : []),
    step(hooksChanged, "installed", "the hooks"),
    ...worktrees.map(({ agent, path, branch, isNew }) =>
      step(isNew, "set up", `${agent}'s worktree ${path}${branch ? `, on ${branch}` : ""}`),
    ),
    ...(trial?.checks ?? []).map(({ name, exitCode }) => [
      exitCode === 0 ? green("passed") : red("failed"),
      `the check ${name}, on ${config.base}`,
    ]),
  ];
  return paragraphs(
    table(steps),
    ...problems(report).map((problem) => `${yellow("warning:")} ${problem}`),
    leftOutText(report),
    sandbox && (sandbox.tool ? dim(sandbox.text) : `${yellow("warning:")} ${sandbox.text}`),
    lines(bold("Next"), indent(nextSteps(report))),
  );
}

function problems({ config, worktrees, trial }: InitReport): string[] {
  const failed = trial?.checks.filter(({ exitCode }) => exitCode !== 0) ?? [];
  const setUp = new Set([...worktrees.map(({ problem }) => problem), trial?.problem].filter(Boolean));
  return [
    ...[...setUp].map((problem) => lines(problem, "Once that is mended, `gitcollab init` tries again.")),
    ...failed.map(({ name, command, exitCode, output }) =>
      lines(
        `the check ${name} (\`${command}\`) exits with ${exitCode} on ${config.base}, before any change`,
        output !== "" && indent(output.trimEnd().split("\n").slice(-15).join("\n")),
        `Mend it, or use \`gitcollab config set ${shellWord(`checks.${name}`)} "<command>"\`.`,
        `If it passes in your own checkout, see ${shippedPath("docs", "checks.md")}`,
      ),
    ),
  ];
}

function leftOutText({ leftOut }: InitReport): string | false {
  return (
    leftOut.length > 0 &&
    lines(
      `${yellow("note:")} git ignores ${leftOut.join(", ")}, so checks and agents get no copy.`,
      "To give them one, name it on a line of .worktreeinclude, and run `gitcollab init` again.",
    )
  );
}

function nextSteps({ config, worktrees, hasCommit, unusedClis }: InitReport): string {
  if (!hasCommit) return "Make the first commit, then run `gitcollab init` again for the agents' worktrees.";
  const starts = config.agents.flatMap(({ name, role, program }) => {
    const path = worktrees.find(({ agent }) => agent === name)?.path;
    if (role !== "builder" || !path) return [];
    return [
      program.kind === "cli"
        ? [`gitcollab open ${name}`, `give ${name} a task, in a terminal of its own`]
        : [`cd ${shellWord(path)}`, `work as ${name}`],
    ];
  });
  const adds = unusedClis.length > 0 ? unusedClis.map((cli) => `${cli} --cli ${cli}`) : ["<name> --cli <cli>"];
  const isShort = config.agents.length < 2;
  return table([
    ...(isShort ? adds : []).map((words, index) => [
      `gitcollab agent add ${words}`,
      index === 0 ? "with fewer than two agents, you are the reviewer" : "",
    ]),
    ...starts,
    ...(starts.length > 0 && !isShort ? [['gitcollab run "<task>"', "or have it built and reviewed unattended"]] : []),
    ["gitcollab status", "see whose turn it is"],
    ["gitcollab doctor", "prove that the hooks fire and the agents start"],
  ]);
}
