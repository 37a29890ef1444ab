import { readBranch } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { type Place, tryGit } from "./run.ts";

const usualNames = ["main", "master", "trunk"];

/** The branch that work most likely lands on: the remote's default, a usual name, or the one checked out. */
export async function detectBaseBranch(repo: Repo): Promise<string> {
  const [remoteDefault, current] = await Promise.all([
    symbolicRef(repo, "refs/remotes/origin/HEAD", "refs/remotes/origin/"),
    symbolicRef({ ...repo, cwd: repo.home }, "HEAD", "refs/heads/"),
  ]);
  for (const name of [remoteDefault, usualNames.find((usual) => usual === current), ...usualNames]) {
    if (name && (await readBranch(repo, name))) return name;
  }
  return current ?? "main";
}

export async function hasBranches(repo: Repo): Promise<boolean> {
  return (await tryGit(repo, ["for-each-ref", "--count=1", "refs/heads/"])).stdout !== "";
}

export async function isBranchName(repo: Repo, name: string): Promise<boolean> {
  return !name.startsWith("-") && (await tryGit(repo, ["check-ref-format", `refs/heads/${name}`])).code === 0;
}

async function symbolicRef(place: Place, ref: string, prefix: string): Promise<string | undefined> {
  const target = (await tryGit(place, ["symbolic-ref", "--quiet", ref])).stdout.trim();
  return target.startsWith(prefix) ? target.slice(prefix.length) : undefined;
}
