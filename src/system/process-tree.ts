import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";

/** The name of a variable that descendants inherit, which finds them after they have left parent and session. */
export function newTreeMark(): string {
  return `GITCOLLAB_TREE_${process.pid}_${Math.random().toString(36).slice(2).toUpperCase()}`;
}

/** Ends the tree under `pid` on `end()`, or when this process dies, however it dies. */
export function guardTree(pid: number, mark: string): { end(): Promise<void> } {
  const forksBefore = countForks();
  const watchdog = process.platform === "win32" ? undefined : startWatchdog(pid, mark);
  let ended: Promise<void> | undefined;
  return {
    end() {
      ended ??= endTree(pid, mark, lowestDescendant(pid, forksBefore)).then(() => void watchdog?.kill());
      return ended;
    },
  };
}

/** Pids rise until they wrap round. Where they cannot have, no pid below the root's needs looking at. */
function lowestDescendant(root: number, forksBefore: number): number {
  const lastPid = Number(readProcFile("loadavg").split(" ")[4]);
  const forks = countForks() - forksBefore;
  const pidMax = Number(readProcFile("sys/kernel/pid_max"));
  return forksBefore > 0 && forks < pidMax / 4 && lastPid >= root && lastPid + pidMax / 4 < pidMax ? root : 0;
}

function countForks(): number {
  return Number(/^processes (\d+)/m.exec(readProcFile("stat"))?.[1]);
}

function readProcFile(name: string): string {
  try {
    return readFileSync(`/proc/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** A shell that sleeps on a pipe from this process. The kernel closes that pipe even after a SIGKILL. */
function startWatchdog(pid: number, mark: string) {
  const script = `(${endTree})(${pid}, ${JSON.stringify(mark)})`;
  return spawn("/bin/sh", ["-c", 'read -r _; exec "$0" -e "$1"', process.execPath, script], {
    cwd: "/",
    env: { GITCOLLAB_WATCHDOG: "1" },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  }).on("error", () => {});
}

/** The watchdog runs this function's text, so it may use nothing from outside its own body. */
async function endTree(root: number, mark: string, lowest = 0): Promise<void> {
  const fs = process.getBuiltinModule("node:fs");
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(root), "/t", "/f"], { windowsHide: true });
    return;
  }
  // A scan can miss a descendant that is between two programs, when it has no environment, or whose parent has just
  // forked and gone. Either is younger than the root.
  let isBlurred = false;
  const readProc = (pid: string, file: string) => {
    try {
      return fs.readFileSync(`/proc/${pid}/${file}`, "latin1");
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EACCES" ? "hidden" : "";
    }
  };
  const procRow = (pid: string) => {
    const [stat, environment] = [readProc(pid, "stat").replace(/^.*\) /s, ""), readProc(pid, "environ")];
    const isZombieOrKernels = /^(Z|\S 2) /.test(stat);
    isBlurred ||= Number(pid) > root && !environment && !isZombieOrKernels;
    return `${pid} ${stat} ${environment}`;
  };
  // Each row starts with pid, state, parent and group, and ends with the environment.
  const table = () =>
    process.platform === "linux"
      ? fs
          .readdirSync("/proc")
          .filter((name) => Number(name) >= lowest)
          .map(procRow)
      : String(
          spawnSync("/bin/ps", ["-axEww", "-o", "pid=,state=,ppid=,pgid=,command="], { maxBuffer: 2 ** 28 }).stdout,
        ).split("\n");

  let members = new Set<number>();
  const findMembers = () => {
    const living = table().flatMap((row) => {
      const [, pid, parent, group] = (/^\s*(\d+) +[^Z\s]\S* +(\d+) +(\d+) /.exec(row) ?? []).map(Number);
      return pid ? [{ pid, parent, known: group === root || members.has(pid) || row.includes(`${mark}=`) }] : [];
    });
    const found = new Set(living.filter(({ known }) => known).map(({ pid }) => pid));
    for (const member of found) for (const { pid, parent } of living) if (parent === member) found.add(pid);
    return found;
  };

  const killAt = process.uptime() + 2;
  // Counted in rounds, since a starved process could sleep through a deadline and never send SIGKILL.
  for (let round = 0, kills = 0; kills < 20; round++) {
    const isLate = process.uptime() > killAt;
    if (isLate) kills++;
    const warned = members;
    isBlurred = false;
    members = findMembers();
    if (members.size === 0 && (!isBlurred || round >= 5)) return;
    for (const pid of members) {
      try {
        process.kill(pid, isLate ? "SIGKILL" : warned.has(pid) ? 0 : "SIGTERM");
      } catch {
        // It ended by itself in the meantime.
      }
    }
    await new Promise((resolve) => setTimeout(resolve, Math.min(5 * 2 ** round, 100)));
  }
}
