import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { addStop } from "../../flows/drive/drive.ts";
import { stopSeries } from "../../flows/drive/series.ts";
import { isDriven } from "../../flows/handoff/whereabouts.ts";
import { pickChange } from "../../flows/pick.ts";
import { namesOneOf, pickOne } from "../../flows/share/pick.ts";
import type { Change } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import type { Plan } from "../../model/plan.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { requireHandIn } from "../review/reply.ts";

export async function stop(context: Context, { id }: { id?: string }): Promise<Outcome> {
  const { caller, repo } = context;
  const isRunning = (change: Change) => {
    const isRun = isDriven(repo, change) && phaseOf(change) !== "approved";
    return change.attempts.length > 0 || (!change.hold && (isRun || phaseOf(change) === "in-review"));
  };
  const { stopped, plan } = await decideAndDispatch(context, (tx, found) => {
    const own = tx.state.changes.filter(
      (change) => change.clone === tx.clone && (caller.kind === "person" || change.writers.includes(caller.name)),
    );
    const { plans } = tx.state;
    const plan = namesOneOf(id, "p", plans) ? pickOne("plan", plans, id) : undefined;
    const one = id && !plan ? [pickChange(context, found, id, { described: "running", test: isRunning })] : undefined;
    const named = one ?? own.filter(({ forPlan }) => !plan || forPlan?.id === plan.id);
    for (const change of named) requireHandIn(context, change);
    const text = `by ${caller.kind === "person" ? "the person" : caller.name}`;
    const running = named.filter(isRunning);
    for (const change of running) addStop(tx, change, text);
    // Between two slices there is no change to pause, and an agent could otherwise go on with the plan.
    const isBetween = ({ id, holder }: Plan) =>
      caller.kind === "person" && isHolderAlive(repo, holder) && !running.some(({ forPlan }) => forPlan?.id === id);
    const debates = (plan ? [plan] : id ? [] : plans).filter(
      (each) => each.clone === tx.clone && !each.hold && (!each.isApproved || isBetween(each)),
    );
    // An agent halts a debate only by naming it.
    const halted = caller.kind === "person" || plan ? debates : [];
    for (const debate of halted)
      tx.add({ type: "halted", plan: debate.id, reason: "stopped", text: `stopped ${text}` });
    return { stopped: [...running, ...halted], plan };
  });
  const series = id && !plan ? [] : stopSeries(context, plan?.id);
  const between = stopped.length > 0 ? [] : series.map((each) => each.plan ?? "board");
  return {
    data: { stopped: [...stopped.map((change) => change.id), ...between] },
    text:
      lines(
        ...stopped.map((change) => `Stopped ${change.id}: ${change.title}. \`gitcollab resume ${change.id}\` goes on.`),
        ...between.map((name) => `Stopped ${name === "board" ? "the board" : name} between two runs.`),
      ) || "Nothing is running.",
  };
}
