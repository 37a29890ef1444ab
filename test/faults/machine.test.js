import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { approves, createTeam, edit, eventually, TRAILER } from "../support/team.js";

const approval = `echo '{"status":"APPROVED"}'`;

// It stands in for the CLI, and works only where the launcher has started it.
const claude = `#!/bin/sh
[ "$LAUNCHED" ] || exit 9
[ "$1" = -p ] || { echo 9.9.9; exit; }
cat >/dev/null; echo "key:$ANTHROPIC_API_KEY" > "$TMPDIR/key"
printf '%s\\n' '{"type":"result","subtype":"success","structured_output":{"status":"APPROVED"}}'
`;

async function teamWithLauncher(env) {
  const team = await createTeam({ world: { env } });
  const tools = team.world.at("Program Files (x86)");
  tools.write({
    claude,
    "my launcher": '#!/bin/sh\nprogram=$1; shift; LAUNCHED=1 exec "$(dirname "$0")/$program" "$@"\n',
  });
  const bob = { cli: "claude", launcher: [join(tools.path, "my launcher")] };
  await team.person.ok("config", "set", "agents.bob", JSON.stringify(bob));
  return { ...team, tools };
}

test("doctor starts an agent as a review does: through its launcher, whose path has spaces", async () => {
  const { person, ada, tools } = await teamWithLauncher();
  expect(await person.ok("doctor")).toContain("bob starts (9.9.9)");
  expect((await ada.handoff(edit(1))).code).toBe(0);
  tools.write({ "my launcher": "#!/bin/sh\necho 'cannot start the shim' >&2; exit 1\n" });
  expect(await person.gitcollab("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("cannot start the shim"),
  });
});

test("doctor warns of an inherited API key, and a withheld one reaches no turn", async () => {
  const { person, ada, world } = await teamWithLauncher({ ANTHROPIC_API_KEY: "dummy-key" });
  expect(await person.ok("doctor")).toContain("ANTHROPIC_API_KEY is set");
  await person.ok("config", "set", "agents.bob.withholdEnv", '["ANTHROPIC_API_KEY"]');
  expect(await person.ok("doctor")).not.toContain("is set");
  await ada.handoff(edit(1));
  expect(world.at("tmp").read("key")).toBe("key:\n");
});

test("after a commit with a bare PATH, the reviewer is found where it was at init", async () => {
  const team = await createTeam({
    agents: { ada: {}, bob: { command: ["my-reviewer"] } },
    before: (_, world) => world.at("bin").write({ "my-reviewer": `#!/bin/sh\n${approval}\n` }),
  });
  team.ada.write(edit(1));
  await team.ada.with({ PATH: "/nowhere" }).run(which.sync("git"), ["commit", "-am", `Count\n\n${TRAILER}`]);
  await eventually(async () => expect(await team.events("verdict")).toMatchObject([{ status: "APPROVED" }]));
});

test("an author's uncommitted work outlives the temporary folder", async () => {
  const team = await createTeam();
  const { ada, world } = team;
  await ada.handoff(edit(1));
  await team.quiet();
  ada.write({ "draft.js": "draft\n" });
  rmSync(world.env.TMPDIR, { recursive: true });
  mkdirSync(world.env.TMPDIR);
  expect(ada.read("draft.js")).toBe("draft\n");
  expect((await ada.handoff(edit(2))).code).toBe(0);
});

test.runIf(process.platform === "linux")(
  "uninstall leaves the folders in which a driver and a reviewer work",
  async () => {
    const team = await createTeam({ agents: { bob: { role: "reviewer" }, ada: {}, cy: {} } });
    const { person, ada, bob, cy, world } = team;
    ada.script("build", { gate: "never" });
    bob.script("review", approves({ gate: "never" }));
    await cy.commitHandoff(edit(1));
    const running = person.gitcollab("run", "Count", "--driver", "ada");
    const calls = await Promise.all([ada.called(), bob.called()]);
    await person.ok("uninstall");
    for (const { cwd } of calls) expect(world.at(cwd).read("app.js")).toContain("value");
    running.child.kill();
    await running;
  },
);

test("after an upgrade, the next worker brings the repository's hooks up to date", async () => {
  const { person, ada, quiet } = await createTeam();
  const script = ".git/collab/hook.sh";
  const current = person.read(script);
  person.write({ [script]: `${current}# As an earlier release had it.\n` });
  await ada.handoff(edit(1));
  await quiet();
  expect(person.read(script)).toBe(current);

  const ofAnotherInstall = `${current.replace(/^launcher=.*/m, "launcher='/elsewhere'")}# A later release.\n`;
  person.write({ [script]: ofAnotherInstall });
  await ada.handoff(edit(2));
  await quiet();
  expect(person.read(script)).toBe(ofAnotherInstall);
});
