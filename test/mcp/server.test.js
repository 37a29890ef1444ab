import { expect, onTestFinished, test } from "vitest";
import { freshWorld } from "../support/fresh-world.js";
import { approves, blocker, createTeam, eventually, isAlive, objects, TRAILER } from "../support/team.js";
import { connectClient } from "./client.js";

async function connect(shell, name) {
  const client = await connectClient(shell, name);
  const errors = [];
  client.onerror = (error) => errors.push(error);
  onTestFinished(() => client.close());
  const call = async (tool, given = {}, options = {}) => {
    const result = await client.callTool({ name: tool, arguments: given }, undefined, options);
    return { text: result.content[0].text, isError: result.isError, ...result.structuredContent };
  };
  return { client, call, errors, names: async () => (await client.listTools()).tools.map((tool) => tool.name) };
}

test("the official client drives a whole round", async () => {
  const { ada, bob, person } = await createTeam();
  bob.script("review", objects([blocker("The value is wrong")]), approves());
  const { call, errors } = await connect(ada);

  ada.write({ "app.js": "export const value = 1;\n" });
  const first = await call("handoff", { message: "Set the value", ruledOut: ["A constant"], wait: true });
  expect(first).toMatchObject({ exit: 3, meaning: "changes requested", isError: false });
  expect(first.text).toMatch(/The value is wrong.*exit 3: changes requested$/s);
  expect(first.text).not.toMatch(/[\ufdd0-\ufdd6]/);

  expect(await call("reply", { finding: first.data.findings[0].id, message: "Now 2", fixed: true })).toMatchObject({
    exit: 0,
  });
  ada.write({ "app.js": "export const value = 2;\n" });
  await call("handoff", { message: "Mend the value" });
  expect(await call("wait")).toMatchObject({ exit: 0, data: { state: "approved", author: "ada", round: 2 } });
  await person.ok("accept", "--yes");
  expect(person.read("app.js")).toBe("export const value = 2;\n");
  expect(errors).toEqual([]);
});

test("the tools are the agents' commands, and none of the person's", async () => {
  const { ada } = await createTeam();
  const { client, call, names } = await connect(ada);
  const offered = await names();
  expect(offered).toEqual(
    expect.arrayContaining(["handoff", "wait", "withdraw", "reply", "status", "log", "agent_list"]),
  );
  const withheld =
    "accept reject rule reopen verdict init uninstall config_set config_trust agent_add ui open watch mcp";
  expect(offered.filter((name) => withheld.split(" ").includes(name))).toEqual([]);
  await expect(call("accept")).rejects.toThrow("there is no tool named accept");

  const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === "handoff");
  expect(inputSchema).toMatchObject({ required: ["message"], properties: { wait: { type: "boolean" } } });
  for (const [tool, given, problem] of [
    ["handoff", {}, "is required"],
    ["handoff", { message: 7 }, "must be text"],
    ["status", { asPerson: true }, "takes no asPerson"],
    ["show", { follow: true }, "takes no follow"],
  ]) {
    expect(await call(tool, given)).toMatchObject({ isError: true, exit: 2, text: expect.stringContaining(problem) });
  }
});

test("it is an agent in the person's checkout too, whatever the client calls itself", async () => {
  const { person } = await createTeam();
  for (const [shell, name, caller] of [
    [person, "Some Editor", "some-editor"],
    [person, "Person", "mcp-client"],
    [person.with({ GITCOLLAB_AGENT: "person" }), "gitcollab", "mcp-client"],
    [person.with({ GITCOLLAB_AGENT: "bob" }), "Some Editor", "bob"],
  ]) {
    expect((await (await connect(shell, name)).call("status")).data.caller).toBe(caller);
  }
});

test("a headless turn gets only the tools that read, and an agent's CLI only the text", async () => {
  const { bob } = await createTeam();
  const { names, call } = await connect(bob.with({ GITCOLLAB_TURN: "review" }), "codex-mcp-client");
  expect(await names()).toContain("status");
  await expect(call("run", { task: "Build" })).rejects.toThrow("no tool named run");
  expect(await call("status")).toEqual({ isError: false, text: expect.stringContaining("No change is open") });
});

test("a long call reports progress and can be cancelled, and the review goes on", async () => {
  const team = await createTeam();
  team.bob.script("review", approves({ gate: "go" }));
  const { call } = await connect(team.ada);
  team.ada.write({ "app.js": "export const value = 1;\n" });
  await call("handoff", { message: "Set the value" });
  expect(await call("wait", { timeout: "0s" })).toMatchObject({ exit: 5, isError: false });

  const cancel = new AbortController();
  const onprogress = ({ message }) => cancel.abort(new Error(message));
  await expect(call("wait", {}, { signal: cancel.signal, onprogress })).rejects.toThrow(
    /bob reviews|wait is under way/,
  );
  team.open("go");
  expect(await call("wait")).toMatchObject({ exit: 0 });
  expect(team.bob.calls()).toHaveLength(1);
});

test("it starts the review of a commit made in a sandbox, and exits when its client hangs up in a call", async () => {
  const { ada, bob } = await createTeam();
  bob.script("review", approves({ gate: "never" }));
  const { client, call } = await connect(ada);
  await ada.with({ SANDBOX_RUNTIME: "1" }).commit(`Set the value\n\n${TRAILER}`, { "app.js": "1\n" });
  await bob.called();

  const { pid } = client.transport;
  const waiting = call("wait").catch(() => "closed");
  await client.close();
  expect(await waiting).toBe("closed");
  await eventually(() => expect(isAlive(pid)).toBe(false));
});

test("a claim ends with the connection that made it", async () => {
  const team = await createTeam();
  const { id } = await team.person.json("task", "add", "Set the value");
  const { client, call } = await connect(team.ada);
  expect(await call("task_claim", { id })).toMatchObject({ exit: 0 });
  await client.close();
  await eventually(async () =>
    expect(await team.events("released")).toMatchObject([{ task: id, text: "its session ended" }]),
  );
});

test("outside a repository it starts, and each call says what is wrong", async () => {
  const { call } = await connect(freshWorld().at("home"));
  expect(await call("status")).toMatchObject({
    isError: true,
    text: expect.stringContaining("not in a git repository"),
  });
});
