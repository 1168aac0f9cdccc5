import { hash } from "node:crypto";
import { scratch } from "./scratch.ts";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";

type Files = Record<string, string>;

async function zipOf(files: Files) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false });
  for (const [name, text] of Object.entries(files)) await zip.add(name, new TextReader(text));
  return await zip.close();
}

function tarOf(files: Files, compression: "z" | "j") {
  using folder = scratch(files);
  for (const name of Object.keys(files)) Deno.chmodSync(folder.path(name), 0o755);
  const args = [`-c${compression}f`, "-", ...Object.keys(files)];
  return new Deno.Command("tar", { args, cwd: folder.root }).outputSync().stdout;
}

/** A build backend that needs nothing, and runs `code` first. */
export function projectFiles(name: string, version: string, code = ""): Files {
  return {
    "pyproject.toml": `[project]\nname = "${name}"\nversion = "${version}"\n` +
      '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
    "backend.py": `import os, zipfile
def build_wheel(folder, *rest, **more):
    told = []
    exec(${JSON.stringify(code)}, {"told": told})
    with zipfile.ZipFile(os.path.join(folder, "${name}-${version}-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("${name}.py", "told = %r" % told)
        wheel.writestr("${name}-${version}.dist-info/METADATA", "Metadata-Version: 2.1\\nName: ${name}\\nVersion: ${version}\\n")
        wheel.writestr("${name}-${version}.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("${name}-${version}.dist-info/RECORD", "")
    return "${name}-${version}-py3-none-any.whl"
`,
  };
}

/** Serves tiny packages as PyPI, CRAN and conda-forge do. `variables` are the settings that send a user's tools to it. */
export function localRegistry() {
  const served = new Map<string, string | Uint8Array>();
  const releases = new Map<string, object[]>();
  const conda: Record<string, object> = {};
  const requests: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const path = new URL(request.url).pathname;
    requests.push(path);
    const [, name] = /^\/simple\/(.+)\/$/.exec(path) ?? [];
    if (releases.has(name)) {
      const headers = { "content-type": "application/vnd.pypi.simple.v1+json" };
      return Response.json({ meta: { "api-version": "1.1" }, name, files: releases.get(name) }, { headers });
    }
    if (path.endsWith("/repodata.json")) return Response.json({ packages: path.includes("/noarch/") ? conda : {} });
    return served.has(path) ? new Response(served.get(path)) : new Response("", { status: 404 });
  });
  const address = `http://127.0.0.1:${server.addr.port}`;
  const release = (name: string, filename: string, content: Uint8Array, day: string, python?: string) => {
    served.set(`/files/${filename}`, content);
    releases.getOrInsert(name, []).push(
      {
        filename,
        "url": `/files/${filename}`,
        "hashes": {},
        "upload-time": `${day}T00:00:00Z`,
        "requires-python": python,
      },
    );
  };
  return {
    address,
    requests,
    variables: {
      UV_DEFAULT_INDEX: `${address}/simple`,
      CONDA_CHANNEL_ALIAS: `${address}/conda`,
      RENV_CONFIG_REPOS_OVERRIDE: `${address}/cran/latest`,
      JULIA_PKG_SERVER: `${address}/julia`,
    },
    /** By default it holds a module of its name, with a `version`. */
    async wheel(
      name: string,
      version: string,
      more: { needs?: string[]; day?: string; files?: Files; scripts?: string; python?: string; tag?: string } = {},
    ) {
      const { needs = [], day = "2020-01-01", scripts = "", tag = "py3-none-any" } = more;
      const stem = `${name.replaceAll("-", "_")}-${version}`;
      const content = await zipOf({
        ...more.files ?? { [`${name}.py`]: `version = "${version}"` },
        [`${stem}.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n` +
          needs.map((need) => `Requires-Dist: ${need}\n`).join(""),
        [`${stem}.dist-info/WHEEL`]: `Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: ${tag}\n`,
        [`${stem}.dist-info/entry_points.txt`]: `[console_scripts]\n${scripts}`,
        [`${stem}.dist-info/RECORD`]: "",
      });
      release(name, `${stem}-${tag}.whl`, content, day, more.python);
    },
    /** `code` runs as it is built, and what it adds to `told` is in the module. */
    sdist(name: string, version: string, code: string) {
      const files = Object.entries(projectFiles(name, version, code)).map((
        [path, text],
      ) => [`${name}-${version}/${path}`, text]);
      release(name, `${name}-${version}.tar.gz`, tarOf(Object.fromEntries(files), "z"), "2020-01-01");
    },
    /** `snapshot` is a day, `latest`, or `archive` for a release that has been replaced. */
    rPackage(name: string, version: string, { imports = "", snapshot = "latest", code = "" } = {}) {
      const fields = `Package: ${name}\nVersion: ${version}\n${imports && `Imports: ${imports}\n`}`;
      const content = tarOf({
        [`${name}/DESCRIPTION`]:
          `${fields}Title: T\nDescription: D.\nLicense: MIT\nAuthor: A\nMaintainer: A <a@example.org>\nByteCompile: no\nStagedInstall: no\n`,
        [`${name}/NAMESPACE`]: "",
        ...code && { [`${name}/R/code.R`]: code },
      }, "z");
      const folder = snapshot === "archive"
        ? `/cran/latest/src/contrib/Archive/${name}`
        : `/cran/${snapshot}/src/contrib`;
      served.set(`${folder}/${name}_${version}.tar.gz`, content);
      served.set(`${folder}/PACKAGES`, `${served.get(`${folder}/PACKAGES`) ?? ""}${fields}\n`);
    },
    condaPackage(name: string, version: string, files: Files, depends: string[] = []) {
      const index = {
        name,
        version,
        build: "0",
        build_number: 0,
        depends,
        subdir: "noarch",
        noarch: "generic",
        timestamp: 1.6e12,
      };
      const paths = Object.entries(files).map(([_path, text]) => (
        { _path, path_type: "hardlink", sha256: hash("sha256", text), size_in_bytes: text.length }
      ));
      const info = {
        "info/index.json": JSON.stringify(index),
        "info/paths.json": JSON.stringify({ paths, paths_version: 1 }),
      };
      const content = tarOf({ ...files, ...info }, "j");
      const file = `${name}-${version}-0.tar.bz2`;
      served.set(`/conda/conda-forge/noarch/${file}`, content);
      conda[file] = { ...index, size: content.length, md5: hash("md5", content), sha256: hash("sha256", content) };
    },
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
