import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { under } from "../system/files.ts";
import type { Ahead, Commit } from "./history.ts";
import type { Repo } from "./repo.ts";

// Most handoffs are a few new commits on the tip of their base, each still in a file of its own. Reading those files
// is quicker than starting git, and the reviewer waits for this answer.

const MAX_LOOSE = 20;
const plainCommit = /^commit \d+\0tree (\w+)\n((?:parent \w+\n)*)author [^\n]*\ncommitter [^\n]*> (\d+) [+-]\d+\n/;

/** What `readAhead` gives, where a straight line of loose commits leads from `tip` to `target`. */
export function readLooseAhead(repo: Repo, tip: string, target: string): Ahead | undefined {
  const commits: Commit[] = [];
  for (let id: string | undefined = tip; id && commits.length < MAX_LOOSE; ) {
    const commit = readLooseCommit(repo, id);
    if (!commit) break;
    if (id === target) return commits.length > 0 ? { commits, fork: commit } : undefined;
    commits.push(commit);
    id = commit.parents.length === 1 ? commit.parents[0] : undefined;
  }
  return undefined;
}

function readLooseCommit({ commonDir }: Repo, commit: string): Commit | undefined {
  try {
    const text = inflateSync(readFileSync(under(commonDir, "objects", commit.slice(0, 2), commit.slice(2)))).toString();
    const [found, tree = "", parents = "", time] = plainCommit.exec(text) ?? [];
    const end = text.indexOf("\n\n");
    const message = text.slice(end + 2);
    if (!found || end === -1 || text.lastIndexOf("\nencoding ", end) !== -1 || message.includes("\0")) return undefined;
    const ids = parents.match(/\w{40,}/g) ?? [];
    // Git ends each message that it lists with a line break of its own.
    return { commit, tree, parents: ids, committedAt: Number(time), message: `${message}\n` };
  } catch {
    // It is packed or damaged, and git knows what to do with either.
    return undefined;
  }
}
