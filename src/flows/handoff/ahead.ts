import { type Ahead, readAhead } from "../../git/history.ts";
import { readBranch } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { CollabError } from "../../system/errors.ts";

const known = new Map<string, Ahead>();
const MAX_KNOWN = 200;

/** What lies between two commits never changes, so a process asks git once. */
export async function aheadOf(repo: Repo, tip: string, targetTip: string): Promise<Ahead> {
  const key = `${tip} ${targetTip}`;
  const ahead =
    known.get(key) ??
    (await import("../../git/loose-commits.ts")).readLooseAhead(repo, tip, targetTip) ??
    (await readAhead(repo, tip, targetTip));
  if (known.size >= MAX_KNOWN) known.clear();
  known.set(key, ahead);
  return ahead;
}

export function unrelatedError(what: string, target: string): CollabError {
  return new CollabError(`${what} has no history in common with ${target}`, {
    hint: `rebase it on ${target}; in a shallow clone, run \`git fetch --unshallow\``,
  });
}

export async function requireTarget(repo: Repo, target: string): Promise<string> {
  const tip = /(^|\/)\.|\.\.|[~^:@\s\\]/.test(target) ? undefined : await readBranch(repo, target);
  if (tip) return tip;
  throw new CollabError(`there is no branch ${target} to review against`, {
    hint: "make a first commit on it, or have the person name another with `gitcollab config set base <branch>`",
  });
}
