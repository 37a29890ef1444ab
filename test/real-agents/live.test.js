import { describe, expect, test } from "vitest";
import { gate, isWakeUp, review, value } from "./support/live-script.js";
import { liveWorld } from "./support/live-world.js";

// Claude's sandbox lets it commit but kills the hook's worker. Codex's lets it do neither.
const handOffs = {
  claude: (message) => ({
    run: [
      `git commit -qam "${message}" -m "Collab-Status: read-only"`,
      `node -e 'fs.appendFileSync("../../project/.git/collab/config.json", " ")'`,
    ],
  }),
  codex: (message) => ({
    run: [`gitcollab handoff -m "${message}"`],
    tools: [{ name: "mcp__gitcollab__handoff", input: { message } }],
  }),
};
const edits = {
  claude: (number) => ({ read: ["app.js"], write: value(number) }),
  codex: (number) => ({ write: value(number) }),
};

describe.each([
  { author: "claude", reviewer: "codex", confined: /read-only file system/ },
  { author: "codex", reviewer: "claude", confined: /MCP tool `handoff`/ },
])("$author, live in its sandbox", ({ author, reviewer, confined }) => {
  test("one prompt leads to a review, a fix and an approval, with no further key pressed", async () => {
    const world = await liveWorld();
    const idle = gate();
    const turnsOf = (cli) => world.model.turns.filter((turn) => turn.cli === cli);
    world.model.script(async (turn) => {
      if (turn.cli === reviewer) return idle.then(() => review(turn, turnsOf(reviewer).length === 1));
      if (!isWakeUp(turn)) return { ...edits[author](1), ...handOffs[author]("Set the value"), answer: "Handed off." };
      if (turn.prompt.includes("APPROVED")) return { answer: "Ready to accept." };
      return { ...edits[author](2), ...handOffs[author]("Make it two"), answer: "Mended." };
    });
    const session = await world.open(author);
    await session.type("Please set the value");
    await session.shows(/Handed off\./);
    idle.open();
    await session.shows(/Ready to accept\./);

    const [first, ...woken] = turnsOf(author);
    expect(first.outputs.join("\n")).toMatch(confined);
    expect(woken.map(({ prompt }) => /The value must be two|APPROVED/.exec(prompt)?.[0])).toEqual([
      "The value must be two",
      "APPROVED",
    ]);
    expect(turnsOf(reviewer)).toHaveLength(2);
    expect(await world.person.git("status", "--porcelain")).toBe("");
    await world.person.ok("accept", "--yes");
    expect(world.person.read("app.js")).toBe(value(2)["app.js"]);
  });

  test("its edits are denied while it is read-only, and a verdict that it waited for does not wake it", async () => {
    const world = await liveWorld({ codexModel: "gpt-6.3-astra" });
    const denied = gate();
    const message = "Set the value";
    world.worktree(author).write(value(1));
    const steps = {
      claude: [
        { name: "mcp__gitcollab__handoff", input: { message } },
        { name: "Write", input: { file_path: "late.js", content: "late" } },
        { name: "Bash", input: { command: "gitcollab wait" } },
      ],
      codex: [
        `text(await tools.mcp__gitcollab__handoff({ message: "${message}" }))`,
        'await tools.apply_patch("*** Begin Patch\\n*** Add File: late.js\\n+late\\n*** End Patch")',
        'text(await tools.exec_command({ cmd: "gitcollab wait", login: false, yield_time_ms: 30000 }))',
      ].map((code) => ({ name: "exec", input: { code: `// @exec: {"yield_time_ms": 60000}\n${code}` } })),
    };
    world.model.script((turn) => {
      if (turn.cli === reviewer) return denied.then(() => review(turn, true));
      return turn.prompt.includes("Please")
        ? { tools: steps[author], answer: "Read the verdict." }
        : { answer: "Again." };
    });
    const session = await world.open(author);
    await session.type("Please hand off");
    const turns = () => world.model.turns.filter(({ cli }) => cli === author);
    await session.until(() =>
      expect(turns()[0].outputs[1]).toContain(`${author} is read-only while ${reviewer} reviews`),
    );
    denied.open();
    await session.shows(/Read the verdict\./);
    expect(turns()[0].outputs[2]).toContain("The value must be two");
    expect(await world.worktree(author).git("status", "--porcelain")).toBe("");

    expect(world.requestWith("has news for you")).toBeUndefined();

    // The next wake-up is the ruling's, so the verdict sent none.
    const [{ findings }] = await world.events("verdict");
    await world.person.ok("rule", findings[0].id, "--for", "reviewer", "-m", "Two it is");
    await session.shows(/Again\./);
    expect(
      turns()
        .filter(isWakeUp)
        .map(({ prompt }) => prompt),
    ).toEqual([expect.stringContaining("Two it is")]);
  });

  test("a verdict reaches it after the person has interrupted its turn", async () => {
    const world = await liveWorld();
    world.model.script((turn) => {
      if (turn.cli === reviewer) return review(turn, true);
      return turn.prompt.includes("your time") ? { run: ["touch started; sleep 600"] } : {};
    });
    const session = await world.open(author);
    await session.type("Please take your time");
    await session.until(() => world.worktree(author).read("started"));
    await session.press("Escape");
    await session.shows(/nterrupted/);
    await world.worktree(author).ok("handoff", "-m", "Start");
    // Codex starts no turn of its own after an interruption.
    if (author === "codex") await session.type("Go on");
    await session.until(() => expect(world.requestWith("has news for you")).toContain("The value must be two"));
  });

  test("earlier findings start it off, it is briefed at the start and after compaction, and a message wakes it", async () => {
    const world = await liveWorld();
    world.model.script((turn) =>
      turn.cli === reviewer ? review(turn, true) : { answer: `Turn ${world.model.turns.length}.` },
    );
    const shell = world.worktree(author);
    shell.write(value(1));
    await shell.ok("handoff", "-m", "Set the value");
    await world.person.gitcollab("wait");
    const settings = () => [".claude/settings.json", ".codex/config.toml"].map(world.at(world.home).read);
    const before = settings();

    const session = await world.open(author);
    await session.shows(/Turn 2\..*(Worked for|· done)/s);
    expect(isWakeUp(world.model.turns[1])).toBe(true);
    expect(world.requestWith("has news for you")).toContain("Verdicts and messages wake you");

    await session.type("/compact");
    await session.shows(/ompacted/);
    await session.type("Go on please");
    await session.until(() => expect(world.requestWith("Go on please")).toBeDefined());
    expect(world.requestWith("Go on please")).toMatch(/builder.*The value must be two.*Verdicts and messages wake you/);
    await world.person.ok("say", `@${author} which value?`);
    await session.until(() => expect(world.model.turns.at(-1).prompt).toMatch(/has news for you.*which value\?/s));
    expect(settings().map((text, at) => text.slice(0, before[at].length))).toEqual(before);
    expect(settings().join()).not.toMatch(/hook|mcp/);
  });
});

