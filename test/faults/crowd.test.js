import fs from "node:fs";
import { join } from "node:path";
import git from "isomorphic-git";
import { expect, test } from "vitest";
import { expectSoundRecords } from "../support/records.js";
import { createTeam } from "../support/team.js";

const builders = Number(process.env.SOAK_AGENTS ?? 4);
const handoffs = Number(process.env.SOAK_HANDOFFS ?? 12);
const range = (length) => Array.from({ length }, (_, at) => at);

test("32 processes that write events and notes at once lose none", { timeout: 600_000 }, async () => {
  const team = await createTeam({ agents: { ada: {} } });
  const { ada, person } = team;
  const ids = [];
  for (const at of range(32)) {
    await ada.git("switch", "-qc", `topic-${at}`, "main");
    ada.write({ [`${at}.js`]: "work\n" });
    ids.push((await ada.with({ GITCOLLAB_HOOK: "off" }).json("handoff", "-m", `Work ${at}`)).id);
  }
  await Promise.all(ids.map((id) => person.ok("verdict", "approve", id, "-m", `Fine by me, ${id}.`)));
  await expectSoundRecords(team);

  // A second implementation of git reads the same records.
  const repo = { fs, dir: person.path };
  const journal = await git.log({ ...repo, ref: "refs/collab/journal" });
  expect(journal.every(({ commit }) => commit.parent.length <= 1)).toBe(true);
  const events = journal.map(({ commit }) => JSON.parse(commit.message.trim().split("\n").at(-1)));
  const verdicts = events.filter(({ type }) => type === "verdict");
  expect(verdicts.map(({ change }) => change).sort()).toEqual(ids.sort());
  const oid = await git.resolveRef({ ...repo, ref: "refs/notes/collab" });
  for (const { commit, change } of verdicts) {
    const { blob } = await git.readBlob({ ...repo, oid, filepath: `${commit.slice(0, 2)}/${commit.slice(2)}` });
    expect(Buffer.from(blob).toString()).toContain(`Fine by me, ${change}.`);
  }
});

test(`${builders} agents make ${handoffs} handoffs at once: one verdict each, by a bounded number of reviewers`, {
  timeout: 90_000 + handoffs * 15_000,
}, async () => {
  const command = [
    "sh",
    "-c",
    `echo + >> "$TMPDIR/reviews"; sleep 0.05; echo - >> "$TMPDIR/reviews"; echo '{"status":"APPROVED"}'`,
  ];
  const names = range(builders).map((at) => `agent-${at}`);
  const team = await createTeam({
    agents: Object.fromEntries(names.map((name) => [name, { command }])),
    config: { limits: { turns: handoffs } },
  });
  const { person, world, events } = team;
  const left = range(handoffs);
  let landing = Promise.resolve();
  const work = async (agent) => {
    for (let at = left.pop(); at !== undefined; at = left.pop()) {
      const commit = await agent.commitHandoff({ [`${at}.js`]: "work\n" }, `Work ${at}`);
      expect(await agent.json("wait")).toMatchObject({ state: "approved", commit });
      landing = landing.then(() => person.git("merge", "-q", "--no-edit", commit));
      await landing;
    }
  };
  await Promise.all(names.map((name) => work(team[name])));
  await expectSoundRecords(team);
  expect([(await events("verdict")).length, await events("failure")]).toEqual([handoffs, []]);
  const marks = world.at("tmp").read("reviews").trim().split("\n");
  let running = 0;
  const peak = Math.max(...marks.map((mark) => (mark === "+" ? ++running : --running)));
  expect([marks.length, peak <= 2]).toEqual([2 * handoffs, true]);
  const pool = fs.readdirSync(join(`${person.path}.collab`, "pool")).filter((name) => name.startsWith("review-"));
  expect(pool.length).toBeLessThanOrEqual(3);
});
