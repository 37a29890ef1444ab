import { git, type Place } from "./run.ts";

/** `git commit --all` as a user types it, so that every hook fires. */
export async function commitAsUser(place: Place, message: string, trailer: string): Promise<void> {
  await git(place, ["commit", "-am", message, "--trailer", trailer], { hooks: true });
}

/** The note on a commit, as stock git prints it. */
export function showNote(place: Place, commit: string): Promise<string> {
  return git(place, ["notes", "--ref=collab", "show", commit]);
}
