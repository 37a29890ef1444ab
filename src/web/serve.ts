import { type Context, contextFor, openContext, type Session } from "../flows/context.ts";
import { shippedPath } from "../system/installation.ts";
import { dim } from "../views/style.ts";
import type { Answer, Ring } from "./http/backend.ts";
import { createJobs } from "./jobs.ts";
import { problemOf } from "./problem.ts";
import { type Query, reads } from "./reads/reads.ts";
import { ringOnChanges } from "./rings.ts";

/** Serves the page until the person interrupts it. */
export async function servePage(terminal: Session, { open }: Record<string, unknown>): Promise<void> {
  const [{ repo }, { startServer }] = await Promise.all([openContext(terminal), import("./http/server.ts")]);
  const session: Session = { ...terminal, surface: "web", wantsData: false, prompter: undefined, emit() {} };
  const listeners = new Set<(ring: Ring) => void>();
  const ring = (what: Ring) => {
    for (const listener of listeners) listener(what);
  };
  const jobs = createJobs(session, repo, ring);
  const known: Record<string, (context: Context, query: Query) => unknown> = { ...reads, jobs: jobs.list };
  const answer = async (work: () => unknown): Promise<Answer> => {
    try {
      return { status: 200, body: await work() };
    } catch (thrown) {
      return problemOf(session, thrown);
    }
  };
  const server = await startServer({
    files: shippedPath("dist", "ui"),
    read: async (name, query) =>
      Object.hasOwn(known, name)
        ? answer(() => known[name]?.(contextFor(session, repo), query))
        : { status: 404, body: { error: `there is no ${name} to read` } },
    act: (request) => answer(() => jobs.start(request)),
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  });
  const ringing = ringOnChanges(repo, ring, session.signal);
  terminal.emit({ data: { url: server.address }, text: server.address });
  terminal.progress(dim("The address holds a secret: whoever has it can act as you. Ctrl-C ends the page."));
  if (open !== false) {
    server.openInBrowser().then((isOpen) => isOpen || terminal.progress("note: no browser opened; open the address"));
  }
  await ringing.finally(server.close);
  await jobs.ended();
}
