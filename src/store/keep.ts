import { rmSync } from "node:fs";
import { commitRecord } from "../git/records.ts";
import { readRef, resolveRevision, swapRef } from "../git/refs.ts";
import { localPath, type Repo } from "../git/repo.ts";
import { writeAtomically } from "../system/files.ts";
import { listFolder } from "../system/folders.ts";

const KEEP_REF = "refs/collab/keep";

/** Keeps a commit alive through amend and gc. One chain, since thousands of refs would slow the user's git. */
export async function keepCommit(repo: Repo, commit: string): Promise<void> {
  for (;;) {
    const tip = await readRef(repo, KEEP_REF);
    if (await swapRef(repo, KEEP_REF, tip, await commitRecord(repo, `Keep ${commit}\n`, tip, commit))) return;
  }
}

/** Notes that a commit is to be kept. Its branch holds it until `keepPromised` runs, in this process or a later one. */
export function promiseToKeep(repo: Repo, commit: string): void {
  writeAtomically(localPath(repo, "to-keep", commit), "");
}

export async function keepPromised(repo: Repo): Promise<void> {
  for (const commit of listFolder(localPath(repo, "to-keep")).filter((name) => /^[0-9a-f]+$/.test(name))) {
    await keepCommit(repo, commit).catch(async (error) => {
      if (await resolveRevision(repo, `${commit}^{commit}`)) throw error;
    });
    rmSync(localPath(repo, "to-keep", commit), { force: true });
  }
}

/** Saves a commit under a ref of its own, and gives that ref. */
export async function saveRescueRef(repo: Repo, name: string, commit: string): Promise<string> {
  for (let ref = `refs/collab/rescue/${name}`; ; ref += "+") {
    if (await swapRef(repo, ref, undefined, commit)) return ref;
  }
}
