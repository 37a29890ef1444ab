#!/usr/bin/env node
// CommonJS with V8's code cache: it starts sooner than an ES module, and Node 20 has no compile cache of its own.
const fs = require("node:fs");
const { Script } = require("node:vm");

const dist = `${__dirname}/../dist`;
const [first = "", second = ""] = process.argv.slice(2);
// One cache for each command, so that each holds only the functions that its command runs.
const command = /^[a-z-]{0,30}$/.exec(first === "hook" ? `hook-${second}` : first)?.[0] ?? "";
const loaded = {};

load(first !== "hook" ? "main" : second.startsWith("agent-") ? "agent-hooks" : "hooks");

function load(name) {
  loaded[name] ??= compile(`${dist}/${name}.cjs`).runInThisContext()(require, __filename, load);
  return loaded[name];
}

function compile(filename) {
  const source = fs.readFileSync(filename, "latin1");
  const buildId = source.slice(2, 18);
  const cache = `${dist}/cache/${buildId}-${process.version}-${process.arch}-${command}`;
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new Script(source, { filename, cachedData });
  const size = script.cachedDataRejected ? 0 : (cachedData?.length ?? 0);
  // Nobody waits for a worker's exit, and its first run may have had little to do.
  if (size === 0 || /^hook-(post|work)/.test(command))
    process.once("exit", (code) => code !== 2 && saveCache(script, cache, size));
  return script;
}

function saveCache(script, cache, size) {
  try {
    const data = script.createCachedData();
    if (data.length < size * 1.02) return;
    fs.mkdirSync(`${dist}/cache`, { recursive: true });
    fs.writeFileSync(`${cache}.${process.pid}`, data);
    fs.renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only install only starts a little later.
  }
}
