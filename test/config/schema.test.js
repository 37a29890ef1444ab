import { expect, test } from "vitest";
import * as z from "zod/mini";
import { settingsSchema } from "../../src/config/schema.ts";
import { parseSettings } from "../../src/config/validate.ts";

test("the published JSON Schema is current (`npx vitest run test/config -u` rewrites it)", async () => {
  const schema = { title: "gitcollab config", ...z.toJSONSchema(settingsSchema, { target: "draft-7" }) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../schema/config.schema.json");
});

test.each([
  [{ maxrounds: 3 }, "maxrounds is not a known key"],
  [{ maxRounds: 0 }, "maxRounds must be a whole number"],
  [{ maxRounds: "5" }, "maxRounds must be a whole number"],
  [{ turnTimeout: "30" }, "turnTimeout must be a duration with a unit"],
  [{ turnTimeout: "1y" }, "turnTimeout must be a duration with a unit"],
  [{ checks: { test: " " } }, "checks.test is empty"],
  [{ setup: "rm x\rnpm ci" }, "setup has a control character"],
  [{ checks: ["npm test"] }, "checks must be an object"],
  [{ limits: { reviewer: 1 } }, "limits.reviewer is not a known key"],
  [{ sandbox: "off" }, "sandbox must be true, false, or an object"],
  [{ sandbox: { network: [] } }, "sandbox.network is not a known key"],
  [{ agents: { a: {} } }, "agents.a needs exactly one of cli, command and acp"],
  [{ agents: { a: { cli: "codex", acp: ["x"] } } }, "agents.a needs exactly one"],
  [{ agents: { a: { cli: "Codex" } } }, "agents.a.cli must be one of claude, codex"],
  [{ agents: { a: { command: "run me" } } }, "agents.a.command must be a list"],
  [{ agents: { a: { command: [] } } }, "agents.a.command must name a program"],
  [{ agents: { a: { cli: "codex" }, A: { cli: "codex" } } }, "differ only in letter case"],
  ...["Person", "gitcollab", "pool"].map((name) => [{ agents: { [name]: { cli: "codex" } } }, "is a reserved name"]),
  ...["../x", "-x", "a b", "x.lock", "1"].map((name) => [
    { agents: { [name]: { cli: "codex" } } },
    `${name} must start`,
  ]),
  [[], "the config must be an object"],
])("%j is refused: %s", (settings, problem) => {
  expect(() => parseSettings(settings, "rc")).toThrow(problem);
});
