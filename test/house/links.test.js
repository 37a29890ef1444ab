import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/parse.ts";
import { commands } from "../../src/commands/registry.ts";
import { projectRoot } from "../support/world.js";

const manual = readdirSync(join(projectRoot, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
const pages = ["README.md", "AGENTS.md", "plugin/skills/gitcollab/SKILL.md", ...manual];

const read = (page) => readFileSync(join(projectRoot, page), "utf8");
const proseOf = (page) => read(page).replace(/^```[\s\S]*?^```/gm, "");

function linksOf(page) {
  return Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g), ([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub makes them. */
function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(pages)("every link and anchor in %s resolves", (page) => {
  const resolves = ({ file, anchor }) =>
    existsSync(join(projectRoot, file)) && (!anchor || anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter((link) => !resolves(link))).toEqual([]);
});

test("the README links to every page of the manual", () => {
  expect(linksOf("README.md").map(({ file }) => file)).toEqual(expect.arrayContaining(manual));
});

test("every command and option that the manual has you type exists", async () => {
  const typed = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/(?:^|`|\$ )gitcollab ([a-z][^`#\n]*)(?=`|#|$)/gm), ([, words]) => words),
  );
  const shown = typed.filter((words) => commands.some(({ name }) => words.split(" ")[0] === name.split(" ")[0]));
  expect(shown.length).toBeGreaterThan(100);
  for (const words of shown) {
    const args = words.replace(/ &&.*| \\$|[[\]]/g, "").match(/"[^"]*"|'[^']*'|<[^>]*>|\S+/g);
    const refusal = await parseArguments(args).then(
      () => "",
      ({ message }) => message,
    );
    expect(refusal, words).not.toMatch(/no option|no command/);
  }
});
