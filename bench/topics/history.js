import { rmSync } from "node:fs";
import { join } from "node:path";
import { launcher } from "../../test/support/world.js";
import { inScene } from "../scene.js";
import { counted, sample } from "../timing.js";

const everyday = { status: ["status"], "log -n 20": ["log", "-n", "20"], brief: ["brief"], say: ["say", "Hello"] };

export default async function* ({ rounds, slowRounds, events: sizes }) {
  for (const events of sizes) {
    yield* inScene({ events }, async function* (scene) {
      const size = counted(events, "events");
      yield* everydayTimes(scene, rounds, size);
      if (events !== sizes.at(-1)) return;
      yield* peakMemory(scene, size);
      yield* wholeReads(scene, slowRounds, size);
    });
  }
}

async function* everydayTimes({ person, ada }, rounds, size) {
  const { id } = await person.json("task", "add", "Tidy up");
  const { names, ms, row } = await sample(ada, rounds, async (time) => {
    for (const [name, args] of Object.entries(everyday)) await time(name, () => ada.ok(...args));
    await time("task claim", () => ada.ok("task", "claim", id));
    await ada.ok("task", "release", id);
  });
  for (const name of names) yield row(`${size}: ${name}`, ms(name), 3);
}

async function* peakMemory({ person, ada }, size) {
  const { id } = await person.json("task", "add", "Tidy up more");
  const probe = `process.on("exit", () => fs.writeSync(2, fs.readFileSync("/proc/self/status"))); require(process.argv[1])`;
  for (const [name, args] of Object.entries({ ...everyday, "task claim": ["task", "claim", id] })) {
    const { code, stderr } = await ada.run("node", ["-e", probe, launcher, ...args]);
    if (code !== 0) throw new Error(stderr);
    const value = (Number(/VmHWM:\s*(\d+) kB/.exec(stderr)[1]) * 1024) / 1e6;
    yield { what: `${size}: peak memory of ${name}`, value, unit: " MB", limit: 100 };
  }
}

async function* wholeReads({ person, landedFile }, rounds, size) {
  const finding = async (text, ...args) => {
    if (!(await person.ok(...args)).includes(text)) throw new Error(`${args.join(" ")} did not find ${text}`);
  };
  const { names, ms, row } = await sample(person, rounds, async (time) => {
    await time("why", () => finding("APPROVED", "why", `${landedFile}:1`));
    await time("log --grep, for the oldest change", () => finding("upload (0)", "log", "--grep", "upload (0)"));
    await time("log --grep -n 20, for a common word", () => finding("lock", "log", "--grep", "lock is", "-n", "20"));
    rmSync(join(person.path, ".git/collab/state.json"));
    await time("rebuilding the snapshot", () => person.ok("status"));
  });
  for (const name of names) yield row(`${size}: ${name}`, ms(name), 50);
}
