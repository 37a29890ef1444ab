import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { openRepo } from "../../src/git/repo.ts";
import { linkedGitDirs } from "../../src/git/worktree-list.ts";
import { defaultConfig } from "../../src/model/config.ts";
import { runChecks } from "../../src/workspace/checks.ts";
import { withCheckout } from "../../src/workspace/pool.ts";
import { prepareCheckout } from "../../src/workspace/prepare.ts";
import { freshWorld } from "../support/fresh-world.js";
import { createRepository } from "../support/world.js";

/** A repository, its project, and the steps that a review takes in it. */
export async function freshProject({ config = {}, files, flags, name, env, extraTools = ["bwrap"] } = {}) {
  const world = freshWorld({ extraTools, env });
  const person = await createRepository(world, { files, flags, name });
  const sandbox = { ...defaultConfig.sandbox, ...config.sandbox };
  const project = { repo: await openRepo(person.path, world.env), config: { ...defaultConfig, ...config, sandbox } };
  const activities = [];
  const watch = { onActivity: (activity) => activities.push(activity) };
  const lease = async (revision, work, options = {}) =>
    withCheckout(project, await person.git("rev-parse", revision), options, (checkout) =>
      work(Object.assign(world.at(checkout.path), checkout)),
    );
  return {
    world,
    person,
    project,
    activities,
    watch,
    lease,
    prepare: (checkout) => prepareCheckout(project, checkout, watch),
    /** Leases, prepares and checks, and gives the checks' results. */
    check: (revision = "HEAD", options = {}) =>
      lease(revision, async (checkout) => {
        const prepared = await prepareCheckout(project, checkout, watch);
        if (!prepared.ok) throw new Error(prepared.error);
        const tree = await person.git("rev-parse", `${revision}^{tree}`);
        return runChecks(project, checkout, tree, { ...watch, ...options });
      }),
    async addAgent(agent = "claude") {
      const path = `${person.path}.collab/${agent}`;
      await person.git("worktree", "add", "-q", "-b", `collab/${agent}`, path);
      return Object.assign(world.at(path), { gitDir: linkedGitDirs(project.repo).get(path) });
    },
    /** How often a command was started. */
    runsOf: (command) =>
      activities.filter((activity) => activity.kind === "run" && activity.command === command).length,
  };
}

export function has(shell, file) {
  return existsSync(join(shell.path, file));
}

export function makeReadOnly(shell, folder) {
  chmodSync(join(shell.path, folder), 0o555);
}
