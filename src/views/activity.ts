import type { Activity } from "../model/activity.ts";
import { SYSTEM } from "../model/config.ts";
import { clip, oneLine } from "../model/text.ts";
import { ageText } from "./format.ts";
import { bold, dim, green, indent, lines, red } from "./style.ts";

/** Someone at work on a job. */
export interface Speaker {
  agent: string;
  job: string;
  at: string;
  round?: number;
}

const TAIL_LINES = 6;
const deeds: Record<string, string> = { plan: "drafts the plan", debate: "challenges the plan", chat: "answers" };

export function attemptText({ agent, job, round }: Speaker): string {
  if (round === undefined) return bold(`${agent} ${deeds[job] ?? `takes a ${job} turn`}`);
  return bold(
    `round ${job === "build" ? round + 1 : round}: ${job === "checks" ? "the checks run" : `${agent} ${job}s`}`,
  );
}

export function silenceText(running: Speaker[], now: Date): string {
  return dim(`  still at work: ${running.map(({ agent, at }) => `${nameOf(agent)} (${ageText(at, now)})`).join(", ")}`);
}

export function activityText(agent: string, activity: Activity): string {
  return indent(`${dim(nameOf(agent))} ${describe(activity)}`);
}

function nameOf(agent: string): string {
  return agent === SYSTEM ? "checks" : agent;
}

function describe(activity: Activity): string {
  const brief = (text: string) => clip(oneLine(text), 240);
  switch (activity.kind) {
    case "read":
    case "edit":
      return `${activity.kind}s ${brief(activity.path)}`;
    case "run":
      return `$ ${brief(activity.command)}`;
    case "ran": {
      const { exitCode, output = "" } = activity;
      const mark = exitCode === undefined ? "done:" : exitCode === 0 ? green("✓") : red(`✗ exit ${exitCode}:`);
      const tail = output
        .trim()
        .split("\n")
        .slice(exitCode ? -TAIL_LINES : -2)
        .map((line) => dim(clip(line, 200)));
      return lines(
        `${mark} ${clip(oneLine(activity.command), 100)}`,
        output.trim() !== "" && indent(tail.join("\n"), 4),
      );
    }
    case "tool":
      return `uses ${brief(`${activity.name} ${activity.detail ?? ""}`)}`;
    case "say":
      return `says: ${brief(activity.text)}`;
    case "note":
      return brief(activity.text);
  }
}
