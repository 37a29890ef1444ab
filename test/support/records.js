import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

/** Holds after anything at all: git is sound, no verdict is doubled, each has its note, and the snapshot is the fold. */
export async function expectSoundRecords({ person, events, quiet }) {
  await quiet();
  await person.git("fsck", "--strict", "--no-dangling");
  const verdicts = await events("verdict");
  expect(new Set(verdicts.map(({ change, round, by }) => `${change} ${round} ${by}`)).size).toBe(verdicts.length);
  const handoffs = await events("handoff");
  expect(new Set(handoffs.map(({ commit }) => commit)).size).toBe(handoffs.length);
  const notes = await person.run("git", ["grep", "-h", "^Event: ", "refs/notes/collab"]);
  expect((notes.stdout.match(/e-\w+/g) ?? []).sort()).toEqual(verdicts.map(({ id }) => id).sort());

  const snapshot = () => JSON.parse(person.read(".git/collab/state.json"));
  await person.ok("status");
  const kept = snapshot();
  rmSync(join(person.path, ".git/collab/state.json"));
  await person.ok("status");
  expect(snapshot()).toEqual(kept);
  expect(kept.state.skipped).toEqual({ lost: 0, unreadable: 0 });
}
