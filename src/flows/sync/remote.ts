import { listRemotes, type Remote, readRemote } from "../../git/remote.ts";
import { JOURNAL_REF } from "../../store/journal.ts";
import { readConsent } from "../../store/shared.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import type { Context } from "../context.ts";

/** The remote that was named, or else the one of the last sync, `origin`, or the only one. */
export async function chooseRemote({ repo }: Context, named: string | undefined): Promise<Remote> {
  const names = await listRemotes(repo);
  const wanted = named ? [named] : [readConsent(repo)?.name, "origin", names.length === 1 && names[0]];
  const name = wanted.find((each) => each && names.includes(each));
  if (!name) {
    if (names.length === 0) throw usageError("this clone has no remote", "add one with `git remote add origin <url>`");
    const problem = named ? `there is no remote named ${named}` : "this clone has several remotes";
    throw usageError(problem, `name one of them: ${names.join(", ")}`);
  }
  const remote = await readRemote(repo, name);
  const mirroring = remote.fetches.find(overwritesJournal);
  if (!mirroring) return remote;
  throw new CollabError(`the refspec ${mirroring} lets git overwrite the journal, unpublished events included`, {
    hint: `take it out of remote.${name}.fetch; \`gitcollab sync\` fetches the journal by itself`,
  });
}

export function hasConsent({ repo }: Context, remote: Remote): boolean {
  const consent = readConsent(repo);
  return consent?.name === remote.name && consent.url === remote.url;
}

function overwritesJournal(refspec: string): boolean {
  const [start = "", end] = refspec.split(":")[1]?.split("*") ?? [];
  return end === undefined ? start === JOURNAL_REF : JOURNAL_REF.startsWith(start) && JOURNAL_REF.endsWith(end);
}
