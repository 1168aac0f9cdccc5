import type { Doc, Docs, Hit } from "../docs/docs.ts";
import { uniqueBy } from "../words.ts";

const ON_METHOD = /appendix|supplement|protocol|method|procedure|code.?book|coding|agreement|reliability/i;

/** The documents in which authors tell what they did. Transcripts and questionnaires speak for other people. */
export function accountsIn({ all, guides }: Docs): Doc[] {
  return all.filter((doc) =>
    guides.includes(doc) || (ON_METHOD.test(doc.entry.name) && !/transcript|consent|survey/i.test(doc.entry.name))
  );
}

/** The authors' sentences that fit, each once. File trees count, since READMEs explain their files in them. */
export function statementsOn(docs: Docs, subject: RegExp): Hit[] {
  const hits = docs.find(subject, { within: accountsIn(docs), code: true });
  // A bibliography's titles tell what others did.
  const own = hits.filter(({ passage }) =>
    !/^\W*(?:\d+\W+)?(?:references|bibliography|related work)\W*$/i.test(passage.heading.slice(0, 40))
  );
  return uniqueBy(own, ({ sentence }) => sentence);
}
