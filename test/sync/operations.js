// Events that clones can race each other with, drafted from what one clone knows.
const among = (list, pick) => list[pick % list.length];
const later = "2100-01-01T00:00:00.000Z";

export const drafts = {
  decide: ({ serial }) => ({ type: "decided", text: `Decision ${serial}`, ruledOut: [], paths: [] }),
  handOff: ({ serial, commit, tree }) => ({
    type: "handoff",
    by: "ada",
    change: `c-${serial}`,
    opens: { title: `Change ${serial}`, author: "ada", target: "main" },
    ...{ round: 1, commit, tree, base: commit, intent: "Change it", ruledOut: [], hasChecks: false, maxRounds: 5 },
    ...{ reviewers: ["person"], finalReviewers: [] },
  }),
  standIn({ state, clone, pick }) {
    const change = among(
      state.changes.filter((each) => each.clone !== clone),
      pick,
    );
    const claim = { type: "attempt", round: 1, job: "review", agent: "rex", standsIn: "person" };
    return change && { ...claim, change: change.id, holder: "h-1", expires: later };
  },
  judge({ state, clone, pick, serial, commit, tree }) {
    const attempt = state.changes.flatMap(({ attempts }) => attempts).find((each) => each.clone === clone);
    const change = attempt?.change ?? among(state.changes, pick)?.id;
    const findings = pick % 2 ? [] : [{ id: `f-${serial}`, severity: "high", title: "Wrong", detail: "" }];
    const verdict = {
      type: "verdict",
      round: 1,
      status: pick % 2 ? "APPROVED" : "CHANGES_REQUESTED",
      summary: "",
      findings,
    };
    const subject = { base: commit, commit, tree, stat: { files: 0, added: 0, removed: 0 }, checks: [], earlier: [] };
    return change && { ...verdict, ...subject, change, attempt: attempt?.id, by: attempt?.agent ?? "person" };
  },
  rule({ state, pick }) {
    const change = among(
      state.changes.filter(({ findings }) => findings.length > 0),
      pick,
    );
    const side = among(["driver", "reviewer"], pick);
    return (
      change && {
        type: "ruling",
        change: change.id,
        finding: change.findings[0].id,
        title: "Wrong",
        side,
        text: "So be it",
      }
    );
  },
  say: ({ serial }) => ({ type: "said", text: `@bob, message ${serial}`, mentions: ["bob"] }),
  file: ({ serial }) => ({
    type: "filed",
    task: `t-${serial}`,
    title: "Do it",
    description: "",
    ruledOut: [],
    paths: [],
    after: [],
  }),
  claim: ({ state }) => state.tasks[0] && { type: "claimed", by: "ada", task: state.tasks[0].id, until: later },
  release({ state, clone }) {
    const claim = state.tasks.map(({ standing }) => standing.claim).find((each) => each?.clone === clone);
    return claim && { type: "released", by: "ada", task: claim.task, claim: claim.id, text: "Enough" };
  },
  plan({ state, pick, serial, commit }) {
    const move = pick % 3 ? { type: "interjected" } : { type: "plan-closed", outcome: "rejected" };
    if (state.plans[0]) return { ...move, plan: state.plans[0].id, text: "Less" };
    const roles = { architect: "ada", challenger: "bob", swap: false, holder: "h-1" };
    return { type: "planned", plan: `p-${serial}`, title: "Plan it", goal: "", target: "main", commit, ...roles };
  },
  reject: ({ state }) => state.changes[0] && { type: "rejected", change: state.changes[0].id },
};
