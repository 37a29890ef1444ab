import { createRepository, createWorld } from "../test/support/world.js";
import { fillJournal } from "./history.js";

const RUNS = 7;
const EACH_SIDE = 5;

/**
 * The milliseconds of each of several syncs that move 10 new events, with `events` in the journal. Half of them are
 * the remote's and half the clone's, so that each sync fetches, replays and pushes.
 */
export async function measureSync(events) {
  const world = createWorld();
  try {
    const near = await createRepository(world);
    await world.at(".").git("clone", "-q", "--bare", near.path, "origin.git");
    await near.git("remote", "add", "origin", "../origin.git");
    await fillJournal(near, events);
    await near.ok("sync", "--yes");
    await world.at(".").git("clone", "-q", "origin.git", "far");
    const far = world.at("far");
    await far.ok("sync", "--yes");
    for (const shell of [near, far]) await shell.ok("init", "--yes", "--local");
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      for (let n = 0; n < EACH_SIDE; n++)
        await Promise.all([near, far].map((shell) => shell.ok("decide", `Decision ${run}.${n} in ${shell.path}`)));
      await far.ok("sync");
      const start = performance.now();
      const { received, sent } = await near.json("sync");
      times.push(performance.now() - start);
      if (received !== EACH_SIDE || sent !== EACH_SIDE) throw new Error(`received ${received} and sent ${sent}`);
    }
    return times;
  } finally {
    world.remove();
  }
}
