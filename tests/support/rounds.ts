import { DatabaseSync } from "node:sqlite";

export const README = "# Snails\n\nCounts of snails in tide pools.\n\nRun `python fit.py` to fit the model.\n";
export const LICENCE = "MIT License\n\nPermission is hereby granted, free of charge, to any person obtaining a copy.\n";
export const SNAILS = { "README.md": README, "LICENSE": LICENCE, "fit.py": 'open("/home/ada/counts.csv")\n' };
export const WAGES = { "README.md": "# Wages\n\nTax records, by year.\n", "LICENSE": LICENCE, "wages.R": "print(2)\n" };

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

export const verdictOn = (report, id) => report.verdicts.find(({ criterion }) => criterion === id);

/** The outcome, and "kept", "again" or "none" for what became of an earlier decision. */
export function standing(report, id) {
  const { outcome, review, earlier_review } = verdictOn(report, id);
  return [outcome, review ? "kept" : earlier_review ? "again" : "none"];
}

export function alter(store, sql, ...values) {
  const database = new DatabaseSync(store);
  const { changes } = database.prepare(sql).run(...values);
  database.close();
  if (changes === 0) throw new Error(`Nothing was altered by ${sql}`);
}

/** The files under a folder that hold these bytes. */
export function holders(folder, text) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return holders(path, text);
    return new TextDecoder("latin1").decode(Deno.readFileSync(path)).includes(text) ? [name] : [];
  });
}
