import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launcher } from "../../test/support/world.js";
import { ENDLESS, inScene, lingering } from "../scene.js";

/** Percent of one core. The kernel counts in hundredths of a second, so much less cannot be told from nothing. */
const UNMEASURABLE = 0.5;
const START_UP_MS = 3000;

export default function ({ idleSeconds }) {
  return inScene({}, async function* ({ world, ada, agents, script, edit }) {
    await edit();
    await ada.ok("handoff", "-m", "Edit", "--wait");
    yield {
      what: "processes left two seconds after a verdict",
      value: (await lingering(world, 2000)).length,
      limit: 0,
    };

    script("review", `: >"$0/reviewing"; ${ENDLESS}`);
    await edit();
    await ada.ok("handoff", "-m", "Edit again");
    while (!existsSync(join(agents.path, "reviewing"))) await sleep(10);
    const waiting = { "the worker, during a review": world.processes() };
    const children = ["wait", "watch", "mcp"].map((name) => {
      const child = spawn(process.execPath, [launcher, name], { cwd: ada.path, env: ada.env });
      waiting[name] = [child.pid];
      return child;
    });
    await sleep(START_UP_MS);
    const before = Object.values(waiting).map(ticksOf);
    await sleep(idleSeconds * 1000);
    for (const [at, [name, pids]] of Object.entries(waiting).entries()) {
      const value = (ticksOf(pids) - before[at]) / idleSeconds;
      yield { what: `CPU over ${idleSeconds} s of waiting: ${name}`, value, unit: "%", limit: UNMEASURABLE };
    }
    for (const child of children) child.kill();
    await ada.ok("withdraw");
    yield {
      what: "processes left two seconds after `withdraw`",
      value: (await lingering(world, 2000)).length,
      limit: 0,
    };
  });
}

/** User and system time, with that of the children that have ended. */
function ticksOf(pids) {
  const fields = (pid) =>
    readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ")
      .slice(11, 15);
  return pids.flatMap(fields).reduce((sum, ticks) => sum + Number(ticks), 0);
}
