import { walk } from "../../core/system/walk.ts";

const RESULT_PLACE = /(?:^|[/_ -])(?:results?|outputs?|tables?|logs?|figures?|figs?|plots?)(?:[/_. -]|\d)/i;

/** The files of a package that look like its results: notebooks, logs, and what lies in a folder or under a name for results. */
export function shippedOutputs(folder: string): { path: string; size: number }[] {
  return [...walk(folder)].flatMap(({ path, info }) =>
    info?.isFile() && !/readme|node_modules/i.test(path) &&
      (/\.(?:ipynb|log|out)$/.test(path) || RESULT_PLACE.test(path))
      ? [{ path, size: info.size }]
      : []
  );
}
