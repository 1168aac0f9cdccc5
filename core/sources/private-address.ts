import { BlockList, isIP } from "node:net";

/** This machine, private and carrier networks, link-local, and what is reserved or multicast. */
export const PRIVATE_IPV4 = [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.168.0.0/16",
  "198.18.0.0/15",
  "224.0.0.0/3",
];

const PRIVATE = rangesOf(PRIVATE_IPV4, "ipv4");
/** All public IPv6 is in this range, so unique-local, link-local and mapped addresses are outside it. */
const GLOBAL = rangesOf(["2000::/3"], "ipv6");
/** Teredo and 6to4 wrap an IPv4 address, and no repository is hosted there. */
const TUNNELLED = rangesOf(["2001::/32", "2002::/16"], "ipv6");
/** A network without IPv4 gives every IPv4 host an address here. */
const NAT64 = rangesOf(["64:ff9b::/96"], "ipv6");
const PRIVATE_NAT64 = rangesOf(PRIVATE_IPV4.map((range) => `64:ff9b::${range}`), "ipv6", 96);

function rangesOf(ranges: string[], family: "ipv4" | "ipv6", leadingBits = 0): BlockList {
  const list = new BlockList();
  for (const [start, bits] of ranges.map((range) => range.split("/"))) {
    list.addSubnet(start!, leadingBits + Number(bits), family);
  }
  return list;
}

/** Takes an address in its usual spelling. Whatever else it is given counts as private. */
export function isPrivateAddress(address: string): boolean {
  if (isIP(address) === 4) return PRIVATE.check(address, "ipv4");
  if (isIP(address) !== 6 || address.includes("%")) return true;
  if (NAT64.check(address, "ipv6")) return PRIVATE_NAT64.check(address, "ipv6");
  return !GLOBAL.check(address, "ipv6") || TUNNELLED.check(address, "ipv6");
}

/** Names that only a local network answers for. */
export function isPrivateName(hostname: string): boolean {
  return /^[^.]*\.*$|\.(?:localhost|local|localdomain|internal|lan|home\.arpa)\.*$/.test(hostname);
}
