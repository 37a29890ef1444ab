// A `command` agent that plays the steps that a test has written for it, and logs each call.
import { execSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { GITCOLLAB_AGENT: name, GITCOLLAB_TURN: turn, GITCOLLAB_OPEN_FINDINGS = "" } = process.env;
const file = (suffix) => join(process.argv[2], `${name}.${suffix}`);
const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");

const prompt = readFileSync(0, "utf8");
const open = GITCOLLAB_OPEN_FINDINGS.split(" ").filter(Boolean);
const steps = JSON.parse(read(file(turn)) || "[]");
const played = read(file(`${turn}.played`)).length;
const step = steps[Math.min(played, steps.length - 1)] ?? { status: "APPROVED", summary: "Fine.", earlier: "fixed" };
const { run, write = {}, gate, say, exit = 0, earlier, replies, ...answer } = step;

appendFileSync(file(`${turn}.played`), ".");
const ran = run && execSync(run, { encoding: "utf8" });
for (const [path, content] of Object.entries(write)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
const call = { turn, prompt, open, ran, cwd: process.cwd(), env: process.env, pid: process.pid, parent: process.ppid };
appendFileSync(file("calls"), `${JSON.stringify(call)}\n`);
while (gate && !existsSync(join(process.argv[2], gate))) await sleep(20);

// A word in place of a list applies to every open finding; a list of words, to each in turn.
const each = (given, make) =>
  open.flatMap((id, at) => [Array.isArray(given) ? given[at] : given].filter(Boolean).map((word) => make(id, word)));
const marks = each(earlier, (id, state) => ({ id, state }));
const answers = each(replies, (id, word) => ({ id, answer: word, text: `It is ${word}, see app.js:1.` }));
process.stdout.write(
  say ?? JSON.stringify({ ...answer, ...(earlier && { earlier: marks }), ...(replies && { replies: answers }) }),
);
process.exitCode = exit;
