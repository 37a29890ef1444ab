import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { createTeam, eventually } from "../support/team.js";
import { projectRoot } from "../support/world.js";

export const JOURNAL = "refs/collab/journal";

/** A team whose repository has a bare `origin`, and a way to clone that. */
export async function createSharedTeam(options) {
  const team = await createTeam(options);
  const { world, person } = team;
  await world.at(".").git("clone", "-q", "--bare", person.path, "origin.git");
  const origin = world.at("origin.git");
  await person.git("remote", "add", "origin", origin.path);
  const clone = async (name, url = origin.path, ...flags) => {
    await world.at(".").git("clone", "-q", "--no-local", ...flags, url, name);
    return world.at(name);
  };
  return Object.assign(team, { origin, clone });
}

/** Sets a clone up with scripted agents of its own, as `{ name: steps }`. `calls` counts one agent's turns. */
export async function equip(shell, agents, config = {}) {
  const scripts = `${shell.path}.scripts`;
  mkdirSync(scripts);
  const command = [process.execPath, join(projectRoot, "test/support/scripted-agent.js"), scripts];
  const own = Object.fromEntries(Object.keys(agents).map((name) => [name, { command, role: "reviewer" }]));
  const inScripts = (file) => `../${scripts.split("/").at(-1)}/${file}`;
  shell.write({ ".gitcollabrc.json": JSON.stringify({ agents: own, ...config }) });
  for (const [name, steps] of Object.entries(agents))
    shell.write({ [inScripts(`${name}.review`)]: JSON.stringify(steps), [inScripts(`${name}.calls`)]: "" });
  await shell.ok("init", "--yes", "--local");
  await shell.ok("sync", "--yes");
  return {
    ...shell,
    calls: (name) => shell.read(inScripts(`${name}.calls`)).split("\n").length - 1,
    open: (gate) => shell.write({ [inScripts(gate)]: "" }),
  };
}

/** Runs `watch --remote` until the function that it gives is called, or the test ends. */
export function watchRemote(shell) {
  const watching = shell.gitcollab("watch", "--remote", "--every", "1s");
  const stop = () => {
    watching.child.kill();
    return watching;
  };
  onTestFinished(stop);
  return Object.assign(stop, { output: watching.output });
}

export function syncUntil(shell, check) {
  return eventually(async () => {
    await shell.ok("sync");
    return check(await shell.json("status"));
  });
}

/** Appends with stock git, as another program or a newer release would. */
export async function appendEntry(shell, entry, { tree } = {}) {
  const tip = await shell.git("for-each-ref", "--format=%(objectname)", JOURNAL);
  const files = tree ?? (await shell.git("mktree"));
  const input = Buffer.concat([
    Buffer.from("An entry\n\n"),
    Buffer.isBuffer(entry) ? entry : Buffer.from(JSON.stringify(entry)),
    Buffer.from("\n"),
  ]);
  const headers = `tree ${files}\n${tip && `parent ${tip}\n`}author x <x@y> 1767225600 +0000\ncommitter x <x@y> 1767225600 +0000\n\n`;
  const made = await shell.run("git", ["hash-object", "-t", "commit", "-w", "--stdin"], {
    input: Buffer.concat([Buffer.from(headers), input]),
  });
  await shell.git("update-ref", JOURNAL, made.stdout.trim(), tip);
}

export function eventFrom(clone, id, body) {
  return { v: 1, id, at: "2027-01-01T00:00:00.000Z", by: "person", clone, ...body };
}

export function decision(id, clone = "k-other") {
  return eventFrom(clone, id, { type: "decided", text: `Decision ${id}`, ruledOut: [], paths: [] });
}

export async function idsIn(shell) {
  return (await shell.json("log")).map(({ id }) => id);
}

export async function hasObject(shell, id) {
  return (await shell.run("git", ["cat-file", "-e", id])).code === 0;
}
