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
  define: { "import.meta.url": "launcherUrl" },
};

/** The server stays out of the main bundle, which loads it with the `require` of bin/gitcollab.js. */
const serverApart = {
  name: "server-apart",
  setup: (build) =>
    build.onResolve({ filter: /\/http\/server\.ts$/ }, () => ({ path: "../dist/ui/server.cjs", external: true })),
};

/** esbuild's options for each thing that ships. Only `ui` reads dist/ui. */
export const bundles = {
  main: {
    ...forNode,
    entryPoints: ["src/main.ts"],
    supported: { "dynamic-import": false },
    // cosmiconfig loads it only for config written in TypeScript, which gitcollab does not search for.
    external: ["typescript"],
    // yargs spends 20 ms loading Unicode tables to measure help text, and ours is ASCII.
    alias: { "string-width": "./scripts/ascii-width.js" },
    plugins: [serverApart],
  },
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
