import { probeAgent } from "../../agents/probe.ts";
import { hasMovedOn } from "../../config/approved.ts";
import { gitVersion } from "../../git/hook-run.ts";
import { readBranch } from "../../git/refs.ts";
import type { Agent } from "../../model/config.ts";
import type { Diagnosis } from "../../views/set-up/doctor.ts";
import { describeSandbox } from "../../workspace/sandbox/detect.ts";
import type { Context } from "../context.ts";
import { examineCheckouts } from "./doctor-checkouts.ts";

const OLDEST_GIT = "2.39";

/** Tries everything that a handoff depends on. Changes nothing, and calls no model. */
export async function examine(context: Context): Promise<Diagnosis[]> {
  const git = await examineGit(context);
  if (!context.approved) {
    return [
      git,
      { severity: "error", text: "gitcollab is not set up in this repository", fix: "run `gitcollab init`" },
    ];
  }
  const [config, checkouts, agents, sandbox] = await Promise.all([
    examineConfig(context),
    examineCheckouts(context),
    Promise.all(context.config.agents.map((agent) => examineAgent(context, agent))),
    describeSandbox(context),
  ]);
  return [
    git,
    ...config,
    ...checkouts,
    ...agents.flat(),
    { severity: sandbox.tool ? "ok" : "warning", text: sandbox.text },
  ];
}

async function examineGit({ repo }: Context): Promise<Diagnosis> {
  const version = await gitVersion(repo);
  if (version.localeCompare(OLDEST_GIT, "en", { numeric: true }) >= 0)
    return { severity: "ok", text: `git ${version}` };
  return { severity: "error", text: `git ${version} is too old`, fix: `install git ${OLDEST_GIT} or later` };
}

async function examineConfig({ repo, config, approved }: Context): Promise<Diagnosis[]> {
  const file = approved?.source?.path ?? "the config";
  const found: Diagnosis[] = [
    approved && hasMovedOn(repo, approved)
      ? {
          severity: "warning",
          text: `${file} has changed since it was approved`,
          fix: "read it, then run `gitcollab config trust`",
        }
      : { severity: "ok", text: `${file} is approved` },
  ];
  if (!(await readBranch(repo, config.base))) {
    const fix = "commit to it, or name another with `gitcollab config set base <branch>`";
    found.push({ severity: "error", text: `the base branch ${config.base} does not exist`, fix });
  }
  if (config.agents.length < 2) {
    const text = "with fewer than two agents, each handoff waits for your own verdict";
    found.push({ severity: "warning", text, fix: "run `gitcollab agent add <name> --cli <cli>`" });
  }
  return found;
}

async function examineAgent({ env }: Context, agent: Agent): Promise<Diagnosis[]> {
  const { starts, version, problems } = await probeAgent(agent, env);
  const text =
    agent.program.kind === "cli"
      ? `${agent.name} starts${version ? ` (${version})` : ""}`
      : `${agent.name}'s program is there`;
  return starts ? [{ severity: "ok", text }, ...problems] : problems;
}
