import { expect, test } from "vitest";
import { eventually } from "../support/team.js";
import { createRepository } from "../support/world.js";
import { agentWorld } from "./support/agent-world.js";

const approval = { status: "APPROVED", summary: "As planned.", findings: [], earlier: [], commands: [] };
const built = (summary) => ({ subject: "Do the work", summary, replies: [] });
const draft = (approach) => ({
  approach,
  files: ["a.js", "b.js"],
  tradeoffs: [],
  risks: [],
  slices: [
    { title: "Add a", description: "The first half." },
    { title: "Add b", description: "The second half." },
  ],
  message: "",
});

async function project(files) {
  const world = await agentWorld();
  const config = JSON.stringify({ agents: { claude: { cli: "claude" }, codex: { cli: "codex" } } });
  const person = await createRepository(world, { files: { ...files, ".gitcollabrc.json": config } });
  await person.ok("init", "--yes", "--local");
  return {
    model: world.model,
    person,
    claude: world.at("project.collab/claude"),
    codex: world.at("project.collab/codex"),
  };
}

test("a debate with an interjection, a halt and a resume, then two slices with swapped roles, landed", async () => {
  const { model, person, claude, codex } = await project({ "app.js": "// the marker line\n" });
  const worktrees = () =>
    Promise.all([person, claude, codex].map((shell) => shell.git("status", "--porcelain=v2", "--branch")));
  const before = await worktrees();
  let drafts = 0;
  model.script(async ({ prompt }) => {
    const look = { run: ["cat app.js", "touch scribble.txt"] };
    if (prompt.includes("the architect.")) {
      if (++drafts === 2) await person.ok("stop");
      return { ...look, answer: draft(drafts === 1 ? "First try" : "Second try") };
    }
    if (prompt.includes("Challenge claude's plan")) {
      if (drafts === 1) await person.ok("resume", "-m", "No new dependencies");
      return {
        ...look,
        answer: { agrees: drafts > 1, objections: drafts > 1 ? [] : ["It misses app.js:1"], message: "" },
      };
    }
    if (!prompt.includes("working unattended")) return { answer: approval };
    return { run: [prompt.includes("slice 1 of 2") ? "echo a > a.js" : "cat a.js > b.js"], answer: built("Built.") };
  });

  const halted = await person.gitcollab("plan", "Add two files", "--swap");
  expect(halted.code).toBe(1);
  expect(halted.stderr).toMatch(/claude \$ .*cat app\.js[\s\S]*codex \$ .*cat app\.js/);
  expect(await person.gitcollab("resume")).toMatchObject({
    code: 4,
    stdout: expect.stringContaining("claude and codex agree"),
  });
  expect(model.turns.at(-2).prompt).toMatch(/No new dependencies[\s\S]*It misses app\.js:1/);
  expect(model.turns.at(-1).outputs[0]).toContain("the marker line");
  expect(await worktrees()).toEqual(before);

  await person.ok("accept", "--yes");
  expect(model.turns.slice(-4).map(({ cli }) => cli)).toEqual(["codex", "claude", "claude", "codex"]);
  await person.ok("accept", "--yes");
  expect([person.read("a.js"), person.read("b.js")]).toEqual(["a\n", "a\n"]);
  expect(await person.git("ls-files", "scribble.txt")).toBe("");
});

test("claude fixes one handler, and codex does the other forty as its helper and answers a question", async () => {
  const handlers = Array.from({ length: 41 }, (_, number) => `handlers/h${number}.js`);
  const { model, person, claude } = await project(Object.fromEntries(handlers.map((path) => [path, "old\n"])));
  model.script(({ prompt }) => {
    if (prompt.includes("project's chat"))
      return {
        run: ["cat handlers/h0.js"],
        answer: ([seen]) => (seen.includes("new") ? "It is fixed." : "It is not."),
      };
    if (!prompt.includes("working unattended")) return { answer: approval };
    return { run: ["sed -i s/old/new/ handlers/*.js"], answer: built("All forty had the same shape.") };
  });
  claude.write({ [handlers[0]]: "new\n" });
  await claude.ok("handoff", "-m", "Fix the first handler", "--wait");
  await claude.ok("say", "@codex is the first handler fixed?");
  await eventually(async () => expect(await person.ok("log", "--chat")).toContain("codex: It is fixed."));

  const { id } = await claude.json(
    "task",
    "add",
    "Fix the other forty",
    "--paths",
    "handlers",
    "--example",
    "HEAD",
    "--to",
    "codex",
  );
  await eventually(async () =>
    expect(await person.ok("task", "list")).toMatch(/awaits acceptance[\s\S]*All forty had the same shape/),
  );
  expect(person.read(handlers[40])).toBe("old\n");
  await person.ok("accept", id, "--yes");
  expect(handlers.map(person.read)).toEqual(handlers.map(() => "new\n"));
  expect(await person.json("task", "list", "--all")).toMatchObject([{ id, state: "done" }]);
});
