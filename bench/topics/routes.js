import { setTimeout as sleep } from "node:timers/promises";
import { loadSource } from "../../scripts/load-source.js";
import { servePage } from "../../test/web/serve.js";
import { answering, ENDLESS, inSmallAndLarge, OBJECTION } from "../scene.js";
import { sample, untimed } from "../timing.js";

const { reads, offered, versionOf } = await loadSource(
  "src/web/reads/reads.ts",
  "src/web/actions.ts",
  "src/web/shown.ts",
);

/** As many as the page asks for at first. */
const limit = 50;

export default (sizes) => inSmallAndLarge(sizes, everyRoute);

async function* everyRoute(scene, rounds, size) {
  const server = await servePage(scene.person);
  const ask = async (path, body) => {
    const answer = await server.ask(path, { body });
    if (answer.status !== 200) throw new Error(`${path} gave ${answer.status}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  };
  try {
    const { names, ms, row } = await sample(scene.person, rounds, async (time) => {
      const timed = async (name, action) => {
        let result;
        await time(name, async () => {
          result = await action();
        });
        return result;
      };
      const read = (name, query) => timed(name, () => ask(`/api/${name}?${new URLSearchParams(query)}`));
      const act = async (command, input, expected = 0) => {
        const shown = versionOf(await ask("/api/overview"), input.id);
        const { exit, text, error } = await timed(`action ${command}`, () => finish(ask, { command, input, shown }));
        if (exit !== expected) throw new Error(`${command} exited ${exit}: ${error ?? text}`);
      };
      await timed("the page's script", () => ask("/page.js"));
      await timed("enter", () => ask("/api/enter", {}));
      for (const part of [reviewing, sharing]) await part(scene, read, act);
    });
    for (const name of names) yield row(`${size}: ${name}`, ms(name));
    yield* untimed([...Object.keys(reads), ...offered.map((name) => `action ${name}`)], names);
  } finally {
    await server.stop();
  }
}

async function finish(ask, request) {
  const { id } = await ask("/api/jobs", request);
  for (; ; await sleep(2)) {
    const { result } = (await ask("/api/jobs")).find((job) => job.id === id);
    if (result) return result;
  }
}

async function reviewing({ ada, script, edit }, read, act) {
  script("review", ENDLESS);
  await edit();
  const { id } = await ada.json("handoff", "-m", "Edit");
  await act("stop", { id });
  script("review", answering(OBJECTION));
  await act("resume", { id }, 3);
  await read("overview");
  const { rounds, findings } = await read("change", { id });
  const [{ base, commit, verdicts }] = rounds;
  await read("comparison", { from: base, to: commit });
  await read("excerpt", { commit, path: "app.js", line: 1 });
  await read("activity", { id: verdicts[0].attempt, limit });
  await act("rule", { finding: findings[0].id, for: "driver" });
  await act("reopen", { id, report: "It still counts twice" });
  await act("reject", { id, yes: true });

  script("review", ENDLESS);
  await edit();
  const next = await ada.json("handoff", "-m", "Edit");
  await act("verdict", { id: next.id, status: "approve" });
  await read("landing", { id: next.id });
  await act("accept", { id: next.id, yes: true });
  await read("changes", { limit });
  await read("timeline", { limit });
  await read("search", { text: "lock is", limit });
  await read("jobs");
}

async function sharing({ ada, person }, read, act) {
  await act("say", { text: "Hello" });
  await read("chat", { limit });
  await act("decide", { text: "Keep it small" });
  await act("task add", { description: "Tidy up" });
  const [{ id }] = await person.json("task", "list");
  await ada.ok("task", "claim", id);
  await act("task block", { id, text: "No access" });
  await act("task release", { id });
  await read("shared", { id });
  await person.ok("reject", id, "--yes");
  await read("finished", { limit });
}
