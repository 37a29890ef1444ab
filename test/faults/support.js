import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { kill } from "../support/world.js";

/** Kills the world's gitcollab processes and, `withGit`, all others too. True if there were any. */
export function killAll(world, { withGit }) {
  const victims = world.processes().filter((pid) => withGit || /^[^\0]*node\0[^\0]*gitcollab/.test(commandLineOf(pid)));
  return victims.filter((pid) => kill(pid)).length > 0;
}

export function commandLineOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return "";
  }
}

/** Spares the test the seconds after which a dead process's lock is taken over. */
export function ageLocks(shell, folder = ".git") {
  const gitDir = join(shell.path, folder);
  for (const name of readdirSync(gitDir, { recursive: true }))
    if (name.endsWith(".lock")) utimesSync(join(gitDir, name), 1, 1);
}

export const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;
export const withMounts = { world: { extraTools: ["unshare", "mount"] } };
