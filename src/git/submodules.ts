import { mkdirSync, writeFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { CollabError } from "../system/errors.ts";
import { listIndex } from "./file-lists.ts";
import { resolveRevision } from "./refs.ts";
import { git, type Place, tryGit } from "./run.ts";
import { readSettings } from "./settings.ts";

export interface Submodule {
  name: string;
  path: string;
  commit: string;
  url: string;
  /** False for a URL that only `.gitmodules` gives, which git then treats with its usual suspicion. */
  isUsersUrl: boolean;
}

/** The submodules in the index that `.gitmodules` describes. A relative URL counts from origin, else from `home`. */
export async function listSubmodules(place: Place, home: string): Promise<Submodule[]> {
  const [index, described, configured] = await Promise.all([
    listIndex(place),
    readSettings(place, "^submodule\\.", join(place.cwd, ".gitmodules")),
    readSettings(place, "^(submodule\\.|remote\\.origin\\.url$)"),
  ]);
  return index.flatMap(({ path, id: commit, isSubmodule }) => {
    const key = isSubmodule && [...described].find(([name, value]) => name.endsWith(".path") && value === path)?.[0];
    if (!key) return [];
    const name = key.slice("submodule.".length, -".path".length);
    if (name.split(/[\\/]/).some((part) => ["", ".", ".."].includes(part))) {
      throw new CollabError(`the submodule at ${path} has the unsafe name "${name}"`, { hint: "fix .gitmodules" });
    }
    const setting = (field: string) => `submodule.${name}.${field}`;
    if ((configured.get(setting("update")) ?? described.get(setting("update"))) === "none") return [];
    const usersUrl = configured.get(setting("url"));
    const url =
      usersUrl ?? absoluteUrl(described.get(setting("url")) ?? "", configured.get("remote.origin.url") ?? home);
    return [{ name, path, commit, url, isUsersUrl: Boolean(usersUrl) }];
  });
}

/** As `git submodule update --init` lays it out, which would also copy the commit's URL into the shared config. */
export async function initSubmodule(place: Required<Place>, { url, commit }: Submodule): Promise<void> {
  for (const folder of [place.cwd, place.gitDir]) mkdirSync(folder, { recursive: true });
  await git(place, ["init", "--quiet", "--template=", `--object-format=${commit.length === 64 ? "sha256" : "sha1"}`]);
  await git(place, ["config", "core.worktree", relative(place.gitDir, place.cwd)]);
  await git(place, ["config", "--", "remote.origin.url", url]);
  await git(place, ["config", "remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*"]);
  writeFileSync(join(place.cwd, ".git"), `gitdir: ${relative(place.cwd, place.gitDir)}\n`, { flag: "wx" });
}

/** Tries the git dirs in `nearby` before the network: only they have a commit that was never pushed. */
export async function fetchSubmodule(place: Place, submodule: Submodule, nearby: string[]): Promise<void> {
  const { commit, path, isUsersUrl } = submodule;
  const isHere = () => resolveRevision(place, `${commit}^{commit}`);
  if (await isHere()) return;
  const fetch = ["fetch", "--quiet", "--no-recurse-submodules", "--no-auto-gc", "--update-shallow", "--"];
  for (const gitDir of nearby) {
    if ((await tryGit(place, ["-c", "protocol.file.allow=always", ...fetch, gitDir, commit])).code === 0) return;
  }
  const env = { GIT_TERMINAL_PROMPT: "0", GIT_PROTOCOL_FROM_USER: isUsersUrl ? "1" : "0" };
  await tryGit(place, [...fetch, "origin"], { env });
  if (await isHere()) return;
  const { code, stderr } = await tryGit(place, [...fetch, "origin", commit], { env });
  if (code === 0) return;
  throw new CollabError(`commit ${commit.slice(0, 7)} of the submodule ${path} was not found: ${stderr.trim()}`, {
    hint: "push that commit, or run `git submodule update --init` in your own checkout",
  });
}

/** Moves HEAD, unless that would overwrite a file; then it changes nothing. */
export async function tryCheckout(place: Place, commit: string): Promise<boolean> {
  const args = ["checkout", "--quiet", "--detach", "--no-overwrite-ignore", "--no-recurse-submodules", commit, "--"];
  return (await tryGit(place, args)).code === 0;
}

function absoluteUrl(url: string, base: string): string {
  if (!/^\.\.?\//.test(url)) return url;
  const [, host = "", path = ""] = /^(\w+:\/\/[^/]*|[^/]+:)?(.*)$/s.exec(base) ?? [];
  return host + posix.join(path, url);
}
