import { expect, test } from "vitest";
import { version } from "../../package.json";
import { commands } from "../../src/commands/registry.ts";
import { freshWorld } from "../support/fresh-world.js";
import { createRepository } from "../support/world.js";

test("every command is listed, and has help outside a repository", async () => {
  const shell = freshWorld().at(".");
  const overview = await shell.ok();
  for (const { name, summary, input } of commands) {
    expect(overview).toMatch(new RegExp(`^  ${name}  +\\S`, "m"));
    const help = await shell.ok(...name.split(" "), "--help");
    expect(help).toContain(`usage: gitcollab ${name}`);
    for (const text of [summary, ...Object.values(input).map((field) => field.help)]) expect(help).toContain(text);
  }
});

test("help and the version are found however they are asked for", async () => {
  const shell = freshWorld().at(".");
  for (const typed of ["help reply", "reply -h", "--help reply", "reply f-1 --nope --help"]) {
    expect(await shell.ok(...typed.split(" "))).toMatch(/^usage: gitcollab reply <finding> -m <text>\n/);
  }
  for (const typed of ["help agent", "agent --help"]) {
    expect(await shell.ok(...typed.split(" "))).toContain("gitcollab agent remove <name>");
  }
  expect(await shell.ok("config", "--help")).toContain("gitcollab config set <key> <value>");
  expect(await shell.ok("accept", "--help")).toContain("Only the person may run it.");
  expect(await shell.ok("--version")).toBe(version);
});

test.each([
  ["stauts", "there is no command stauts\nhint: did you mean `gitcollab status`?"],
  ["frobnicate --help", "there is no command frobnicate\nhint: see `gitcollab --help`"],
  ["approve", "there is no command approve\nhint: did you mean `gitcollab accept`?"],
  ["claim", "there is no command claim\nhint: did you mean `gitcollab task claim`?"],
  ["config get base", "there is no command config get\nhint: name one of: config show"],
  ["handoff done", 'handoff does not expect done\nhint: give a message as -m "<text>"'],
  ["help frobnicate", "there is no command frobnicate"],
  ["--yes", "name a command before --yes"],
  ["agent", "agent needs a second word\nhint: name one of: agent add"],
  ["agent fire", "there is no command agent fire"],
  ["status --nope", "status has no option --nope\nhint: see `gitcollab status --help`"],
  ["status --constructor=x", "status has no option --constructor"],
  ["show -x", "show has no option -x"],
  ["status now", "status does not expect now"],
  ["run fix the tests", "run does not expect the\nhint: put text of several words in quotes"],
  ["handoff", "--message is required"],
  ["handoff -m", "-m needs a value"],
  ["handoff -m --help", "-m needs a value"],
  ["handoff -m a --message b", "--message can be given only once"],
  ["log -n 0", "--count must be a whole number"],
  ["wait --timeout soon", "--timeout must be a duration"],
  ["rule f-1 --for me", "--for must be one of driver, reviewer"],
  ["completion fish", "name a shell: bash or zsh"],
])("`gitcollab %s` exits 2 and says why", async (typed, message) => {
  const { code, stdout, stderr } = await freshWorld()
    .at(".")
    .gitcollab(...typed.split(" "));
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain(`error: ${message}`);
});

test("with --json, a failure is one JSON document too", async () => {
  const repository = await createRepository(freshWorld());
  for (const [typed, code] of [
    ["--json nope", 2],
    ["status --nope --json", 2],
    ["wait --json", 1],
  ]) {
    const result = await repository.gitcollab(...typed.split(" "));
    expect(result.code).toBe(code);
    expect(JSON.parse(result.stdout)).toEqual({
      error: expect.any(String),
      hint: expect.stringContaining("gitcollab"),
    });
  }
});
