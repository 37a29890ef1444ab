import { loadSource } from "../scripts/load-source.js";
import { eventsOf, planChanges } from "./history-events.js";

const { describeEntry, noteFor, parseEntry, applyEvent, emptyState } = await loadSource(
  "src/model/events/describe.ts",
  "src/model/events/event.ts",
  "src/model/change/note.ts",
  "src/model/state.ts",
);

const [JOURNAL, NOTES, KEEP, WORK] = ["collab/journal", "notes/collab", "collab/keep", "collab/bench"].map(
  (name) => `refs/${name}`,
);
const COMMITTER = "committer gitcollab <gitcollab@localhost> 1767225600 +0000\n";

/**
 * Appends about that many events of finished work to the journal, with the commits that they name and their notes.
 * No branch moves: `landed` is a descendant of HEAD that has all the accepted work, and `file` is a file in it.
 */
export async function fillJournal(shell, count) {
  const tipOf = (ref) => shell.git("for-each-ref", "--format=%(objectname)", ref);
  const [journal, notes, keep] = await Promise.all([JOURNAL, NOTES, KEEP].map(tipOf));
  const changes = planChanges(count);
  const landed = await importWork(shell, changes, keep);
  const events = eventsOf(changes, await shell.git("symbolic-ref", "--short", "HEAD"));
  requireValid(events);
  const records = events.map((event, index) =>
    commit(JOURNAL, `${describeEntry(event)}\n\n${JSON.stringify(event)}\n`, index === 0 && journal),
  );
  await fastImport(shell, records);
  const texts = events.flatMap((event) => noteFor(event) ?? []);
  await fastImport(shell, [
    commit(NOTES, `Verdicts up to ${await tipOf(JOURNAL)}\n`, notes),
    ...texts.map(({ commit, text }) => `M 100644 inline ${commit.slice(0, 2)}/${commit.slice(2)}\n${data(text)}`),
  ]);
  return { events: events.length, landed, file: changes[0].file };
}

/** Gives each round its `commit` and `tree`, and each change its `base`. */
async function importWork(shell, changes, keep) {
  const start = await shell.git("rev-parse", "HEAD");
  const input = [];
  let [base, mark] = [start, 0];
  for (const { rounds, title, file, isRejected } of changes) {
    let parent = base;
    for (const { content } of rounds) {
      input.push(commit(WORK, `${title}\n\nCollab-Status: read-only\n`, parent, ++mark));
      input.push(`M 100644 inline ${file}\n${data(content)}get-mark :${mark}\n`);
      parent = `:${mark}`;
    }
    if (isRejected) input.push(commit(KEEP, "Keep rejected work\n", keep), `merge ${parent}\n`);
    if (isRejected) keep = undefined;
    else base = parent;
  }
  input.push(commit(KEEP, "Keep accepted work\n", keep), `merge ${base}\nreset ${WORK}\n\n`);
  const commits = await fastImport(shell, input);
  const trees = await pipe(shell, ["cat-file", "--batch-check=%(objectname)"], commits.map(treeName));
  [base, mark] = [start, 0];
  for (const change of changes) {
    change.base = base;
    for (const round of change.rounds) Object.assign(round, { commit: commits[mark], tree: trees[mark++] });
    if (!change.isRejected) base = change.rounds.at(-1).commit;
  }
  return base;
}

/** A journal whose events were skipped would be quicker to read than a real one. */
function requireValid(events) {
  const state = emptyState();
  for (const event of events) {
    const entry = parseEntry(JSON.stringify(event));
    const problem = entry.type === "unreadable" ? "it is unreadable" : applyEvent(state, entry);
    if (problem) throw new Error(`${problem}: ${JSON.stringify(event)}`);
  }
}

function commit(ref, message, from, mark) {
  return `commit ${ref}\n${mark ? `mark :${mark}\n` : ""}${COMMITTER}${data(message)}${from ? `from ${from}\n` : ""}`;
}

function data(text) {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}

function treeName(commit) {
  return `${commit}^{tree}\n`;
}

function fastImport(shell, parts) {
  return pipe(shell, ["fast-import", "--quiet"], parts);
}

async function pipe(shell, args, parts) {
  const { code, stdout, stderr } = await shell.run("git", args, { input: parts.join("") });
  if (code !== 0) throw new Error(`git ${args[0]} exited ${code}\n${stderr}`);
  return stdout.split("\n");
}
