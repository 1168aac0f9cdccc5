import { running } from "./running.ts";

/** `reprojury serve` in a user's workplace, with a client that is no browser. */
export async function serve(user, args: string[] = [], env = {}) {
  const process = running(user.spawn(["serve", ...args.includes("--port") ? [] : ["--port", "0"], ...args], { env }));
  const [link, origin, token] = await process.says(/(http:\S+)\/\?token=(\S+)/);
  const request = async (path: string, init: RequestInit = {}) => {
    const response = await fetch(origin + path, {
      ...init,
      headers: { authorization: `Bearer ${token}`, ...init.headers },
    });
    return {
      status: response.status,
      path: new URL(response.url).pathname,
      text: await response.text(),
      headers: response.headers,
    };
  };
  const post = (path: string, fields = {}) => request(path, { method: "POST", body: new URLSearchParams(fields) });
  return { ...process, link, origin, token, request, post };
}
