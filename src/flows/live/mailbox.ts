import { join } from "node:path";
import { localPath, type Repo } from "../../git/repo.ts";
import { readJsonCache, writeAtomically } from "../../system/files.ts";
import { listFolder } from "../../system/folders.ts";
import { isBeating, startHeartbeat } from "../../system/heartbeat.ts";
import { withLock } from "../../system/lock.ts";

/** What a live agent has heard. Losing it loses no record: at worst an open result is told once more. */
export interface Mailbox {
  /** By change, the key of the last result that the agent is known to have read. */
  told: Record<string, string>;
  /** Wake-ups on which no turn has ended yet, oldest first. One is due again once the session in `to` is gone. */
  sent: { to?: string; keys: Record<string, string>; messages: string[] }[];
}

export function readMailbox(repo: Repo, agent: string): Mailbox {
  return { told: {}, sent: [], ...readJsonCache<Partial<Mailbox>>(mailPath(repo, agent, "mailbox.json")) };
}

/** `edit` changes the mailbox in place, while no other process can. */
export function editMailbox<T>(repo: Repo, agent: string, edit: (mailbox: Mailbox) => T | Promise<T>): Promise<T> {
  const path = mailPath(repo, agent, "mailbox.json");
  return withLock(path, async () => {
    const mailbox = readMailbox(repo, agent);
    const result = await edit(mailbox);
    writeAtomically(path, JSON.stringify(mailbox));
    return result;
  });
}

/** Says that the agent is in a `wait` for this change, until the returned function is called. */
export function startWaiting(repo: Repo, agent: string, change: string, id: string): () => void {
  return startHeartbeat(mailPath(repo, agent, "waiting", `${change}.${id}`));
}

export function isWaiting(repo: Repo, agent: string, change: string): boolean {
  const folder = mailPath(repo, agent, "waiting");
  return listFolder(folder).some((name) => name.startsWith(`${change}.`) && isBeating(join(folder, name)));
}

function mailPath(repo: Repo, agent: string, ...parts: string[]): string {
  return localPath(repo, "mail", encodeURIComponent(agent), ...parts);
}
