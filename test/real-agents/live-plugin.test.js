import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot } from "../support/world.js";
import { isWakeUp, review, value } from "./support/live-script.js";
import { liveWorld } from "./support/live-world.js";

async function installPlugin(world) {
  const market = join(world.root, "market");
  for (const folder of [".claude-plugin", "plugin"])
    cpSync(join(projectRoot, folder), join(market, folder), { recursive: true });
  for (const args of [
    ["validate", market],
    ["validate", join(market, "plugin")],
    ["marketplace", "add", market],
    ["install", "gitcollab@gitcollab"],
  ]) {
    expect(await world.person.run("claude", ["plugin", ...args])).toMatchObject({ code: 0 });
  }
}

test("the plugin's commands set up, configure and hand off, and its hooks wake a Claude that was started by hand", async () => {
  const world = await liveWorld({ isSetUp: false, sandbox: false });
  const { person, model } = world;
  await installPlugin(world);
  const handoff = { name: "mcp__plugin_gitcollab_gitcollab__handoff", input: { message: "Set the value" } };
  model.script((turn) => {
    if (turn.cli === "codex") return review(turn, true);
    if (isWakeUp(turn)) return { answer: "Woken." };
    return { tools: turn.prompt.includes("Hand off the work") ? [handoff] : [], answer: `Turn ${model.turns.length}.` };
  });
  const session = await world.terminal(["claude"]);
  await session.ready("claude");
  const command = async (text) => {
    const number = model.turns.length + 1;
    await session.type(`/gitcollab:${text}`);
    await session.shows(`Turn ${number}.`);
    return model.turns[number - 1].prompt;
  };

  await command("setup --local");
  await command("configure set maxRounds 3");
  expect(await person.ok("config")).toMatch(/maxRounds\W+3/);
  expect(await command("status ")).toContain("No change is open");
  expect(await command("start Set the value")).toMatch(/builder.*The task: Set the value/s);
  await person.git("switch", "-qc", "work");
  person.write(value(1));
  await command("handoff it is small");
  await session.shows(/Woken\./);
  expect(await world.events("handoff")).toMatchObject([{ by: "claude", reviewers: ["codex"] }]);
  expect(model.turns.filter(isWakeUp).map(({ prompt }) => prompt)).toEqual([expect.stringContaining("must be two")]);
  expect(world.requestWith("has news for you")).toContain("Get your work reviewed by another coding agent");
});

test("with the plugin installed, `claude -p` still exits, and `open` briefs once and offers each tool once", async () => {
  const world = await liveWorld();
  await installPlugin(world);
  world.model.script({ answer: "Answered." });
  expect(await world.worktree("claude").run("claude", ["-p", "Hello"])).toMatchObject({
    code: 0,
    stdout: "Answered.\n",
  });

  const session = await world.open("claude");
  await session.type("Hello again");
  await session.shows(/Answered\./);
  const request = world.requestWith("Hello again");
  expect(request.match(/Verdicts and messages wake you/g)).toHaveLength(1);
  expect(new Set(request.match(/mcp__\w+__withdraw/g))).toEqual(new Set(["mcp__gitcollab__withdraw"]));
});
