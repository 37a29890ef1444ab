import { join } from "node:path";
import { expect, test } from "vitest";
import { detectCommands } from "../../src/config/detect.ts";
import { editConfigFile } from "../../src/config/edit.ts";
import { findConfigFile } from "../../src/config/file.ts";
import { resolveConfig } from "../../src/config/resolve.ts";
import { freshWorld } from "../support/fresh-world.js";

function folderWith(files) {
  const shell = freshWorld().at("project");
  shell.write(files);
  return shell.path;
}

test.each([
  [".gitcollabrc.json", '\ufeff{\r\n"maxRounds": 2\r\n}\r\n\r\n'],
  [".gitcollabrc.yaml", "\ufeff# Rounds\r\nmaxRounds: 2\r\n"],
  [".gitcollabrc", '{ "maxRounds": 2 }'],
  [".config/gitcollabrc.yml", "maxRounds: 2"],
  ["package.json", '\ufeff{ "gitcollab": { "maxRounds": 2 } }'],
])("%s is read and edited as people save it", async (name, text) => {
  const file = findConfigFile(folderWith({ [name]: text }));
  expect(file.settings).toEqual({ maxRounds: 2 });
  const edited = await editConfigFile(file, [{ key: ["checks", "test"], value: "true" }, { key: ["maxRounds"] }]);
  expect(findConfigFile(folderWith({ [name]: edited.text })).settings).toEqual({ checks: { test: "true" } });
  expect(edited.text.includes("\r\n")).toBe(text.includes("\r\n"));
});

test("an edit keeps YAML's comments, and the rest of package.json", async () => {
  const edit = async (files) =>
    (await editConfigFile(findConfigFile(folderWith(files)), [{ key: ["sandbox", "env"], value: ["CI"] }])).text;
  expect(await edit({ ".gitcollabrc.yaml": "# Why\nbase: dev # here\nsandbox: true\n" })).toBe(
    "# Why\nbase: dev # here\nsandbox:\n  env:\n    - CI\n",
  );
  expect(await edit({ "package.json": '{\n\t"name": "x",\n\t"gitcollab": {}\n}\n' })).toBe(
    `${JSON.stringify({ name: "x", gitcollab: { sandbox: { env: ["CI"] } } }, null, "\t")}\n`,
  );
});

test("a file that was meant as the config is not passed over", () => {
  expect(() => findConfigFile(folderWith({ "gitcollab.config.js": "" }))).toThrow("gitcollab.config.js is not read");
});

test("a file that cannot be parsed is named", () => {
  expect(() => findConfigFile(folderWith({ ".gitcollabrc.json": '{ "base": "x", }' }))).toThrow(".gitcollabrc.json");
  expect(findConfigFile(folderWith({ "package.json": "{ broken" }))).toBeUndefined();
});

test.each([
  [
    ["./agent.sh", "--fast"],
    ["@/agent.sh", "--fast"],
  ],
  [["tools/missing"], ["@/tools/missing"]],
  [
    ["node", "--no-warnings", "agent.sh", "agent.sh"],
    ["node", "--no-warnings", "@/agent.sh", "agent.sh"],
  ],
  [
    ["run", "review", "--rules", "./agent.sh", "."],
    ["run", "review", "--rules", "@/agent.sh", "."],
  ],
])("%j runs as %j, with @ the person's checkout", (command, argv) => {
  const checkout = folderWith({ "agent.sh": "" });
  const { agents } = resolveConfig({ agents: { a: { command } } }, checkout, "main");
  expect(agents[0].program.argv).toEqual(argv.map((word) => (word[0] === "@" ? join(checkout, word.slice(1)) : word)));
});

const manifest = (fields) => JSON.stringify({ scripts: { test: "vitest" }, ...fields });

test.each([
  [{ "package.json": manifest(), "package-lock.json": "" }, "npm ci", "npm test"],
  [{ "package.json": `\ufeff${manifest()}`, "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile", "pnpm test"],
  [{ "package.json": manifest({ dependencies: { ms: "2" } }) }, "npm install --no-package-lock", "npm test"],
  [{ "package.json": manifest({ scripts: { test: "echo Error: no test specified" } }) }, undefined, undefined],
  [{ "package.json": "{}", "Cargo.toml": "" }, undefined, "cargo test"],
  [{ "uv.lock": "" }, "uv sync --frozen", "uv run pytest"],
])("the commands of %j are detected", (files, setup, check) => {
  const found = detectCommands(folderWith(files));
  expect([found.setup, found.checks?.test]).toEqual([setup, check]);
});
