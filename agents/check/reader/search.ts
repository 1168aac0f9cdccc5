import type { Scope } from "../../../core/model/criterion.ts";
import type { Excerpt } from "../../../core/model/finding.ts";
import type { Role } from "../../../core/package/names.ts";
import type { Package } from "../../../core/package/types.ts";
import type { Paper } from "../../../core/paper/types.ts";
import { fuse } from "../../../core/search/fusion.ts";
import { PassageIndex } from "../../../core/search/index.ts";
import { packagePassages, paperPassages } from "../../../core/search/passages.ts";
import { type UnknownFile, unknownFiles } from "../../../core/search/unknown-files.ts";

/** The package and the paper are searched apart, as neither is evidence for the other's criteria. */
export class Search {
  #indexes: Partial<Record<Scope, PassageIndex>> = {};

  constructor(readonly sources: { pkg?: Package; paper?: Paper }, readonly roles: Record<string, Role> = {}) {}

  find(scope: Scope, query: string, nearest: readonly number[] = []): Excerpt[] {
    const index = this.index(scope);
    return index.excerpts(fuse(index.ranked(query), nearest), query);
  }

  texts(scope: Scope, most: number): string[] {
    return this.index(scope).passages.slice(0, most).map(({ heading, text }) => `${heading}\n${text}`);
  }

  unknownFiles(): UnknownFile[] {
    return this.sources.pkg ? unknownFiles(this.sources.pkg) : [];
  }

  index(scope: Scope): PassageIndex {
    const { pkg, paper } = this.sources;
    const cut = () =>
      (scope === "paper" ? paper && paperPassages(paper) : pkg && packagePassages(pkg, this.roles)) ?? [];
    return this.#indexes[scope] ??= new PassageIndex(cut(), this.sources);
  }
}
