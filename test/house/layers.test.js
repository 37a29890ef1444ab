import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { expect, test } from "vitest";
import { projectRoot } from "../support/world.js";

const rows = [
  ["main.ts"],
  ["cli", "mcp", "web"],
  ["commands"],
  ["flows"],
  ["views"],
  ["store", "agents", "workspace", "config"],
  ["git"],
  ["model", "system"],
];
const SURFACES = 1;

const layerOf = (path) => path.split("/")[0];
const rowOf = (path) => rows.findIndex((row) => row.includes(layerOf(path)));

const sources = readdirSync(join(projectRoot, "src"), { recursive: true })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path: path.replaceAll(sep, "/"), text: readFileSync(join(projectRoot, "src", path), "utf8") }));

/** Each rule gives what a file does against it. */
const rules = {
  "a folder imports only from rows below its own": ({ path, text }) =>
    [...text.matchAll(/\b(?:from|import)\s*\(?\s*"(\.[^"]+)"/g)]
      .map(([, specifier]) => posix.join(posix.dirname(path), specifier))
      .filter((target) => target !== "../package.json" && layerOf(target) !== layerOf(path))
      .filter((target) => rowOf(path) === -1 || rowOf(target) <= rowOf(path)),
  "only src/git calls git": ({ path, text }) =>
    layerOf(path) !== "git" &&
    text.match(
      /\b(?:spawn|exec)\w*\(\s*["`]git\b|\bargv: \[\s*"git"|"simple-git"|import (?!type)[^;]*\b(?:git|gitLine|gitFields|tryGit)\b[^;]* from "[./]+\/git\/run\.ts"/g,
    ),
  "only a surface prints or ends the process": ({ path, text }) =>
    rowOf(path) > SURFACES && codeOf(text).match(/\bconsole\.\w+|\bprocess\.(?:exit|exitCode|stdout|stderr)\b/g),
  "the model reads no clock, file or process": ({ path, text }) =>
    layerOf(path) === "model" &&
    codeOf(text).match(/\bDate\.now\b|new Date\(\)|\bprocess\.\w+|"node:(?:fs|os|child_process)\b/g),
};

/** Without comments and template literals, which hold prose and the text of other programs. */
function codeOf(text) {
  return text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*|`(?:\\.|[^`\\])*`/gm, "");
}

test.each(Object.keys(rules))("%s", (rule) => {
  expect(sources.length).toBeGreaterThan(100);
  const breaches = sources.flatMap((file) => (rules[rule](file) || []).map((breach) => `${file.path}: ${breach}`));
  expect(breaches).toEqual([]);
});

test.each([
  ["store/a.ts", 'import { b } from "../flows/b.ts";'],
  ["store/a.ts", 'import type { B } from "../agents/b.ts";'],
  ["mcp/a.ts", 'await import("../cli/b.ts");'],
  ["utils/a.ts", 'import { b } from "../model/b.ts";'],
  ["flows/a.ts", 'import { tryGit } from "../git/run.ts";'],
  ["flows/a.ts", 'spawn("git", ["status"]);'],
  ["flows/a.ts", "console.log(1);"],
  ["git/a.ts", "process.exit(1);"],
  ["model/a.ts", "const at = Date.now();"],
])("the rules refuse, in %s, %s", (path, text) => {
  expect(Object.values(rules).flatMap((rule) => rule({ path, text }) || [])).toHaveLength(1);
});
