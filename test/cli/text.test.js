import fc from "fast-check";
import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/parse.ts";
import { createTeam } from "../support/team.js";

const given = async (...args) => (await parseArguments(args)).given;

test("a message with a leading dash, and repeated flags, reach the record as they were typed", async () => {
  const { ada, bob, cy, events } = await createTeam({ agents: { ada: {}, bob: {}, cy: {} } });
  const flags = ["--ruled-out", "-O3, it is unsafe", '--ruled-out="a cache"', "--to", "bob", "--to", "cy"];
  expect((await ada.handoff({ "app.js": "1\n" }, "--force no longer deletes", ...flags)).code).toBe(0);
  const [handoff] = await events("handoff");
  expect(handoff.intent).toContain("--force no longer deletes");
  expect(handoff.ruledOut).toEqual(["-O3, it is unsafe", '"a cache"']);
  expect([bob.calls().length, cy.calls().length]).toEqual([1, 1]);
});

test.each(["help", "- a bullet", "--force is ignored", "-5", "007", "1e3", "true", '"quoted"', "a=b", "two\nlines"])(
  "%j stays text, as an argument and as a value",
  async (text) => {
    expect((await given("run", text)).task).toBe(text);
    for (const words of [["-m", text], [`-m${text}`], [`--message=${text}`]]) {
      expect((await given("handoff", ...words, "--wait")).message).toBe(text);
    }
  },
);

test("any text survives after `--message=` and after `--`", async () => {
  const texts = fc.array(fc.constantFrom(..."-='\" m1.\n", "--", "json", "no-"), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(texts, async (parts) => {
      const text = parts.join("");
      expect(await given("handoff", `--message=${text}`, "--wait")).toMatchObject({ message: text, wait: true });
      expect((await given("run", "--", text)).task).toBe(text);
    }),
    { seed: 1, numRuns: 500, examples: [[["--"]], [["--wait"]]] },
  );
});

test("a flag can be negated or repeated, and takes no argument away", async () => {
  expect(await given("accept", "--yes", "c-1", "-y", "--no-squash")).toMatchObject({
    id: "c-1",
    yes: true,
    squash: false,
  });
  expect(await given("agent", "add", "mine", "--", "./agent", "--json")).toMatchObject({
    name: "mine",
    command: ["./agent", "--json"],
  });
});
