import type { Env } from "../system/env.ts";
import { type GitResult, gitLine, type Place, tryGit } from "./run.ts";

/** The folder in which git looks for hooks here. */
export function activeHooksFolder(place: Place): Promise<string> {
  return gitLine(place, ["rev-parse", "--path-format=absolute", "--git-path", "hooks"], { hooks: true });
}

/** Has git find and start a hook as it does in a commit, with no commit. The hook's output arrives on stderr. */
export function fireHook(place: Place, name: string, env: Env): Promise<GitResult> {
  return tryGit(place, ["hook", "run", name], { hooks: true, env });
}

export async function gitVersion(place: Place): Promise<string> {
  return /\d+(\.\d+)+/.exec(await gitLine(place, ["version"]))?.[0] ?? "0";
}
