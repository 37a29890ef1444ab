import { createHash, timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";

export const strictHeaders: MiddlewareHandler = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    // With no policy allowed, the browser refuses to turn any string into markup.
    requireTrustedTypesFor: ["'script'"],
    trustedTypes: ["'none'"],
  },
});

/** Another site can point its own name at loopback, or send requests here from a tab. The browser names it both times. */
export const ownPageOnly: MiddlewareHandler<{ Bindings: HttpBindings }> = async (c, next) => {
  const { host = "", origin } = c.env.incoming.headers;
  const port = c.env.incoming.socket.localPort;
  const isOwnHost = host === `127.0.0.1:${port}` || host === `localhost:${port}`;
  if (!isOwnHost || (origin !== undefined && origin !== `http://${host}`)) {
    return c.json({ error: "only gitcollab's own page may ask this server" }, 403);
  }
  c.header("Cache-Control", "no-store");
  await next();
};

/** The secret travels in a header, because a browser sends its cookies to every port of a host. */
export function bears(c: Context, secret: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(c.req.header("Authorization") ?? ""), digest(`Bearer ${secret}`));
}
