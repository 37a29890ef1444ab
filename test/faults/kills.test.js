import { existsSync, realpathSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectSoundRecords } from "../support/records.js";
import { createTeam, edit } from "../support/team.js";
import { ageLocks, killAll } from "./support.js";

const kills = Number(process.env.SOAK_KILLS ?? 20);
const seed = Number(process.env.SOAK_SEED ?? 1);
const stride = Number(process.env.SOAK_STRIDE ?? 5);
const config = { maxRounds: 1000, limits: { turns: 100_000 } };

test("killed after any git that it starts, a handoff or its worker loses and doubles nothing", {
  timeout: 600_000,
}, async () => {
  const team = await createTeam({ config: { ...config, checks: { test: "true" }, sandbox: false } });
  const { ada, person, world, events, quiet } = team;
  const [steps, killed] = [join(world.root, "steps"), join(world.root, "killed")];
  world.at("lethal").write({
    git: `#!/bin/sh
printf . >> "${steps}"; step=$(wc -c < "${steps}")
"${realpathSync(join(world.bin, "git"))}" "$@"; code=$?
[ $step -ge $KILL_AT ] && mkdir "${killed}" 2>/dev/null && kill -9 $PPID
exit $code`,
  });
  let step = 0;
  let made = 0;
  do {
    for (const path of [steps, killed]) rmSync(path, { force: true, recursive: true });
    step = 1 + ((seed - 1) % stride) + stride * made++;
    ada.write({ [`${step}.js`]: `${step}\n` });
    // Git puts itself first on a hook's PATH, so here the command starts the worker.
    const doomed = ada.with({ PATH: `${world.root}/lethal:${world.bin}`, KILL_AT: step, GITCOLLAB_HOOK: "off" });
    await doomed.gitcollab("handoff", "-m", `Step ${step}`);
    await quiet();
    ageLocks(person);
    if (await ada.git("status", "--short")) await ada.ok("handoff", "-m", `Step ${step}`);
    expect(await ada.json("wait"), `step ${step}`).toMatchObject({ title: `Step ${step}`, state: "approved" });
    await quiet();
    await person.git("merge", "-q", "collab/ada");
    await person.ok("review");
  } while (existsSync(killed));
  expect(step).toBeGreaterThan(20);
  expect(await events("verdict")).toHaveLength(made);
  await expectSoundRecords(team);
});

// Objects in the first round, and then finds all fixed.
const reviewer = `if [ $GITCOLLAB_ROUND = 1 ]; then echo '{"status":"CHANGES_REQUESTED","summary":"Not yet."}'
else echo '{"status":"APPROVED","earlier":[{"id":"'$GITCOLLAB_OPEN_FINDINGS'","state":"fixed"}]}'; fi`;

test.runIf(process.platform === "linux")(
  `after ${kills} kills at random moments, every acknowledged event is there`,
  { timeout: 90_000 + kills * 15_000 },
  async () => {
    const team = await createTeam({ agents: { ada: {}, bob: { command: ["sh", "-c", reviewer] } }, config });
    const { ada, person, world, events, changes, quiet } = team;
    const dice = fc.sample(fc.noBias(fc.integer({ min: 0, max: 999 })), { seed, numRuns: 100 * kills });
    const written = [];
    const handOff = () => {
      written.push(`${written.length}.js`);
      ada.write({ [written.at(-1)]: "work\n" });
      return ["handoff", ada, ["handoff", "-m", "Work", ...(dice.pop() % 2 ? ["--wait"] : [])]];
    };
    /** The event that a success promises, who types, and what. */
    const nextMove = (change) => {
      const unanswered = change?.findings.find(({ label }) => label === "open");
      const options = {
        "in-review": [
          ["verdict", ada, ["wait"]],
          ["withdrawn", ada, ["withdraw"]],
          ["verdict", person, ["verdict", "approve"]],
        ],
        paused: [["verdict", person, ["review"]]],
        approved: [["landed", person, ["accept", "--yes"]]],
        "changes-requested": unanswered && [["reply", ada, ["reply", unanswered.id, "-m", "No."]]],
      }[change?.state];
      return options ? options[dice.pop() % options.length] : handOff();
    };

    let known = [];
    for (let done = 0, usualMs = 200; done < kills; ) {
      const [promised, shell, args] = nextMove((await changes())[0]);
      const startedAt = performance.now();
      const running = shell.gitcollab(...args);
      // Measured, so that the kills spread over a command's whole life on a machine of any speed.
      await sleep((usualMs * dice.pop()) / 500);
      if (killAll(world, { withGit: dice.pop() % 2 === 0 })) done++;
      const { code, stdout, stderr } = await running;
      usualMs = code === null ? 1.1 * usualMs : Math.min(usualMs, 0.8 * (performance.now() - startedAt));
      // Two deaths pause a review, and the reviewer may be quicker than the person.
      const isExpected = code === 1 && (/paused after failed/.test(stdout) || /awaits no verdict/.test(stderr));
      expect([null, 0, 3], `${args}: ${stderr}`).toContain(isExpected ? 0 : code);
      await quiet();
      ageLocks(person);
      const now = await events();
      expect(now.slice(0, known.length)).toEqual(known);
      if (code === 0) expect(now.slice(known.length).map(({ type }) => type)).toContain(promised);
      known = now;
    }

    await person.gitcollab("review");
    const [, , last] = handOff();
    await ada.gitcollab(...last);
    if ((await ada.gitcollab("wait")).code === 3) await ada.handoff({ "last.js": "" });
    await person.ok("accept", "--yes", (await changes()).at(-1).id);
    expect((await person.git("ls-files")).split("\n")).toEqual(expect.arrayContaining(written));
    expect(await person.git("status", "--short")).toBe("");
    await expectSoundRecords(team);
  },
);

test("a pooled checkout whose git was killed before it had a HEAD is forgotten, though it is not used again", async () => {
  const team = await createTeam();
  const { ada, person, world, quiet } = team;
  world.at("lethal").write({
    git: `#!/bin/sh
"${realpathSync(join(world.bin, "git"))}" "$@" || exit
case "$*" in *"worktree add"*) rm "${person.path}/.git/worktrees/review-1/HEAD"; kill -9 $PPID ;; esac`,
  });
  ada.write(edit(1));
  await ada.with({ PATH: `${world.root}/lethal:${world.bin}`, GITCOLLAB_HOOK: "off" }).ok("handoff", "-m", "Work");
  await quiet();
  const registration = join(person.path, ".git/worktrees/review-1");
  expect([existsSync(registration), existsSync(join(registration, "HEAD"))]).toEqual([true, false]);
  ageLocks(person);
  // The dead worker's lease has not run out yet.
  const later = new Date(Date.now() + 600_000);
  utimesSync(join(person.path, ".git/collab/locks/review-1.lock"), later, later);
  expect(await ada.json("wait")).toMatchObject({ state: "approved" });
  expect(team.bob.calls()[0].cwd).toMatch(/review-2$/);
  await expectSoundRecords(team);
  expect(existsSync(registration)).toBe(false);
});
