import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** The exports of TypeScript files, for scripts that Node runs as they are. Their lazy imports are left out. */
export async function loadSource(...files) {
  const eagerOnly = {
    name: "eager-only",
    setup: (builder) =>
      builder.onResolve({ filter: /./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : undefined)),
  };
  const { outputFiles } = await build({
    stdin: { contents: files.map((file) => `export * from "./${file}";`).join("\n"), resolveDir: root },
    bundle: true,
    write: false,
    platform: "node",
    format: "cjs",
    define: { "import.meta.url": JSON.stringify(new URL("../bin/gitcollab.js", import.meta.url).href) },
    plugins: [eagerOnly],
    logLevel: "error",
  });
  const module = { exports: {} };
  new Function("module", "require", outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}