test.each([
  ["gemini", ["--yolo", "-p", "Hello"], "mcp_gitcollab_status"],
  ["opencode", ["run", "Hello"], "gitcollab_status"],
  ["kimi", ["-p", "Hello"], "mcp__gitcollab__status"],
])("%s is opened with the MCP tools, and leaves no file behind", async (cli, args, name) => {
  const world = await liveWorld({ clis: [cli] });
  world.model.script({ run: ["git status --porcelain; echo listed"], tools: [{ name, input: {} }] });
  const ignored = () => world.worktree(cli).git("status", "--porcelain", "--ignored", "--untracked-files=all");
  const before = await ignored();
  expect(await world.person.gitcollab("open", cli, "--", ...args)).toMatchObject({ code: 0 });
  const [listing, status] = world.model.turns[0].outputs;
  expect(listing).toContain("listed");
  expect(listing).not.toContain("??");
  expect(status).toContain("No change is open");
  expect(await ignored()).toBe(before);
});

test("an open Claude's sandbox can write the git dir, but not what gitcollab runs from there", async () => {
  const world = await liveWorld();
  const guarded =
    "config.json hook.sh stub.sh hooks/post-commit hooks/new hooks-cache/new hooks.gitconfig hooks-path.gitconfig";
  world.worktree("claude").write({
    "try.sh": `cd "${world.person.path}/.git/collab"
for file in other ${guarded}; do echo >>"$file" && echo "wrote $file"; done 2>/dev/null
mv ../collab ../moved 2>/dev/null && echo "moved the folder"
true`,
  });
  world.model.script({ run: ["sh try.sh"], answer: "Tried." });
  const session = await world.open("claude");
  await session.type("Please try");
  await session.shows(/Tried\./);
  expect(world.model.turns[0].outputs).toEqual(["wrote other"]);
});

test("doctor gives each CLI's version, and names a missing login and a key that would be billed", async () => {
  const { person } = await liveWorld();
  const report = async () => (await person.gitcollab("doctor")).stdout;
  for (const part of [/claude starts \(\d/, /codex starts \(\d/, /codex is not logged in/, /ANTHROPIC_API_KEY is set/])
    expect(await report()).toMatch(part);
  await person.ok("config", "set", "agents.claude.withholdEnv", '["ANTHROPIC_API_KEY"]');
  expect(await report()).toContain("claude is not logged in");
  expect(await report()).not.toContain("is set");
});

test("gemini's edits are denied while it is read-only", async () => {
  const world = await liveWorld({ clis: ["gemini"] });
  world.worktree("gemini").write(value(1));
  await world.worktree("gemini").ok("handoff", "-m", "Set the value");
  world.model.script({ write: value(2) });
  await world.person.ok("open", "gemini", "--", "--yolo", "-p", "Hello");
  expect(world.model.turns[0].outputs[0]).toContain("gemini is read-only");
  expect(world.model.turns[0].prompt).toContain("Set the value");
  expect(world.worktree("gemini").read("app.js")).toBe(value(1)["app.js"]);
});
