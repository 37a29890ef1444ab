import { commitRecord } from "../git/records.ts";
import { readRef, swapRef } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";

const KEEP_REF = "refs/collab/keep";

/** Keeps a commit alive through amend and gc. One chain, since thousands of refs would slow the user's git. */
export async function keepCommit(repo: Repo, commit: string): Promise<void> {
  for (;;) {
    const tip = await readRef(repo, KEEP_REF);
    if (await swapRef(repo, KEEP_REF, tip, await commitRecord(repo, `Keep ${commit}\n`, tip, commit))) return;
  }
}

/** Saves a commit under a ref of its own, and gives that ref. */
export async function saveRescueRef(repo: Repo, name: string, commit: string): Promise<string> {
  for (let ref = `refs/collab/rescue/${name}`; ; ref += "+") {
    if (await swapRef(repo, ref, undefined, commit)) return ref;
  }
}
