import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { exits, inScene } from "../scene.js";
import { counted, sample } from "../timing.js";

/** Git's default for `gc.auto`: it takes more loose objects than this for too many. */
const GIT_LOOSE_LIMIT = 6700;

export default async function* ({ rounds, events: [, events] }) {
  yield* inScene({}, (scene) => growth(scene, rounds));
  yield* inScene({ events }, (scene) => neverPacked(scene, rounds, counted(events, "loose events")));
}

async function* growth({ person, ada, edit, idle }, changes) {
  await person.git("gc", "--quiet");
  const before = await objectsOf(person);
  for (let change = 0; change < changes; change++) {
    await edit();
    await ada.ok("handoff", "-m", "Edit", "--wait");
    await person.ok("accept", "--yes");
  }
  await idle();
  const loose = await objectsOf(person);
  await person.git("gc", "--quiet");
  const packed = await objectsOf(person);
  yield { what: "a reviewed and landed change adds: loose objects", value: (loose.count - before.count) / changes };
  yield { what: "  on disk, while they are loose", value: (loose.kB - before.kB) / changes, unit: " kB" };
  yield { what: "  on disk, once git has packed them", value: (packed.kB - before.kB) / changes, unit: " kB" };
}

async function* neverPacked({ world, person, edit, idle }, rounds, size) {
  await unpack(world, person);
  const clone = world.at("clone");
  await person.git("clone", "--quiet", "--no-local", ".", clone.path);
  const { ms } = await sample(person, rounds, async (time) => {
    await time("without", () => clone.git("status"));
    await time("with", () => person.git("status"));
  });
  yield {
    what: `${size}: \`git status\`, against a clone without them`,
    value: ms("with") / ms("without"),
    limit: 1.25,
  };

  // The other topics turn git's housekeeping off.
  await person.git("config", "gc.auto", String(GIT_LOOSE_LIMIT));
  await person.git("config", "maintenance.auto", "true");
  yield { what: `${size}: loose objects`, value: (await objectsOf(person)).count };
  await edit(person);
  await person.git("commit", "-qm", "Edit");
  await idle();
  const { count, kB } = await objectsOf(person);
  yield {
    what: "  after the next ordinary commit, under git's default settings",
    value: count,
    limit: GIT_LOOSE_LIMIT,
  };
  yield { what: "  all objects then, the work's own included", value: kB / 1000, unit: " MB" };
}

async function unpack(world, person) {
  const folder = join(person.path, ".git/objects/pack");
  const packs = readdirSync(folder).filter((name) => name.endsWith(".pack"));
  renameSync(folder, join(world.root, "packs"));
  for (const pack of packs) {
    await exits(0, person.run("sh", ["-c", 'git unpack-objects -q <"$0"', join(world.root, "packs", pack)]));
  }
}

async function objectsOf(shell) {
  const report = await shell.git("count-objects", "-v");
  const field = (name) => Number(new RegExp(`^${name}: (\\d+)`, "m").exec(report)[1]);
  return { count: field("count"), kB: (field("size") + field("size-pack")) * 1.024 };
}
