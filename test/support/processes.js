import { readdirSync, readFileSync } from "node:fs";

/** The ids of the processes that were started in this world, found by their environment. Linux only. */
export function processesOf(world) {
  return readdirSync("/proc").flatMap((name) => {
    try {
      return /^\d+$/.test(name) && readFileSync(`/proc/${name}/environ`, "latin1").includes(world.root)
        ? Number(name)
        : [];
    } catch {
      return [];
    }
  });
}
