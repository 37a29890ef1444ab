// The entry of dist/ui/server.cjs, which keeps these libraries out of every other command's start-up.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { streamSSE } from "hono/streaming";
import open from "open";
import type { Answer, Backend } from "./backend.ts";
import { bears, ownPageOnly, strictHeaders } from "./guard.ts";

export interface Server {
  /** With the secret, in the part that a browser never sends. */
  address: string;
  /** Resolves to whether a browser took it. */
  openInBrowser(): Promise<boolean>;
  close(): void;
}

const MAX_REQUEST_BYTES = 1024 * 1024;
const pageFiles = {
  "index.html": "text/html",
  "page.js": "text/javascript",
  "page.css": "text/css",
  "icon.svg": "image/svg+xml",
};

export async function startServer(backend: Backend): Promise<Server> {
  const [secret, ticket] = [randomBytes(32).toString("base64url"), randomBytes(32).toString("base64url")];
  const server = createServer(getRequestListener(routes(backend, secret, ticket).fetch));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const addressWith = (key: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/#key=${key}`;
  return {
    address: addressWith(secret),
    async openInBrowser() {
      // Other users can read a browser's command line, so it gets a key that works once.
      const exit = open(addressWith(ticket)).then((opener) => once(opener, "exit"));
      return (await exit.catch(() => []))[0] === 0;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function routes(backend: Backend, secret: string, ticket: string): Hono {
  const app = new Hono();
  app.use(strictHeaders, ownPageOnly);
  for (const [name, type] of Object.entries(pageFiles)) {
    const content = readFileSync(join(backend.files, name), "utf8");
    const headers = { "Content-Type": `${type}; charset=utf-8` };
    app.get(name === "index.html" ? "/" : `/${name}`, (c) => c.body(content, 200, headers));
  }

  let isTicketSpent = false;
  app.use("/api/*", async (c, next) => {
    const hasTicket = c.req.path === "/api/enter" && !isTicketSpent && bears(c, ticket);
    isTicketSpent ||= hasTicket;
    if (hasTicket || bears(c, secret)) return next();
    return c.json({ error: "this page has no valid key", hint: "open the address that `gitcollab ui` printed" }, 401);
  });
  const send = (c: Context, { status, body }: Answer) => c.json(body as object, status);
  app.post("/api/enter", (c) => c.json({ secret }));
  app.get("/api/rings", (c) =>
    streamSSE(c, async (stream) => {
      const stop = backend.listen((ring) => stream.writeSSE({ data: ring }));
      const left = new Promise<void>((resolve) => stream.onAbort(resolve));
      await stream.writeSSE({ data: "ready" });
      await left;
      stop();
    }),
  );
  app.get("/api/:name", async (c) => send(c, await backend.read(c.req.param("name"), c.req.query())));
  app.post("/api/jobs", bodyLimit({ maxSize: MAX_REQUEST_BYTES }), async (c) =>
    send(c, await backend.act(await c.req.json().catch(() => undefined))),
  );
  return app;
}
