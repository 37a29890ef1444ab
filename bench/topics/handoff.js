import { once } from "node:events";
import { watch } from "node:fs";
import { inScene, TRAILER } from "../scene.js";
import { counted, sample } from "../timing.js";

const NO_HOOKS = ["-c", "core.hooksPath=/dev/null"];

export default async function* ({ rounds, slowRounds, files }) {
  // A handoff is a dozen processes, so its time scatters more than a command's.
  yield* inScene({}, (scene) => small(scene, rounds * 5));
  yield* inScene({ files }, (scene) => large(scene, slowRounds * 13, counted(files, "files")));
}

async function* small(scene, rounds) {
  const { ada, edit } = scene;
  const { ms, row } = await sample(ada, rounds, async (time) => {
    await edit();
    await time("bare", () => ada.git(...NO_HOOKS, "commit", "-qm", "Edit"));
    await edit();
    await time("hooked", () => ada.git("commit", "-qm", "Edit"));
    await handOff(scene, () => time("reviewer", () => untilReviewer(scene)));
    await handOff(scene, () => time("verdict", () => commit(ada).then(() => ada.ok("wait"))));
  });
  yield row("an ordinary commit is slowed by", ms("hooked") - ms("bare"), 0.4);
  yield row("start of `git commit` to the reviewer's process", ms("reviewer"), 3);
  yield row("start of `git commit` to the return of a `wait` that follows it", ms("verdict"), 5.5);
}

async function* large(scene, rounds, size) {
  const { world, person, ada, edit } = scene;
  const plain = world.at("plain");
  await person.git(...NO_HOOKS, "worktree", "add", "--quiet", "--detach", plain.path);
  const { ms, row } = await sample(ada, rounds, async (time) => {
    await edit();
    await time("bare", () => ada.git(...NO_HOOKS, "commit", "-qm", "Edit"));
    await handOff(scene, () => time("reviewer", () => untilReviewer(scene)));
    await time("checkout", () => plain.git(...NO_HOOKS, "checkout", "--quiet", "--detach", "main"));
  });
  const beyond = ms("reviewer") - ms("checkout");
  // No hook can run before git has looked at every file of the author's, and then Node must start.
  const floor = row("", ms("bare")).value + 1;
  yield { ...row(`${size}: to the reviewer's process, beyond git's own checkout`, beyond, 3), floor };
  yield row("  of which git's own commit, without hooks", ms("bare"));
  yield row("  of which gitcollab", beyond - ms("bare"), 3);
  yield row("  git's own checkout of the difference", ms("checkout"));
}

/** Lands the change afterwards, so that each run is a first round with nothing else at work. */
async function handOff({ person, edit, idle }, timedCommit) {
  await edit();
  await timedCommit();
  await idle();
  await person.ok("accept", "--yes");
  await idle();
}

function commit(shell) {
  return shell.git("commit", "-qm", "Edit", ...TRAILER);
}

async function untilReviewer({ ada, agents }) {
  const watcher = watch(agents.path);
  try {
    const started = once(watcher, "change", { signal: AbortSignal.timeout(120_000) }).then(() => performance.now());
    const startedAt = performance.now();
    const [reviewerAt] = await Promise.all([started, commit(ada)]);
    return reviewerAt - startedAt;
  } finally {
    watcher.close();
  }
}
