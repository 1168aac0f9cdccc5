/** Keeps out other users of this machine, and the pages that its user visits. */
import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";

/** Any port, so that a tunnel works. A page that points its own name at this machine still sends that name. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::(\d+))?$/i;

const HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; " +
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "X-Content-Type-Options": "nosniff",
  // With no-referrer, a browser would not name the origin of our own forms.
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-store",
};

export function guard(token: string): MiddlewareHandler {
  const digest = (text: string): Uint8Array => createHash("sha256").update(text).digest();
  const isToken = (given: string | undefined): boolean =>
    given !== undefined && timingSafeEqual(digest(given), digest(token));
  return async (c, next) => {
    for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
    const [host = "", origin] = [c.req.header("host"), c.req.header("origin")];
    const loopback = LOOPBACK_HOST.exec(host);
    if (!loopback) {
      return c.text("This server answers only as 127.0.0.1 or localhost. Open the address that it printed.", 403);
    }
    if (origin !== undefined && origin !== `http://${host}`) {
      return c.text("Another site may not use this server.", 403);
    }
    // Browsers keep one cookie of a name for all ports.
    const cookie = `reprojury-${loopback[1] ?? 80}`;
    const isRead = c.req.method === "GET" || c.req.method === "HEAD";
    if (isRead && isToken(c.req.query("token"))) {
      setCookie(c, cookie, token, { httpOnly: true, sameSite: "Strict", path: "/" });
      const url = new URL(c.req.url);
      url.searchParams.delete("token");
      return c.redirect(url.pathname.replace(/^\/+/, "/") + url.search, 303);
    }
    if (isToken(c.req.header("authorization")?.replace(/^Bearer /i, ""))) return await next();
    if (!isToken(getCookie(c, cookie))) {
      return c.text(
        "This page needs the server's token, which is new at each start. Open the address that `reprojury serve` " +
          "printed in another tab, and then reload this one. Nothing that was stored is lost.",
        401,
      );
    }
    if (!isRead && origin === undefined) {
      return c.text("A change needs an Origin header, or the token as a Bearer.", 403);
    }
    await next();
  };
}
