import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const common = { absWorkingDir: root, bundle: true, legalComments: "none", logLevel: "warning" };
const forNode = {
  ...common,
  platform: "node",
  target: "node20.19",
  format: "cjs",
  minifyWhitespace: true,
  minifySyntax: true,
  define: { "import.meta.url": "launcherUrl", "import.meta.filename": "__filename" },
};

/** The server stays out of the main bundle, which loads it with the `require` of bin/gitcollab.js. */
const serverApart = {
  name: "server-apart",
  setup: (build) =>
    build.onResolve({ filter: /\/http\/server\.ts$/ }, () => ({ path: "../dist/ui/server.cjs", external: true })),
};

/** Libraries that no everyday command needs. Every start would pay for reading them, so each is a file in dist/lib. */
const rarelyUsed =
  /^(isomorphic-git|yaml|cosmiconfig|simple-git|@modelcontextprotocol\/sdk|@agentclientprotocol\/sdk)(?=\/|$)/;
const libraryFile = (name) => `dist/lib/${name.replace(/^@/, "").replace("/", "-")}.cjs`;
const imported = new Map();

const librariesApart = {
  name: "libraries-apart",
  setup(build) {
    build.onResolve({ filter: /^\.\.\/dist\/lib\// }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /^[@a-z]/ }, ({ path }) =>
      rarelyUsed.test(path) ? { path, namespace: "apart" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "apart" }, ({ path }) => {
      const [name] = rarelyUsed.exec(path);
      imported.set(name, new Set(imported.get(name)).add(path));
      return { contents: `module.exports = require("../${libraryFile(name)}")["${path}"]();` };
    });
  },
};

/** The lock library's two helpers take 5 ms to load, for retries and signal handlers that gitcollab does not want. */
const leanLock = {
  name: "lean-lock",
  setup(build) {
    const standIns = {
      "graceful-fs": `const { mkdirSync, rmdirSync, statSync, utimesSync } = require("node:fs");
        module.exports = { mkdirSync, rmdirSync, statSync, utimesSync };`,
      "signal-exit": 'module.exports = (cleanUp) => process.once("exit", cleanUp);',
    };
    build.onResolve({ filter: /^(graceful-fs|signal-exit)$/ }, ({ path, importer }) =>
      importer.includes("proper-lockfile") ? { path, namespace: "lean" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "lean" }, ({ path }) => ({ contents: standIns[path] }));
  },
};

/** Only its parser is used. The rest of that module loads Unicode tables and translations for help text. */
const leanYargs = {
  name: "lean-yargs",
  setup: (build) =>
    build.onLoad({ filter: /yargs.helpers.helpers\.mjs$/ }, ({ path }) => ({
      contents: 'export { default as Parser } from "yargs-parser";',
      resolveDir: dirname(path),
    })),
};

/** esbuild's options for the files in dist/lib. They hold what the main bundle imports, so build that first. */
export function libraryBundles() {
  return [...imported].map(([name, paths]) => ({
    ...forNode,
    stdin: exporting([...paths]),
    outfile: libraryFile(name),
    supported: { "dynamic-import": false },
    // cosmiconfig loads it only for config written in TypeScript, which gitcollab does not search for.
    external: ["typescript"],
    banner: bundles.server.banner,
  }));
}

const program = {
  ...forNode,
  entryPoints: ["src/main.ts"],
  minifyIdentifiers: true,
  supported: { "dynamic-import": false },
  plugins: [serverApart, librariesApart, leanLock, leanYargs],
};

/** The program with one of its surfaces alone, since a start pays for every function that it does not run too. */
function programFor(surface) {
  const withoutOthers = {
    name: "without-other-surfaces",
    setup: (build) =>
      build.onResolve({ filter: /^\.\/(cli|mcp|web)\// }, ({ path, importer }) =>
        importer === join(root, "src/main.ts") && path !== surface ? { path, external: true } : undefined,
      ),
  };
  return { ...program, plugins: [withoutOthers, parsersApart, ...program.plugins] };
}

/** The parsers of events and verdicts bring zod with them, and a worker needs neither until its reviewer has started. */
const parsers = ["src/model/events/event.ts", "src/agents/answers/review.ts"];

const parsersApart = {
  name: "parsers-apart",
  setup(build) {
    build.onResolve({ filter: /(event|review)\.ts$/ }, ({ path, resolveDir }) => {
      const parser = parsers.find((each) => join(root, each) === join(resolveDir, path));
      return parser && { path: parser, namespace: "parser" };
    });
    build.onLoad({ filter: /./, namespace: "parser" }, ({ path }) => ({
      contents: `module.exports = load("parsers")["${path}"]();`,
    }));
  },
};

/** esbuild's options for each thing that ships. Only `ui` reads dist/ui. */
export const bundles = {
  main: program,
  hooks: programFor("./cli/git-hooks.ts"),
  "agent-hooks": programFor("./cli/agent-hooks.ts"),
  parsers: { ...forNode, stdin: exporting(parsers, "./") },
  server: {
    ...forNode,
    entryPoints: ["src/web/http/server.ts"],
    outfile: "dist/ui/server.cjs",
    banner: { js: `"use strict";const launcherUrl=require("node:url").pathToFileURL(__filename).href;` },
  },
  page: {
    ...common,
    entryPoints: ["page.tsx", "index.html", "icon.svg"].map((file) => `src/web/page/${file}`),
    outdir: "dist/ui",
    loader: { ".html": "copy", ".svg": "copy" },
    format: "esm",
    minify: true,
  },
};

/** An entry point that gives each of these modules, and runs none before it is asked for. */
function exporting(modules, prefix = "") {
  const lines = modules.map((name) => `exports["${name}"] = () => require("${prefix}${name}");`);
  return { resolveDir: root, contents: lines.join("\n") };
}
