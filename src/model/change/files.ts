export type Artifact = "code" | "plan" | "architecture" | "design";

const lockfile =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|packages\.lock\.json|gradle\.lockfile|(yarn|bun|deno|Cargo|Gemfile|composer|poetry|uv|pdm|Pipfile|flake|mix|pubspec|Podfile)\.lock)$/;
const minified = /\.(min\.(js|css)|(js|css)\.map)$/;

export function isLockfile(path: string): boolean {
  return lockfile.test(path);
}

export function isMinified(path: string): boolean {
  return minified.test(path);
}

const steering = [
  /(^|\/)(\.gitattributes|\.gitmodules|\.worktreeinclude|\.npmrc|\.mcp\.json|opencode\.jsonc?|(AGENTS|CLAUDE|GEMINI)(\.\w+)?\.md)$/i,
  /(^|\/)\.(claude|codex|gemini|opencode|kimi|agents|husky|githooks|ci|github\/workflows)\//,
  /(^|\/)(\.?gitcollab[^/]*|\.?lefthook[^/]*|\.pre-commit-config\.yaml|\.gitlab-ci\.yml)$/,
  /(^|\/)(package\.json|(GNU)?[Mm]akefile|[Jj]ustfile|pyproject\.toml|setup\.cfg|tox\.ini|noxfile\.py|pytest\.ini|conftest\.py|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|Rakefile|\.rspec|phpunit\.xml(\.dist)?)$/,
  /(^|\/)((vitest|vite|jest|playwright|cypress|karma|ava|eslint)\.(config|conf|workspace)\.\w+|\.(mocharc|eslintrc)[^/]*|biome\.jsonc?|tsconfig[^/]*\.json)$/,
];

/** The paths that steer checks, attributes or agents. A change to them can make bad work look good. */
export function sensitivePaths(paths: string[], commands: string[]): string[] {
  const named = new Set(
    commands.flatMap((command) => command.split(/[\s"';&|()=]+/)).map((word) => word.replace(/^\.\//, "")),
  );
  return paths.filter((path) => named.has(path) || steering.some((pattern) => pattern.test(path)));
}

/** What kind of work the files are. Code wins a mix. */
export function artifactOf(paths: string[]): Artifact {
  const isDocument = (path: string) =>
    /\.(md|mdx|markdown|rst|adoc|txt|png|jpe?g|svg|pdf|fig|drawio|excalidraw|mmd|puml)$/i.test(path) &&
    !/(^|\/)(requirements[^/]*|CMakeLists)\.txt$/.test(path);
  if (!paths.every(isDocument)) return "code";
  const names = (words: string) => paths.some((path) => new RegExp(`(^|[^a-z])(${words})s?([^a-z]|$)`, "i").test(path));
  if (names("architecture|adr|rfc")) return "architecture";
  if (names("plan|roadmap|milestone|proposal")) return "plan";
  return names("design|mockup|wireframe|ux|ui|spec") ? "design" : "code";
}
