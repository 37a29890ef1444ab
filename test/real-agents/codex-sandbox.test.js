import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../support/world.js";
import { testSandbox } from "../workspace/sandbox-suite.js";

// With no bubblewrap on PATH, Codex's own sandbox confines the checks.
testSandbox("codex sandbox", {
  install: ({ bin }) =>
    symlinkSync(join(projectRoot, "test/real-agents/clis/node_modules/.bin/codex"), join(bin, "codex")),
});
