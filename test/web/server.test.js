import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createTeam, eventually, TRAILER } from "../support/team.js";
import { projectRoot } from "../support/world.js";
import { servePage } from "./serve.js";

async function serve(shell, flags) {
  const server = await servePage(shell, flags);
  onTestFinished(server.stop);
  return server;
}

test("data and actions need the secret of this start, from the page's own host and origin", async () => {
  const team = await createTeam();
  const [{ address, origin, secret, ask, stop }, other] = [await serve(team.person), await serve(team.person)];
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#key=[\w-]{43}$/);
  const body = { command: "say", input: { text: "Hello" } };
  const requests = [["/api/overview"], ["/api/rings"], ["/api/enter", {}], ["/api/jobs", body]];
  for (const [path, body] of requests) {
    for (const key of [null, other.secret, secret.slice(1)]) expect((await ask(path, { body, key })).status).toBe(401);
    for (const headers of [
      { Host: "example.com" },
      { Origin: "http://example.com" },
      { Origin: other.origin },
      { Origin: "null" },
    ])
      expect((await ask(path, { body, headers })).status).toBe(403);
  }
  expect((await ask("/", { headers: { Host: "example.com" } })).status).toBe(403);
  expect(await team.events()).toEqual([]);

  const page = await ask("/", { key: null });
  expect(page.body).not.toContain(secret);
  expect(page.headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self'; .*frame-ancestors 'none'/,
  );
  expect(page.headers["cache-control"]).toBe("no-store");
  expect((await ask("/server.cjs")).status).toBe(404);
  expect((await ask("/api/jobs", { body, headers: { Origin: origin } })).status).toBe(200);
  await eventually(async () => expect(await team.events("said")).toMatchObject([{ by: "person", text: "Hello" }]));
  expect((await stop()).code).toBe(0);
});

test.runIf(process.platform === "linux")("it listens on loopback alone, and the browser's key works once", async () => {
  const { person, world } = await createTeam();
  world.at("bin").write({ "xdg-open": `#!/bin/sh\necho "$1" >"$HOME/url" && mv "$HOME/url" "$HOME/opened"\n` });
  const { origin, secret, ask } = await serve(person, []);
  const port = Number(new URL(origin).port).toString(16).toUpperCase().padStart(4, "0");
  expect(readFileSync("/proc/net/tcp", "utf8")).toContain(`0100007F:${port} 00000000:0000 0A`);

  const key = (await eventually(() => world.at("home").read("opened"))).trim().replace(`${origin}/#key=`, "");
  expect((await ask("/api/overview", { key })).status).toBe(401);
  expect((await ask("/api/enter", { key, body: {} })).body).toEqual({ secret });
  expect((await ask("/api/enter", { key, body: {} })).status).toBe(401);
});

test("where no browser opens, it says so and goes on serving", async () => {
  const { person } = await createTeam();
  const { ask, output } = await serve(person, []);
  await eventually(() => expect(output.stderr).toContain("no browser opened"));
  expect((await ask("/api/overview")).status).toBe(200);
});

test("an agent cannot start it", async () => {
  const { person, ada } = await createTeam();
  const tries = [
    ada.gitcollab("ui", "--no-open"),
    ada.gitcollab("ui", "--no-open", "--as-person"),
    person.with({ GITCOLLAB_AGENT: "ada" }).gitcollab("ui", "--no-open"),
  ];
  for (const refusal of await Promise.all(tries)) expect(refusal).toMatchObject({ code: 1, stdout: "" });
});

test("it refuses other commands, bad input, and an acceptance of what it did not show", async () => {
  const team = await createTeam();
  await team.ada.handoff({ "app.js": "1\n" });
  const [{ id, commit }] = await team.changes();
  const { ask, output } = await serve(team.person);
  const bodies = [
    "{",
    "null",
    { command: "config set", input: { key: "setup", value: "true" } },
    { command: "say", input: { text: 7 } },
    { command: "accept", input: { yes: true }, shown: "null" },
    { command: "accept", input: { id, yes: true } },
    { command: "accept", input: { id, yes: true }, shown: JSON.stringify("0".repeat(40)) },
  ];
  for (const body of bodies)
    expect(await ask("/api/jobs", { body })).toMatchObject({ status: 400, body: { error: expect.any(String) } });
  const reads = [
    "activity?id=../state&limit=5",
    `comparison?from=--output=x&to=${commit}`,
    "timeline?limit=all",
    "change?id=c-none",
    "search?text=&limit=1",
  ];
  for (const path of reads) expect((await ask(`/api/${path}`)).status).toBe(400);
  expect((await ask("/api/constructor")).status).toBe(404);
  expect(await team.changes()).toMatchObject([{ state: "approved" }]);
  expect(output.stderr).not.toContain("bug");
});

test("reading shows a handoff that no hook saw, and starts no review", async () => {
  const team = await createTeam();
  team.ada.write({ "app.js": "1\n" });
  await team.ada.git("-c", "core.hooksPath=/dev/null", "commit", "-am", `Change\n\n${TRAILER}`);
  const { ask, stop } = await serve(team.person);
  expect((await ask("/api/overview")).body.changes).toMatchObject([{ title: "Change" }]);
  await stop();
  expect(await team.events()).toEqual([]);
  expect(existsSync(join(team.person.path, ".git/collab/worker.log"))).toBe(false);
});

test("Ctrl-C stops a run that the page started, and leaves it to resume", async () => {
  const team = await createTeam();
  await team.ada.handoff({ "app.js": "1\n" });
  await team.person.ok("reopen", "Still wrong");
  team.ada.script("build", { gate: "never" });
  const { ask, stop } = await serve(team.person);
  await ask("/api/jobs", { body: { command: "resume", input: {} } });
  await team.ada.called();
  expect((await stop()).code).toBe(0);
  expect(await team.changes()).toMatchObject([{ state: "paused", hold: { reason: "stopped" } }]);
});

test("no other command loads the server's or the page's libraries", () => {
  const bundled = (file) => readFileSync(join(projectRoot, "dist", file), "utf8");
  for (const [file, mark] of [
    ["ui/server.cjs", "xdg-open"],
    ["ui/server.cjs", "Cross-Origin-Opener-Policy"],
    ["ui/page.js", "ignoreUnescapedHTML"],
  ]) {
    expect(bundled(file).includes(mark)).toBe(true);
    expect(bundled("main.cjs").includes(mark)).toBe(false);
  }
});
