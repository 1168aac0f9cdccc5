const SIGNALS = { SIGINT: 130, ...Deno.build.os !== "windows" && { SIGTERM: 143 } };

export interface ScratchFolder extends Disposable {
  path: string;
}

/** A temporary folder that goes with its `using` block, or when the run is interrupted: it may hold a gigabyte. */
export function scratchFolder(purpose: string): ScratchFolder {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: `reprojury-${purpose}-` }));
  const remove = (): void => Deno.removeSync(path, { recursive: true });
  const exits = Object.entries(SIGNALS).map(([signal, code]) =>
    [signal as Deno.Signal, () => Deno.exit(code)] as const
  );
  addEventListener("unload", remove);
  for (const [signal, exit] of exits) Deno.addSignalListener(signal, exit);
  return {
    path,
    [Symbol.dispose](): void {
      for (const [signal, exit] of exits) Deno.removeSignalListener(signal, exit);
      removeEventListener("unload", remove);
      remove();
    },
  };
}
