import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectSoundRecords } from "../support/records.js";
import { createTeam } from "../support/team.js";
import { ageLocks, killAll } from "./support.js";

// The commands of a review are in kills.test.js.
const tries = Math.ceil(Number(process.env.SOAK_KILLS ?? 20) / 20);
const seed = Number(process.env.SOAK_SEED ?? 1);

const agent = `case $GITCOLLAB_TURN in
  build) echo $$ >built-$$.js; echo Done ;;
  plan) echo 'Edit one file.' ;;
  debate) echo '{"agrees":true,"objections":[]}' ;;
  *) if [ -e object ]; then echo '{"status":"CHANGES_REQUESTED","summary":"No."}'; else echo '{"status":"APPROVED"}'; fi ;;
esac`;

const task = async ({ person }) => (await person.json("task", "add", "Tidy up")).id;
const claimed = async (team) => (await team.ada.json("task", "claim", await task(team))).id;

async function objected({ ada }, name) {
  // A ruling can start a review, whose worker may have been killed.
  await ada.gitcollab("wait");
  ada.write({ object: name });
  return ada.json("handoff", "-m", name, "--wait");
}

/** For each command: the event that its success promises, who types it, and its arguments once all is ready. */
const writers = {
  say: ["said", "ada", () => ["Hello"]],
  decide: ["decided", "ada", () => ["Keep it small"]],
  "task add": ["filed", "ada", () => ["Tidy up"]],
  "task claim": ["claimed", "ada", async (team) => [await task(team)]],
  "task note": ["noted", "ada", async (team) => [await claimed(team), "Begun"]],
  "task block": ["blocked", "ada", async (team) => [await claimed(team), "No access"]],
  "task release": ["released", "ada", async (team) => [await claimed(team)]],
  "task done": ["finished", "ada", async (team) => [await claimed(team)]],
  "agent propose": ["proposed", "ada", (_, name) => [name, "--", "true"]],
  rule: ["ruling", "person", async (...given) => [(await objected(...given)).findings.at(-1).id, "--for", "driver"]],
  reopen: ["reopened", "person", async (...given) => ["Still wrong", (await objected(...given)).id]],
  reject: ["rejected", "person", async (...given) => [(await objected(...given)).id, "--yes"]],
  run: ["verdict", "person", (_, name) => [name]],
  plan: ["challenged", "person", (_, name) => [name]],
  sync: [undefined, "person", async ({ ada }) => ada.ok("say", "Hello").then(() => ["--yes"])],
  "config set": [undefined, "person", () => ["maxRounds", "9"]],
  "agent add": [undefined, "person", (_, name) => [name, "--role", "final-reviewer", "--", "sh", "-c", agent]],
  init: [undefined, "person", () => ["--yes", "--local"]],
};

test.runIf(process.platform === "linux").each(Object.keys(writers))(
  "after `%s` is killed at random moments, nothing is lost and work goes on",
  { timeout: 90_000 + tries * 30_000 },
  async (command) => {
    const each = { command: ["sh", "-c", agent] };
    const config = { maxRounds: 1000, limits: { turns: 100_000 } };
    const team = await createTeam({ agents: { ada: each, bob: each }, config });
    const { world, person, events, quiet } = team;
    await world.at(".").git("init", "-q", "--bare", "remote.git");
    await person.git("remote", "add", "origin", world.at("remote.git").path);
    const [promised, who, prepare] = writers[command];
    const shares = fc.sample(fc.noBias(fc.integer({ min: 300, max: 999 })), {
      seed: seed + command.length,
      numRuns: tries,
    });
    let [usualMs, made] = [0, 0];

    /** With no `share` of its usual time, it runs to its end. */
    async function play(share) {
      const args = [...command.split(" "), ...(await prepare(team, `try${made++}`))];
      await quiet();
      const before = await events();
      const startedAt = performance.now();
      const running = team[who].gitcollab(...args);
      if (share) await sleep((usualMs * share) / 1000).then(() => killAll(world, { withGit: true }));
      const { code, stderr } = await running;
      usualMs ||= performance.now() - startedAt;
      expect(share ? [null, 0, 4] : [0, 4], `${args}: ${stderr}`).toContain(code);
      await quiet();
      ageLocks(person);
      ageLocks(world.at("remote.git"), ".");
      // A config that was written and not yet approved is approved by nothing but the person.
      if (share && /^(config set|agent add)$/.test(command)) await person.ok("config", "trust");
      const now = await events();
      expect(now.slice(0, before.length)).toEqual(before);
      if (promised && code !== null) expect(now.slice(before.length).map(({ type }) => type)).toContain(promised);
    }

    for (const share of [undefined, ...shares, undefined]) await play(share);
    team.bob.write({ "last.js": "" });
    expect(await team.bob.json("handoff", "-m", "Last", "--wait")).toMatchObject({ state: "approved" });
    await expectSoundRecords(team);
  },
);
