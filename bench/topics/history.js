import { rmSync } from "node:fs";
import { join } from "node:path";
import { launcher } from "../../test/support/world.js";
import { inScene } from "../scene.js";
import { counted, sample } from "../timing.js";

const reads = { status: ["status"], "log -n 20": ["log", "-n", "20"], brief: ["brief"] };

export default async function* ({ rounds, slowRounds, events: sizes }) {
  for (const events of sizes) {
    yield* inScene({ events }, async function* (scene) {
      const size = counted(events, "events");
      const isLargest = events === sizes.at(-1);
      if (isLargest) yield* wholeReads(scene, slowRounds, size);
      if (isLargest) yield* peakMemory(scene, size);
      yield* everydayTimes(scene, rounds, size);
    });
  }
}

async function* everydayTimes({ person, ada, edit, idle }, rounds, size) {
  await edit();
  await ada.ok("handoff", "-m", "Edit", "--wait");
  await idle();
  const { id } = await person.json("task", "add", "Tidy up");
  // Reads go first: after the writes, the newest stories would be nothing but short messages.
  const read = await sample(ada, rounds, async (time) => {
    for (const [name, args] of Object.entries(reads)) await time(name, () => ada.ok(...args));
  });
  const written = await sample(ada, rounds, async (time) => {
    await time("say", () => ada.ok("say", "Hello"));
    await time("task claim", () => ada.ok("task", "claim", id));
    await ada.ok("task", "release", id);
  });
  for (const { names, ms, row } of [read, written]) yield* names.map((name) => row(`${size}: ${name}`, ms(name), 3));
}

async function* peakMemory({ person, ada }, size) {
  const { id } = await person.json("task", "add", "Tidy up more");
  const probe = `process.on("exit", () => fs.writeSync(2, fs.readFileSync("/proc/self/status"))); require(process.argv[1])`;
  for (const [name, args] of Object.entries({ ...reads, say: ["say", "Hello"], "task claim": ["task", "claim", id] })) {
    const { code, stderr } = await ada.run("node", ["-e", probe, launcher, ...args]);
    if (code !== 0) throw new Error(stderr);
    const value = (Number(/VmHWM:\s*(\d+) kB/.exec(stderr)[1]) * 1024) / 1e6;
    yield { what: `${size}: peak memory of ${name}`, value, unit: " MB", limit: 100 };
  }
  await ada.ok("task", "release", id);
}

async function* wholeReads({ person, landedFile }, rounds, size) {
  const finding = async (text, ...args) => {
    if (!(await person.ok(...args)).includes(text)) throw new Error(`${args.join(" ")} did not find ${text}`);
  };
  const { names, ms, row } = await sample(person, rounds, async (time) => {
    await time("why", () => finding("APPROVED", "why", `${landedFile}:1`));
    await time("log --grep, for the oldest change", () => finding("upload (0)", "log", "--grep", "upload (0)"));
    await time("log --grep -n 20, for a common word", () => finding("lock", "log", "--grep", "lock is", "-n", "20"));
    await person.ok("status");
    rmSync(join(person.path, ".git/collab/state.json"));
    await time("rebuilding the snapshot", () => person.ok("status"));
  });
  for (const name of names) yield row(`${size}: ${name}`, ms(name), 50);
}
