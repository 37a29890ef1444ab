import { gitLine, type Place, streamGit } from "./run.ts";

/** gitcollab's own commits do not depend on the user's identity, signer or encoding. */
export const recordAuthor = { name: "gitcollab", email: "gitcollab@localhost" };

export interface RecordCommit {
  commit: string;
  parent: string | undefined;
  message: string;
}

/** A commit with up to two parents. Its tree is `files`, or else that of `previous`, or else empty. */
export async function commitRecord(
  place: Place,
  message: string,
  previous?: string,
  also?: string,
  files?: string,
): Promise<string> {
  const tree = files ?? (previous ? `${previous}^{tree}` : await gitLine(place, ["mktree"], { input: "" }));
  const parents = [previous, also].flatMap((parent) => (parent ? ["-p", parent] : []));
  const { name, email } = recordAuthor;
  const env = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
  const args = ["-c", "i18n.commitEncoding=UTF-8", "commit-tree", "--no-gpg-sign", ...parents, tree];
  return gitLine(place, args, { input: message, env: { ...env, GIT_AUTHOR_DATE: undefined } });
}

export interface ChainQuery {
  /** Leaves out this commit and all before it. */
  after?: string;
  limit?: number;
  oldestFirst?: boolean;
  /** Only messages that contain one of these, in any letter case. */
  containing?: string[];
}

/** Commits of a linear chain, newest first. */
export async function readChain(place: Place, tip: string, query?: ChainQuery): Promise<RecordCommit[]> {
  const pages: RecordCommit[][] = [];
  for await (const page of streamChain(place, tip, query)) pages.push(page);
  return pages.flat();
}

/** The same, a few at a time. A caller that stops early pays only for what it has read. */
export async function* streamChain(place: Place, tip: string, query: ChainQuery = {}): AsyncGenerator<RecordCommit[]> {
  const args = ["rev-list", "--no-commit-header", "--encoding=UTF-8", "--format=%H %P%n%B%x00", "--ignore-missing"];
  if (query.limit) args.push(`--max-count=${query.limit}`);
  if (query.oldestFirst) args.push("--reverse");
  if (query.containing) args.push("--fixed-strings", "-i", ...query.containing.map((text) => `--grep=${text}`));
  args.push(tip, ...(query.after ? [`^${query.after}`] : []), "--");
  let rest = "";
  // Git would otherwise write to the pipe once for each commit, which doubles the time of a long read.
  for await (const text of streamGit(place, args, { env: { GIT_FLUSH: "0" } })) {
    const entries = (rest + text).split("\0\n");
    rest = entries.pop() ?? "";
    yield entries.map(parseRecord);
  }
}

function parseRecord(entry: string): RecordCommit {
  const end = entry.indexOf("\n");
  const [commit = "", parent] = entry.slice(0, end).split(" ");
  return { commit, parent: parent || undefined, message: entry.slice(end + 1).trimEnd() };
}
