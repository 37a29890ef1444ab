import { setTimeout as sleep } from "node:timers/promises";
import { connectClient } from "../../test/mcp/client.js";
import { APPROVAL, answering, ENDLESS, inSmallAndLarge, OBJECTION } from "../scene.js";
import { sample, untimed } from "../timing.js";

export default (sizes) => inSmallAndLarge(sizes, everyTool);

async function* everyTool(scene, rounds, size) {
  await scene.person.ok("sync", "--yes");
  const client = await connectClient(scene.ada);
  try {
    const { names, ms, row } = await sample(scene.ada, rounds, async (time) => {
      /** `expected` is the exit code when all goes well. Gives the tool's data. */
      const call = async (name, input = {}, expected = 0) => {
        let result;
        await time(name, async () => {
          result = await client.callTool({ name, arguments: input }, undefined, { timeout: 600_000 });
        });
        const { exit, data } = result.structuredContent;
        if (exit !== expected) throw new Error(`${name} exited ${exit}: ${result.content[0].text}`);
        return data;
      };
      for (const part of [reviewing, building, sharing, team]) await part(scene, call);
    });
    for (const name of names) yield row(`${size}: ${name}`, ms(name));
    yield* untimed(
      (await client.listTools()).tools.map(({ name }) => name),
      names,
    );
  } finally {
    await client.close();
  }
}

// The server is a process of the scene, so these wait for verdicts and not for `idle`.

async function reviewing({ ada, person, script, edit, landedFile }, call) {
  script("review", ENDLESS);
  await edit();
  await call("handoff", { message: "Edit" });
  await call("withdraw");
  await edit();
  await ada.ok("handoff", "-m", "Edit");
  await call("stop");
  script("review", answering(OBJECTION));
  await call("resume", {}, 3);
  const [{ id }] = (await call("wait", {}, 3)).findings;
  await call("status");
  await call("show");
  await call("log", { count: 20 });
  await call("reply", { finding: id, message: "It does not" });
  await person.ok("rule", id, "--for", "driver");
  const before = await person.git("rev-parse", "main");
  await person.ok("accept", "--yes");
  await call("verify", { range: `${before}..main` });
  await call("why", { place: `${landedFile}:1` });
}

async function building({ person, script }, call) {
  script("review", answering(APPROVAL));
  script("build", "echo $$ >built.txt; echo Done");
  await call("run", { task: "Build it", driver: "bob" });
  await person.ok("accept", "--yes");
  await person.commit("Edit by hand", { "by-hand.txt": `${Math.random()}\n` });
  await call("review", { range: "main~1..main" });
  script("plan", "echo 'Edit one file.'");
  script("debate", answering({ agrees: true, objections: [] }));
  await person.ok("reject", (await call("plan", { task: "Plan it" }, 4)).id, "--yes");
}

async function sharing({ person, ada }, call) {
  await call("say", { text: "Hello" });
  await call("decide", { text: "Keep it small" });
  await call("brief");
  const { id } = await call("task_add", { description: "Tidy up" });
  await call("task_list");
  await call("task_claim", { id });
  await call("task_note", { id, text: "Begun" });
  await call("task_block", { id, text: "No access" });
  await ada.ok("task", "block", id, "--clear");
  await call("task_release", { id });
  await ada.ok("task", "claim", id);
  await call("task_done", { id });
  await person.ok("accept", id, "--yes");
  const given = await person.json("task", "add", "Build more");
  await call("task_give", { id: given.id, to: "bob" });
  const isDone = async () => (await person.json("task", "list"))[0].state === "awaiting-acceptance";
  for (const deadline = Date.now() + 120_000; Date.now() < deadline && !(await isDone()); ) await sleep(100);
  await person.ok("accept", given.id, "--yes");
  await call("sync");
}

async function team({ person }, call) {
  await call("config_show");
  await call("agent_list");
  await call("path", { agent: "ada" });
  await person.ok(
    "accept",
    (await call("agent_propose", { name: "cy", command: ["true"], role: "reviewer" })).id,
    "--yes",
  );
  await call("agent_promote", { name: "cy" });
  await person.ok("agent", "remove", "cy");
}
