import { moveRef, readRef } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { gitLine, type Place, streamGit } from "./run.ts";

/** gitcollab's own commits do not depend on the user's identity, signer or encoding. */
const recordAuthor = { name: "gitcollab", email: "gitcollab@localhost" };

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

/** Adds a commit for each message to a chain, all or none. Gives the new tip, or nothing when the ref has left `tip`. */
export async function extendChain(
  repo: Repo,
  ref: string,
  tip: string | undefined,
  messages: string[],
): Promise<string | undefined> {
  // fast-import refuses a ref that has moved on or aside, but not one that was set back.
  if (messages.length === 0 || (await readRef(repo, ref)) !== tip) return undefined;
  const now = new Date();
  const commits = messages.map((message, at) => importedCommit(ref, message, now, at === 0 ? tip : undefined));
  const input = `${commits.join("\n")}\nget-mark :1\ndone\n`;
  return moveRef(repo, ref, tip, { args: FAST_IMPORT, input, targetOf: (stdout) => stdout.trim() });
}

/** Leaves loose objects whatever the user's limit is, since a pack for each write would soon slow git down. */
export const FAST_IMPORT = ["-c", "fastimport.unpackLimit=100", "fast-import", "--quiet", "--done"];

/** The start of a commit, as fast-import reads it. The last one is known as `:1`. */
export function importedCommit(ref: string, message: string, at: Date, parent: string | undefined): string {
  return `commit ${ref}\nmark :1\n${committerLine(at)}${importedText(message)}${parent ? `from ${parent}\n` : ""}`;
}

export function committerLine(at: Date): string {
  return `committer ${recordAuthor.name} <${recordAuthor.email}> ${Math.floor(at.getTime() / 1000)} +0000\n`;
}

export function importedText(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}

export interface ChainQuery {
  /** Leaves out this commit and all before it. */
  after?: string;
  limit?: number;
  /** For a caller that reads it all and is slower than git. It needs room in the temporary folder. */
  spooled?: boolean;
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
  const args = ["rev-list", "--parents", "--encoding=UTF-8", "--format=%B%x00", "--ignore-missing"];
  if (query.limit) args.push(`--max-count=${query.limit}`);
  if (query.containing) args.push("--fixed-strings", "-i", ...query.containing.map((text) => `--grep=${text}`));
  args.push(tip, ...(query.after ? [`^${query.after}`] : []), "--");
  const read = query.spooled ? (await import("./spool.ts")).spoolGit : streamGit;
  let rest = "";
  // Git would otherwise write to the pipe once for each commit, which doubles the time of a long read.
  for await (const text of read(place, args, { env: { GIT_FLUSH: "0" } })) {
    const entries = (rest + text).split("\0\n");
    rest = entries.pop() ?? "";
    yield entries.map(parseRecord);
  }
}

function parseRecord(entry: string): RecordCommit {
  const end = entry.indexOf("\n");
  const [, commit = "", parent] = entry.slice(0, end).split(" ");
  return { commit, parent: parent || undefined, message: entry.slice(end + 1).trimEnd() };
}
