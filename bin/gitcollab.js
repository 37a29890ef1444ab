#!/usr/bin/env node
// CommonJS with V8's code cache: it starts sooner than an ES module, and Node 20 has no compile cache of its own.
const fs = require("node:fs");
const { Script } = require("node:vm");

const dist = `${__dirname}/../dist`;
const [first = "", second = ""] = process.argv.slice(2);
const bundle = `${dist}/${first === "hook" ? "hooks" : "main"}.cjs`;
const source = fs.readFileSync(bundle, "latin1");

// One cache for each command, so that each holds only the functions that its command runs.
const command = /^[a-z-]{0,30}$/.exec(first === "hook" ? `hook-${second}` : first)?.[0] ?? "";
const buildId = source.slice(2, 18);
const cache = `${dist}/cache/${buildId}-${process.version}-${process.arch}-${command}`;
const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;

const script = new Script(source, { filename: bundle, cachedData });
const usable = script.cachedDataRejected ? undefined : cachedData;
// Nobody waits for a worker's exit, and its first run may have had little to do.
if (!usable || /^hook-(post|work)/.test(command)) process.once("exit", saveCache);
script.runInThisContext()(require, __filename);

function saveCache(exitCode) {
  if (exitCode === 2) return;
  try {
    const data = script.createCachedData();
    if (usable && data.length < usable.length * 1.02) return;
    fs.mkdirSync(`${dist}/cache`, { recursive: true });
    fs.writeFileSync(`${cache}.${process.pid}`, data);
    fs.renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only install only starts a little later.
  }
}
