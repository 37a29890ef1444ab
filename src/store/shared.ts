// What this clone knows of a remote.
import { localPath, type Repo } from "../git/repo.ts";
import { readJsonCache, writeAtomically } from "../system/files.ts";

/** The remote that the person agreed to publish to. */
export interface Consent {
  name: string;
  url: string;
}

export const BRANCH_FOLDER = "refs/heads/collab/";

export function remoteRefs(remote: string) {
  const folder = `refs/collab/remotes/${remote}`;
  return {
    /** As fetched, and not yet checked. */
    journal: `${folder}/journal`,
    notes: `${folder}/notes`,
    /** The last tip that both sides had. */
    shared: `${folder}/shared`,
    branches: `refs/remotes/${remote}/collab/`,
  };
}

export function readConsent(repo: Repo): Consent | undefined {
  return readJsonCache<Consent>(localPath(repo, "sync.json"));
}

export function saveConsent(repo: Repo, { name, url }: Consent): void {
  writeAtomically(localPath(repo, "sync.json"), JSON.stringify({ name, url }));
}
