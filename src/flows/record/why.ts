import { isAbsolute, relative, resolve, sep } from "node:path";
import { type Commit, isAncestor, readCommit } from "../../git/history.ts";
import { type Blamed, blameLine, isShallow, readDescendants } from "../../git/lineage.ts";
import type { Repo } from "../../git/repo.ts";
import { faultOf } from "../../model/change/approval.ts";
import type { Change, Finding } from "../../model/change/change.ts";
import { storyCollector } from "../../model/story.ts";
import { titleOf } from "../../model/text.ts";
import { type Ledger, readLedger } from "../../store/ledger.ts";
import { usageError } from "../../system/errors.ts";
import { isWithin } from "../../system/files.ts";
import { realPathOf } from "../../system/folders.ts";
import type { Explanation, Origin } from "../../views/sync/why.ts";
import type { Context } from "../context.ts";
import { findHint } from "./hints.ts";
import { type Link, linksTo } from "./links.ts";

const MAX_LATER = 100;
const NEAR_LINES = 15;

export async function explainLine(context: Context, place: string): Promise<Explanation> {
  const { repo } = context;
  const { file, line } = parsePlace(context, place);
  const [blamed, ledger] = await Promise.all([blameLine(repo, file, line), readLedger(repo)]);
  const known = { file, line, text: blamed.text, hasJournal: !ledger.isEmpty };
  if (!blamed.commit) return { ...known, origins: [] };
  const commit = await readCommit(repo, blamed.commit);
  const isCutOff = commit.parents.length === 0 && isShallow(repo);
  const { changes, how } = isCutOff ? { changes: [], how: undefined } : await findOrigin(repo, ledger, commit);
  return {
    ...known,
    commit: commit.commit,
    title: titleOf(commit.message),
    was: { file: blamed.file, line: blamed.line },
    isCutOff,
    how,
    isCertain: how !== undefined && how !== "title" && how !== "trailer",
    origins: changes.map((change) => originOf(ledger, change, blamed)),
  };
}

function parsePlace({ repo, cwd }: Context, place: string): { file: string; line: number } {
  // Compilers and editors add a column.
  const [, path = "", line] = /^(.+?):(\d+)(?::\d+)?:?$/s.exec(place.trim()) ?? [];
  if (!Number(line)) throw usageError(`${place} names no line`, "give it as <file>:<line>, such as src/app.js:40");
  const full = isAbsolute(path) ? realPathOf(path) : resolve(realPathOf(cwd), path);
  if (!isWithin(repo.cwd, full)) throw usageError(`${path} is outside the repository`);
  return { file: relative(repo.cwd, full).split(sep).join("/"), line: Number(line) };
}

/** The line's commit can be any commit of a change, so the handoff is looked for above it too. */
async function findOrigin(
  repo: Repo,
  ledger: Ledger,
  commit: Commit,
): Promise<{ changes: Change[]; how: Explanation["how"] }> {
  const link = (await bestLink(repo, ledger, commit, commit)) ?? (await linkAbove(repo, ledger, commit));
  if (link) return { changes: link.matches.map(({ change }) => change), how: link.how };
  const hint = findHint(ledger, commit);
  return { changes: hint ? [hint.change] : [], how: hint?.how };
}

async function linkAbove(repo: Repo, ledger: Ledger, commit: Commit): Promise<Link | undefined> {
  for (const top of await readDescendants(repo, commit.commit, MAX_LATER)) {
    const mayEndChange =
      top.parents.length > 1 || [top.commit, titleOf(top.message)].some((key) => ledger.find(key)[0]);
    const link = mayEndChange && (await bestLink(repo, ledger, top, commit));
    if (link) return link;
  }
  return undefined;
}

/** Among the links that end at `top` and take in `commit`, an approved one if there is one. */
async function bestLink(repo: Repo, ledger: Ledger, top: Commit, { commit }: Commit): Promise<Link | undefined> {
  let first: Link | undefined;
  for await (const link of linksTo(repo, ledger, top)) {
    const isApproved = !link.matches.some(faultOf);
    if (await isAncestor(repo, commit, link.from)) {
      // That change starts above the commit, and a longer reach is not worth the search.
      if (isApproved) break;
    } else if (isApproved || link.how === "handoff") return link;
    else first ??= link;
  }
  return first;
}

function originOf(ledger: Ledger, change: Change, { file, line }: Blamed): Origin {
  const distance = (finding: Finding) => (finding.line ? Math.abs(finding.line - line) : 0);
  const near = change.findings.filter((finding) => finding.file === file && distance(finding) <= NEAR_LINES);
  const [task, plan] = [change.forTask, change.forPlan?.id].map((id) =>
    (id ? ledger.about(id) : []).reverse().map(storyCollector()).find(Boolean),
  );
  return {
    change,
    near: near.toSorted((a, b) => distance(a) - distance(b)),
    task: task?.kind === "task" ? task.task : undefined,
    plan: plan?.kind === "plan" ? plan.plan : undefined,
    decisions: ledger.about(change.id).filter((entry) => entry.type === "decided"),
  };
}
