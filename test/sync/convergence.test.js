import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openContext } from "../../src/flows/context.ts";
import { chooseRemote } from "../../src/flows/sync/remote.ts";
import { exchange, fetchOnly } from "../../src/flows/sync/sync.ts";
import { transact } from "../../src/flows/transact.ts";
import { emptyState, fold } from "../../src/model/state.ts";
import { readJournal, readJournalTip } from "../../src/store/journal.ts";
import { loadState } from "../../src/store/snapshot.ts";
import { CollabError } from "../../src/system/errors.ts";
import { createRepository, createWorld } from "../support/world.js";
import { drafts } from "./operations.js";
import { appendEntry, eventFrom, JOURNAL } from "./support.js";

const moves = {
  sync: (clone) => clone.sync(),
  race: (_, run) => Promise.all(run.clones.map((clone) => clone.sync())),
  /** The remote takes the push, and the clone never hears of it. */
  async unheardPush({ shell, context, remote }) {
    if ((await fetchOnly(context, remote)).tip) await shell.git("push", "-q", "origin", JOURNAL);
  },
  /** The remote dies while it receives the push. */
  async brokenPush(clone, { origin }) {
    origin.write({ "hooks/pre-receive": "#!/bin/sh\nkill -9 $PPID\n" });
    await clone.sync().catch((error) => expect(error.message).toContain("did not take"));
    rmSync(join(origin.path, "hooks/pre-receive"));
  },
  async newerEvent({ shell }, { written }) {
    const id = `e-newer${written.length}`;
    await appendEntry(shell, eventFrom("k-newer", id, { type: "from-the-future", more: { é: [1] } }));
    written.push(id);
  },
  forget: ({ shell }) => rmSync(join(shell.path, ".git/collab"), { recursive: true, force: true }),
};

const kinds = [...Object.keys(drafts), ...Object.keys(drafts), ...Object.keys(moves), "sync", "sync", "sync", "sync"];
const step = fc.record({ at: fc.nat(2), kind: fc.constantFrom(...kinds), pick: fc.nat(9) });

test("three clones agree after any operations and any order of syncs, and no event is lost or doubled", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(fc.array(step, { minLength: 90, maxLength: 90 }), async (steps) => {
    const world = createWorld();
    await play(world, steps, seen).finally(world.remove);
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: 3, endOnFailure: true });
  expect([...seen]).toEqual(expect.arrayContaining([...Object.keys(moves), ...Object.keys(drafts), "a lost race"]));
}, 300_000);

async function play(world, steps, seen) {
  const first = await createRepository(world);
  const [commit, tree] = (await first.git("rev-parse", "HEAD", "HEAD^{tree}")).split("\n");
  await world.at(".").git("clone", "-q", "--bare", first.path, "origin.git");
  const told = new Set();
  const clones = await Promise.all(["a", "b", "c"].map((name) => openClone(world, name, told)));
  const run = { clones, origin: world.at("origin.git"), written: [] };
  for (const { at, kind, pick } of steps) {
    if (moves[kind]) await moves[kind](clones[at], run);
    else if (!(await write(clones[at], kind, { pick, commit, tree }, run.written))) continue;
    seen.add(kind);
  }
  for (const clone of [...clones, ...clones]) await clone.sync();

  const tip = await run.origin.git("for-each-ref", "--format=%(objectname)", JOURNAL);
  const entries = (await readJournal(clones[0].context.repo, tip)).map(({ entry }) => entry).reverse();
  expect(entries.map(({ id }) => id).sort()).toEqual(run.written.sort());
  const asStored = (state) => JSON.parse(JSON.stringify(state));
  const expected = asStored(fold(emptyState(), entries));
  for (const { context, shell } of clones) {
    expect(await readJournalTip(context.repo)).toBe(tip);
    expect(asStored(await loadState(context.repo))).toEqual(expected);
    expect(await shell.git("for-each-ref", "refs/notes")).toBe(await run.origin.git("for-each-ref", "refs/notes"));
  }
  if (told.size > 0) seen.add("a lost race");
}

async function openClone(world, name, told) {
  await world.at(".").git("clone", "-q", "origin.git", name);
  const shell = world.at(name);
  const session = { cwd: shell.path, env: shell.env, signal: new AbortController().signal, now: () => new Date() };
  const context = await openContext({ ...session, surface: "cli", progress() {}, emit() {} });
  const remote = await chooseRemote(context);
  const sync = async () => {
    for (const { event } of (await exchange(context, remote)).lost) told.add(event.id);
  };
  return { shell, context, remote, sync };
}

/** False where the clone's state allows no such event. */
async function write({ context }, kind, given, written) {
  const event = await transact(context, (tx) => {
    const draft = drafts[kind]({ ...given, state: tx.state, clone: tx.clone, serial: written.length });
    return draft && tx.add(draft);
  }).catch((error) => {
    if (!(error instanceof CollabError) || !error.message.startsWith("this cannot be done now")) throw error;
  });
  return event && written.push(event.id);
}
