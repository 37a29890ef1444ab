import { approves, createTeam, objects } from "../support/team.js";

const upload = (guard, pause) => `import { setTimeout as sleep } from "node:timers/promises";
import { request } from "./http.js";

const ATTEMPTS = 3;

/** Sends one file, and tries again when the server is busy. */
export async function upload(file, url) {
  for (let attempt = 1; ; attempt++) {
    const response = await request(url, { method: "POST", body: file });
${guard}    if (response.ok || attempt === ATTEMPTS) return response;
    await sleep(${pause});
  }
}
`;
const before = `import { request } from "./http.js";

export async function upload(file, url) {
  return request(url, { method: "POST", body: file });
}
`;
const twice = {
  severity: "high",
  file: "src/upload.js",
  line: 9,
  title: "A retried POST can store the file twice",
  detail: "When the response is lost after the server has stored the file, the next attempt stores it again.",
};
const refused = {
  ...twice,
  severity: "minor",
  line: 10,
  title: "A refused upload is retried",
  detail: "A 4xx will not pass later.",
};

export const draft = {
  approach: "Split each file into parts of 8 MB, and record the parts that the server has confirmed.",
  files: ["src/upload.js", "src/parts.js"],
  tradeoffs: ["Fixed parts are simpler than adaptive ones, and slower on a fast link"],
  risks: ["A file that changes between two attempts"],
  slices: [
    { title: "Upload in parts", description: "With no change to the interface." },
    { title: "Resume from the record", description: "Skip the confirmed parts." },
  ],
};

/** A stall in round 3, an approved change, an agreed plan, tasks, talk, a decision and a proposal. */
export async function createBusyTeam() {
  const team = await createTeam({
    agents: { ada: {}, bob: {}, cleo: {} },
    config: { checks: { test: "node --test" }, sandbox: false },
    files: { "src/upload.js": before, "package.json": '{ "type": "module" }\n' },
    repository: { name: "uploader" },
  });
  const { person, ada, bob, cleo } = team;
  await ada.ok("decide", "Uploads go through src/http.js", "--reason", "It holds the proxy settings", "--paths", "src");
  ada.script("plan", draft);
  bob.script(
    "debate",
    { agrees: false, objections: ["Nothing says where the record is kept"] },
    { agrees: true, objections: [] },
  );
  await person.gitcollab("plan", "Resume large uploads");
  await person.ok("task", "add", "Report the progress of an upload", "--paths", "src/progress.js");
  const { id: task } = await ada.json("task", "add", "Find out which proxies drop long requests");
  await bob.ok("task", "claim", task);
  await bob.ok("task", "done", task, "-m", "Only the staging proxy does, after 60 s.");
  const { id: held } = await person.json("task", "add", "Cancel an upload with Ctrl-C");
  await cleo.ok("task", "claim", held);
  await cleo.ok("task", "note", held, "-m", "The signal reaches request(); the pause is next.");
  await ada.ok("agent", "propose", "docs", "-m", "Keeps the manual in step with the code", "--", "./tools/docs-agent");

  const lost = "A lost response still leads to a second copy. Send an idempotency key.";
  bob.script(
    "review",
    objects([twice, refused], { summary: "Retrying is right, but not for every failure." }),
    objects([], { earlier: ["open", "fixed"], summary: "Refusals now end it. The double store remains." }),
    objects([{ ...twice, line: 9, detail: lost }], {
      earlier: "open",
      summary: "The pause is better. The double store remains.",
    }),
  );
  const guard = "    if (response.status < 500) return response;\n";
  await ada.handoff({ "src/upload.js": upload("", "1000") }, "Retry failed uploads");
  await ada.handoff({ "src/upload.js": upload(guard, "1000") }, "Give up on a refusal");
  const [{ id: stalled, findings }] = await team.changes();
  const reason = "The server names each file by its hash, so a second copy replaces the first.";
  await ada.ok("reply", findings[0].id, "-m", reason);
  await ada.handoff({ "src/upload.js": upload(guard, "500 * 2 ** attempt") }, "Wait longer after each attempt");

  const minor = {
    severity: "minor",
    file: "src/size.js",
    line: 2,
    title: "Stops at megabytes",
    detail: "2 GB shows as 2000 MB.",
  };
  ada.script(
    "review",
    approves({ status: "MINOR_ISSUES", summary: "Rounds correctly at each boundary.", findings: [minor] }),
  );
  const size =
    'export function sizeText(bytes) {\n  return bytes < 1e6 ? bytes + " B" : Math.round(bytes / 1e6) + " MB";\n}\n';
  await cleo.handoff({ "src/size.js": size }, "Show file sizes in readable units", "--prove");
  bob.script("chat", { say: "No: src/http.js sets no time limit of its own. @person, shall I file a task?" });
  await person.ok("say", "@bob does anything on our side end a long upload?");
  await bob.called(bob.calls().filter(({ turn }) => turn !== "chat").length + 1);
  await team.idle();
  const { changes, plans } = await person.json("status");
  return { ...team, ids: { stalled, approved: changes[1].id, plan: plans[0].id, task } };
}
