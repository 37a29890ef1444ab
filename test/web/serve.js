import { once } from "node:events";
import { request } from "node:http";

/** Starts `gitcollab ui` in that shell. The caller ends it with `stop`. */
export async function servePage(shell, flags = ["--no-open"]) {
  const running = shell.gitcollab("ui", ...flags);
  const failed = running.then(({ stderr }) => Promise.reject(new Error(`ui ended: ${stderr}`)));
  await Promise.race([once(running.child.stdout, "data"), failed]);
  const [address] = running.output.stdout.split("\n");
  const { origin, hash } = new URL(address);
  const secret = hash.replace("#key=", "");

  /** Node's own client, because `fetch` does not let a caller name the Host. */
  const ask = async (path, { headers = {}, body, key = secret } = {}) => {
    const all = { ...(key && { Authorization: `Bearer ${key}` }), ...headers };
    const sent = request(origin + path, { method: body === undefined ? "GET" : "POST", headers: all, agent: false });
    const [response] = await once(sent.end(typeof body === "string" ? body : JSON.stringify(body)), "response");
    const text = Buffer.concat(await response.toArray()).toString();
    const isJson = response.headers["content-type"]?.includes("json");
    return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  const stop = () => {
    running.child.kill("SIGINT");
    return running;
  };
  return { address, origin, secret, ask, stop, output: running.output };
}
