import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import type { Session } from "../flows/context.ts";
import { codeOf } from "../system/errors.ts";
import { toColour, toPlain } from "../views/style.ts";
import { createPrompter } from "./prompter.ts";

export function terminalSession(json: boolean): Session {
  const session: Session = {
    surface: "cli",
    wantsData: json,
    holder: process.env.GITCOLLAB_SESSION,
    cwd: process.cwd(),
    env: { ...process.env },
    signal: abortOnSignals(),
    now: () => new Date(),
    progress: (text) => print(2, text, isatty(2)),
    emit: ({ data, text }) => (json ? write(1, `${toJson(data)}\n`) : print(1, text, isatty(1))),
  };
  if (!json && isatty(0) && isatty(2)) session.prompter = createPrompter(session);
  if (!json && isatty(1)) session.redraw = redraw;
  return session;
}

/** Long lines are cut and not wrapped, so that the top of the text stays on the screen. */
function redraw(text: string): void {
  write(1, "\x1b[H\x1b[J\x1b[?7l");
  print(
    1,
    text
      .split("\n")
      .slice(0, (process.stdout.rows || 1000) - 1)
      .join("\n"),
    true,
  );
  write(1, "\x1b[?7h");
}

/** JSON leaves the C1 controls as they are, and a terminal acts on them. */
function toJson(data: unknown): string {
  return JSON.stringify(data ?? null).replace(/[\x7f-\x9f]/g, (unit) => `\\u00${unit.charCodeAt(0).toString(16)}`);
}

function print(fd: 1 | 2, text: string, isTerminal: boolean): void {
  if (text === "") return;
  const hasColour = isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  write(fd, `${hasColour ? toColour(text) : toPlain(text)}\n`);
}

/** Not `process.stdout`: its stream is slow to set up. */
function write(fd: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(fd, bytes, done);
    } catch (error) {
      if (codeOf(error) === "EPIPE" || codeOf(error) === "EIO") return;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** The first signal asks the command to end cleanly; a second one ends the process. */
function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // Not `once`: the libraries' own listeners end the process when they find no other.
    const abort = () => {
      controller.abort();
      setImmediate(() => process.off(name, abort));
    };
    process.on(name, abort);
  }
  return controller.signal;
}
