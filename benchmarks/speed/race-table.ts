import type { Column, Row, Table } from "../../core/model/bench/result.ts";
import { ratio } from "../../core/statistics/descriptive.ts";
import type { Peer } from "../peers/peer.ts";
import { countColumn } from "../running/figures.ts";
import type { Race } from "./race.ts";

export interface Entrant extends Race {
  name: string;
  files: number;
  bytes: number;
  digest: string;
}

/** Starts the keys of a peer's figures and columns. */
export function peerKey(peers: Peer[], index: number): string {
  const { name } = peers[index]!;
  const isRepeated = peers.findIndex((peer) => peer.name === name) < index;
  return `peer_${name.replace(/\W+/g, "_")}${isRepeated ? `_${index + 1}` : ""}`;
}

export function timesSha256sum({ check, sha256sum }: Race): number | null {
  return sha256sum && ratio(check.seconds, sha256sum.seconds);
}

export function raceTable(key: string, title: string, entrants: Entrant[], peers: Peer[]): Table {
  const seconds = (key: string, label: string): Column => ({ key, label, unit: "seconds", better: "lower" });
  const memory = (key: string, label: string): Column => ({ key, label, unit: "megabytes", better: "lower" });
  return {
    key,
    title,
    columns: [
      { key: "package", label: "Package" },
      countColumn("files", "Files"),
      { key: "size", label: "Size", unit: "megabytes" },
      seconds("seconds", "reprojury"),
      memory("megabytes", "Peak"),
      seconds("sha256sum_seconds", "sha256sum"),
      { key: "times_sha256sum", label: "Ratio", unit: "ratio", better: "lower" },
      ...peers.flatMap(({ name }, index) => [
        seconds(`${peerKey(peers, index)}_seconds`, name),
        memory(`${peerKey(peers, index)}_megabytes`, "Its peak"),
      ]),
    ],
    rows: entrants.map((entrant): Row => ({
      package: entrant.name,
      files: entrant.files,
      size: entrant.bytes / 1e6,
      seconds: entrant.check.seconds,
      cpu_seconds: entrant.check.cpuSeconds,
      megabytes: entrant.check.megabytes,
      sha256sum_seconds: entrant.sha256sum?.seconds ?? null,
      times_sha256sum: timesSha256sum(entrant),
      ...Object.fromEntries(entrant.peers.flatMap((timing, index) => [
        [`${peerKey(peers, index)}_seconds`, timing?.seconds ?? null],
        [`${peerKey(peers, index)}_cpu_seconds`, timing?.cpuSeconds ?? null],
        [`${peerKey(peers, index)}_megabytes`, timing?.megabytes ?? null],
      ])),
    })),
  };
}
