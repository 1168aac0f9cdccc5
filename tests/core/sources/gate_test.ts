import assert from "node:assert/strict";
import { Gate } from "../../../core/sources/gate.ts";
import { isPrivateAddress } from "../../../core/sources/private-address.ts";
import { proxyFor } from "../../../core/sources/proxy.ts";
import { Tokens } from "../../../core/sources/tokens.ts";

// A gate only looks names up, and here it does so in this table. Nothing in this file opens a connection.
const NAMES: Record<string, string[]> = {
  "public.example": ["203.0.113.7", "2001:db8::7"],
  "inside.example": ["10.1.2.3"],
  "other-inside.example": ["fd00::1"],
  "mixed.example": ["203.0.113.7", "::ffff:10.0.0.1"],
};
const REFUSED = { kind: "private-address", next: /--allow-private/ };

function gate(origin: "user" | "paper", { allowPrivate = false, env = {} } = {}) {
  const asked: string[] = [];
  const resolve = (name: string): Promise<string[]> => {
    asked.push(name);
    return NAMES[name] ? Promise.resolve(NAMES[name]) : Promise.reject(new Error("No such name"));
  };
  const inner = new Gate({ origin, allowPrivate }, { env, resolve, standIns: {} });
  return { asked, admit: (url: string, sentBy?: Parameters<Gate["admit"]>[1]) => inner.admit(new URL(url), sentBy) };
}

Deno.test("a paper's link may not lead to a private address, however it is spelt", async () => {
  const hosts = `127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 127.0.0.1. 0 10.0.0.1 172.31.255.255 192.168.0.1
    169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 [::] [::1] [0:0:0:0:0:0:0:1] [fe80::1] [fc00::1] [ff02::1]
    [::ffff:127.0.0.1] [::ffff:a00:1] [::127.0.0.1] [64:ff9b::10.0.0.1] [2002:7f00:1::] localhost LOCALHOST. a.localhost
    printer.local intranet db.internal inside.example other-inside.example mixed.example`;
  for (const host of hosts.split(/\s+/)) {
    for (const scheme of ["http", "https", "git"]) {
      await assert.rejects(gate("paper").admit(`${scheme}://${host}/r`), REFUSED, `${scheme}://${host}`);
    }
  }
});

Deno.test("addresses just outside the private ranges are public", () => {
  const open =
    "9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 2001:db8::1 64:ff9b::cb00:7107";
  assert.deepEqual(open.split(" ").filter(isPrivateAddress), []);
});

Deno.test("--allow-private lets a paper's link through", async () => {
  const route = await gate("paper", { allowPrivate: true }).admit("git://0x7f.1:9000/r");
  assert.deepEqual([route.addresses, route.private], [["127.0.0.1"], true]);
});

Deno.test("the user may name a private host, but a public one may not lead to any", async () => {
  const { admit } = gate("user");
  const inside = await admit("http://inside.example/");
  await admit("http://other-inside.example/", inside);
  const storage = await admit("https://public.example/", inside);
  await admit("http://inside.example/next-file");
  await assert.rejects(admit("http://inside.example/", storage), REFUSED);
  await assert.rejects(admit("http://inside.example:8080/"), REFUSED);
});

Deno.test("a name with a public address among its private ones vouches for no other host", async () => {
  const { admit } = gate("user");
  await assert.rejects(admit("http://inside.example/", await admit("http://mixed.example/")), REFUSED);
});

Deno.test("a name is looked up once, and a local one not at all", async () => {
  const { admit, asked } = gate("paper");
  await admit("https://public.example/a");
  await admit("https://public.example/b");
  await assert.rejects(admit("https://printer.local/"), REFUSED);
  assert.deepEqual(asked, ["public.example"]);
});

Deno.test("behind a proxy, a name need not resolve, and one that is private is still refused", async () => {
  const env = { https_proxy: "proxy.example:3128" };
  await assert.rejects(gate("paper").admit("https://unknown.example/"), { kind: "unreachable" });
  assert.equal((await gate("paper", { env }).admit("https://unknown.example/")).proxy, "http://proxy.example:3128/");
  await assert.rejects(gate("paper", { env }).admit("https://inside.example/"), REFUSED);
});

Deno.test("NO_PROXY covers a domain and its subdomains, and loopback needs no entry", () => {
  const env = { ALL_PROXY: "http://proxy.example", NO_PROXY: ".uni.edu, lab.org" };
  const hosts = ["uni.edu", "git.uni.edu", "a.lab.org", "collab.org", "127.0.0.1:80", "localhost"];
  assert.deepEqual(hosts.filter((host) => proxyFor(new URL(`https://${host}`), env)), ["collab.org"]);
});

Deno.test("a token goes to its own hosts alone, over https", () => {
  const services = ["GITHUB", "GITLAB", "ZENODO", "OSF", "FIGSHARE", "DATAVERSE"];
  const env = Object.fromEntries(services.map((service) => [`${service}_TOKEN`, "secret"]));
  const variableFor = (url: string, more = {}) =>
    new Tokens({ ...env, ...more }).for(new URL(url))?.source.split(" ").pop();
  assert.equal(variableFor("https://github.com/"), "GITHUB_TOKEN");
  assert.equal(variableFor("https://files.de-1.osf.io/"), "OSF_TOKEN");
  assert.equal(variableFor("https://data.uni.edu/", { DATAVERSE_HOST: "data.uni.edu" }), "DATAVERSE_TOKEN");
  assert.equal(variableFor("https://git.uni.edu/", { GITLAB_HOST: "https://git.uni.edu/" }), "GITLAB_TOKEN");
  assert.equal(variableFor("https://gitlab.com/", { GITLAB_HOST: "git.uni.edu" }), undefined);
  const others = `http://github.com https://github.com:8443 https://github.com.example.org https://o.github.io
    https://sandbox.zenodo.org https://notosf.io https://dataverse.harvard.edu https://gitlab.uni.edu`;
  assert.deepEqual(others.split(/\s+/).filter((url) => variableFor(url)), []);
});
