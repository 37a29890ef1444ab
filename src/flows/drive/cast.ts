import { requireInstalled } from "../../agents/installed.ts";
import type { Change } from "../../model/change/change.ts";
import { choosePanel, type Panel } from "../../model/change/panel.ts";
import { type Config, findAgent } from "../../model/config.ts";
import { usageError } from "../../system/errors.ts";
import { type Context, requireAgent, requireBuilder, requireReviewer } from "../context.ts";

/** Who drives and who reviews. `authors` wrote what is there already. Throws unless every agent is installed. */
export function castRoles(
  context: Context,
  change: Change | undefined,
  options: { holder?: string; driver?: string; reviewers?: string[] },
  authors: string[] = change?.writers ?? [],
): { driver: string; panel: Panel } {
  const { config, env } = context;
  const asked = (options.reviewers ?? []).map((name) => requireAgent(context, name).name);
  const driver = options.driver ? requireAgent(context, options.driver).name : usualDriver(context, change, asked);
  requireBuilder(context, driver);
  if (change?.reviewers.includes(driver))
    throw usageError(`${driver} reviews ${change.id}, so it cannot drive it`, "name another driver");
  const writers = [driver, ...authors];
  for (const name of asked) requireReviewer(context, name, writers);
  const panel = choosePanel(config, writers, asked, change);
  for (const name of [driver, ...panel.reviewers, ...panel.finalReviewers]) {
    const agent = findAgent(config, name);
    if (agent) requireInstalled(agent, env);
  }
  return { driver, panel };
}

export function buildersBut({ agents }: Config, reviewers: string[] = []): string[] {
  return agents.filter(({ role, name }) => role === "builder" && !reviewers.includes(name)).map(({ name }) => name);
}

function usualDriver({ config, caller }: Context, change: Change | undefined, asked: string[]): string {
  const free = buildersBut(config, [...asked, ...(change?.reviewers ?? [])]);
  const driver = [change?.drive?.driver, change?.author, caller.name, ...free].find((name) =>
    free.includes(name ?? ""),
  );
  if (driver) return driver;
  throw usageError("there is no builder to drive", "add one with `gitcollab agent add <name> --cli <cli>`");
}
