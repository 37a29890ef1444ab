import { expect, test } from "vitest";
import { fillJournal } from "../../bench/history.js";
import { freshWorld } from "../support/fresh-world.js";
import { createRepository } from "../support/world.js";

const ESCAPE = "\x1b[";

test.runIf(process.platform === "linux")("colour is for a terminal that has not declined it", async () => {
  const shell = freshWorld({ extraTools: ["script"], env: { TERM: "xterm", SHELL: "/bin/sh" } }).at(".");
  const onTerminal = async (command) => (await shell.run("script", ["-qec", command, "/dev/null"])).stdout;
  expect(await onTerminal("gitcollab")).toContain(ESCAPE);
  for (const command of ["NO_COLOR=1 gitcollab", "TERM=dumb gitcollab", "gitcollab | cat"]) {
    const output = await onTerminal(command);
    expect(output).toContain("usage: gitcollab");
    expect(output).not.toContain(ESCAPE);
    expect(output).not.toMatch(/\p{Noncharacter_Code_Point}/u);
  }
});

test("a pipe gets all of a long result, and may close early", async () => {
  const repository = await createRepository(freshWorld());
  const { events } = await fillJournal(repository, 1000);
  const piped = (reader) => repository.run("bash", ["-o", "pipefail", "-c", `gitcollab log --json | ${reader}`]);
  expect(JSON.parse((await piped("cat")).stdout)).toHaveLength(events);
  expect(await piped("head -c 1")).toEqual({ code: 0, stdout: "[", stderr: "" });
});
