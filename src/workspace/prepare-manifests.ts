const names = `package.json package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml pnpm-workspace.yaml bun.lock
  bun.lockb bunfig.toml deno.json deno.jsonc deno.lock .npmrc .yarnrc .yarnrc.yml .pnpmfile.cjs .nvmrc .node-version
  pyproject.toml setup.py setup.cfg pipfile environment.yml environment.yaml .python-version cargo.toml
  rust-toolchain.toml go.mod go.sum go.work gemfile .ruby-version composer.json pom.xml gradle.properties
  libs.versions.toml mix.exs pubspec.yaml package.swift package.resolved podfile packages.lock.json
  directory.packages.props vcpkg.json conanfile.txt conanfile.py .tool-versions mise.toml schema.prisma`;
const manifests = new Set(names.split(/\s+/));
const manifestLike =
  /\.(lock|lockfile|gemspec|cabal|csproj|fsproj|gradle|gradle\.kts)$|(requirements|constraints)[^/]*(\/[^/]+)?\.(txt|in)$|(^|\/)patches\/.*\.patch$/;

const buildOutput = /(^|\/)(dist|_?build|out|lib|esm|cjs|\.next|(__)?generated(__)?)$|\.(tsbuildinfo|so|o|node|wasm)$/;

/** Whether a path that `setup` made was compiled from the sources, as by a package's `prepare` script. */
export function isBuildOutput(path: string): boolean {
  return buildOutput.test(path);
}

/** Tells the files that decide what `setup` does: manifests, lockfiles, and scripts that the command names. */
export function setupInputTest(setup: string): (path: string) => boolean {
  const words = new Set(setup.split(/[\s;&|()<>"'=]+/).map((word) => word.replace(/^\.\//, "")));
  if (words.has("make")) words.add("Makefile");
  if (words.has("just")) words.add("justfile");
  return (path) =>
    words.has(path) || manifests.has(path.slice(path.lastIndexOf("/") + 1).toLowerCase()) || manifestLike.test(path);
}
