import { isAncestor } from "../git/history.ts";
import { commitNotes, findDifferingNotes, readNotes } from "../git/notes.ts";
import { readRef, swapRef } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import { completeFor, markComplete, messageFor, NOTES_REF } from "./notes.ts";

/** Makes the local notes descend from a remote's, with the text of both. */
export async function mergeNotes(repo: Repo, theirs: string, now: Date): Promise<void> {
  for (;;) {
    const ours = await readRef(repo, NOTES_REF);
    if (ours && (await isAncestor(repo, theirs, ours))) return;
    const isBehind = !ours || (await isAncestor(repo, ours, theirs));
    // Stock git may have removed a verdict on the way to `theirs`, and then all must be compared.
    const complete = ours && (!isBehind || (await completeFor(repo, theirs))) && (await completeFor(repo, ours));
    const message = complete ? messageFor(complete) : "Join the notes of two clones\n";
    const next = isBehind ? theirs : await commitUnion(repo, ours, theirs, message, now);
    if (!(await swapRef(repo, NOTES_REF, ours, next))) continue;
    if (complete) markComplete(repo, next, complete);
    return;
  }
}

async function commitUnion(repo: Repo, ours: string, theirs: string, message: string, now: Date): Promise<string> {
  const commits = await findDifferingNotes(repo, ours, theirs);
  const [own, other] = await Promise.all([readNotes(repo, ours, commits), readNotes(repo, theirs, commits)]);
  const notes = new Map<string, string>();
  commits.forEach((commit, index) => {
    const known = partsOf(other[index]);
    const missing = partsOf(own[index]).filter((part) => !known.includes(part));
    if (missing.length > 0) notes.set(commit, `${[...known, ...missing].join("\n\n")}\n`);
  });
  return commitNotes(repo, theirs, message, notes, now, { merged: ours });
}

/** A verdict is one part: after its first line come indented paragraphs, then the one that says what it judged. */
function partsOf(note = ""): string[] {
  return note
    .trimEnd()
    .split(/\n\n(?!\s|Check: |Says it ran: |Base: )/)
    .filter(Boolean);
}
