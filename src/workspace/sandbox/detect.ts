import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../../git/repo.ts";
import { explain } from "../../system/errors.ts";
import { runConfined, withTempFolder } from "./run.ts";
import { findSandbox } from "./tools.ts";

const SUBJECT = "Checks, setup and commit hooks";

/** How commands are confined here, found by starting one. `tool` is set only when the sandbox works. */
export async function describeSandbox(project: Project): Promise<{ tool?: string; text: string }> {
  if (!project.config.sandbox.enabled) return { text: `${SUBJECT} run unconfined: the config turns the sandbox off.` };
  const tool = findSandbox(project.repo.env)?.tool;
  if (!tool) {
    const fix =
      process.platform === "linux" ? "Install the package bubblewrap to get one." : "WSL 2 with bubblewrap has one.";
    return {
      text: `This machine has no sandbox, so ${SUBJECT.toLowerCase()} run an agent's code with all your rights. ${fix}`,
    };
  }
  try {
    await withTempFolder(project, (folder) => {
      const path = join(folder, "checkout");
      mkdirSync(path);
      writeFileSync(join(path, ".git"), "");
      const trial = { ...project, config: { ...project.config, worktrees: folder } };
      return runConfined(trial, { path, gitDir: project.repo.commonDir }, { argv: ["/bin/sh", "-c", ":"] });
    });
  } catch (error) {
    const known = explain(error);
    if (!known) throw error;
    return { text: `${SUBJECT} cannot run, because ${known.message}. To fix it: ${known.hint}.` };
  }
  const caveat = process.platform === "darwin" ? " This has not been tried on macOS." : "";
  return { tool: tool.name, text: `${SUBJECT} run in a sandbox (${tool.name}).${caveat}` };
}
