import { existsSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../system/files.ts";
import type { Settings } from "./schema.ts";

interface Commands {
  setup?: string;
  test?: string;
}

/** The project's set-up and test commands, as its files suggest them. */
export function detectCommands(checkout: string): Pick<Settings, "setup" | "checks"> {
  const has = (file: string) => existsSync(join(checkout, file));
  const read = (file: string) => readIfPresent(join(checkout, file)) ?? "";
  const found: (Commands | false)[] = [
    has("package.json") && nodeCommands(read("package.json"), has),
    has("Cargo.toml") && { test: "cargo test" },
    has("go.mod") && { setup: "go mod download", test: "go test ./..." },
    has("uv.lock") && { setup: "uv sync --frozen", test: "uv run pytest" },
    has("poetry.lock") && { setup: "poetry install", test: "poetry run pytest" },
    (has("pytest.ini") || has("conftest.py") || read("pyproject.toml").includes("pytest")) && {
      test: "python3 -m pytest",
    },
    has("Gemfile") && { setup: "bundle install", test: has(".rspec") ? "bundle exec rspec" : "bundle exec rake test" },
    has("gradlew") && { test: "./gradlew test" },
    has("pom.xml") && { test: has("mvnw") ? "./mvnw -B test" : "mvn -B test" },
    /^test\s*:/m.test(read("Makefile")) && { test: "make test" },
  ];
  const stacks = found.filter((commands) => commands !== false);
  const { setup, test } = stacks.find((commands) => commands.test) ?? stacks[0] ?? {};
  return { ...(setup && { setup }), ...(test && { checks: { test } }) };
}

const nodeInstallers = [
  { lockfile: "pnpm-lock.yaml", tool: "pnpm", setup: "pnpm install --frozen-lockfile" },
  { lockfile: "yarn.lock", tool: "yarn", setup: "yarn install --frozen-lockfile" },
  { lockfile: "bun.lock", tool: "bun run", setup: "bun install --frozen-lockfile" },
  { lockfile: "bun.lockb", tool: "bun run", setup: "bun install --frozen-lockfile" },
  { lockfile: "package-lock.json", tool: "npm", setup: "npm ci" },
  { lockfile: "npm-shrinkwrap.json", tool: "npm", setup: "npm ci" },
];

function nodeCommands(manifestText: string, has: (file: string) => boolean): Commands {
  const { scripts, dependencies, devDependencies, workspaces } = parseManifest(manifestText);
  const installer = nodeInstallers.find(({ lockfile }) => has(lockfile));
  const needsPackages = workspaces || Object.keys({ ...dependencies, ...devDependencies }).length > 0;
  const hasTests = typeof scripts?.test === "string" && !scripts.test.includes("no test specified");
  return {
    // A lockfile that an install left behind would become part of the next handoff.
    setup: installer?.setup ?? (needsPackages ? "npm install --no-package-lock" : undefined),
    test: hasTests ? `${installer?.tool ?? "npm"} test` : undefined,
  };
}

function parseManifest(text: string): Record<string, Record<string, unknown> | undefined> {
  try {
    return JSON.parse(text.trimStart()) ?? {};
  } catch {
    return {};
  }
}
