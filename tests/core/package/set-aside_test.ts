import assert from "node:assert/strict";
import { memoryPackage } from "../../support/memory-package.ts";
import { concat } from "./fixtures.ts";

const CASES = {
  vendored: `node_modules/a/index.js web/vendor/lib.php third_party/x/y.cc external/eigen/Core.h myenv/pyvenv.cfg
    myenv/bin/activate conda/conda-meta/history conda/lib/os.py renv/activate.R renv/library/a/DESCRIPTION
    packrat/lib/a.R ado/plus/x.ado libs/r/reghdfe.ado libs/r/reghdfe.sthlp js/app.min.js js/jquery-3.6.0.js gradlew
    gradle/wrapper/gradle-wrapper.properties report_files/libs/a/b.js report_files/bootstrap-3.3.5/css/x.css`,
  generated: `.ipynb_checkpoints/a.py src/__pycache__/a.pyc .Rproj.user/x .Rhistory .idea/a.xml target/classes/a.txt
    out/CMakeCache.txt out/Makefile tool.egg-info/PKG-INFO paper/main.aux`,
  log: "run.log stata/a.smcl a.Rout slurm-123.out job.o123456 nohup.out",
  own: `README.md renv.lock src/main.py src/bootstrap.R src/log.py ado/mine.ado data/external/prices.txt
    external/rates.csv build/make_data.do env/grid_world.py lib/util.R target/firms.csv results/model.out
    logs/parse.py report_files/figure-html/a.svg vendors.csv tool/README.md tool/CMakeCache.txt`,
};

for (const wrapper of ["", "study-1.0/", "vendor/", "external/build/"]) {
  Deno.test(`files are set aside by their path inside the package${wrapper && `, under ${wrapper}`}`, async () => {
    const expected = Object.entries(CASES).flatMap(([kind, list]) =>
      list.split(/\s+/).map((path) => [wrapper + path, kind])
    );
    const pkg = await memoryPackage(Object.fromEntries(expected.map(([path]) => [path, "text\n"])));
    const judged = pkg.files.map(({ path, setAside }) => [path, setAside ?? "own"]);
    assert.deepEqual(Object.fromEntries(judged), Object.fromEntries(expected));
  });
}

Deno.test("compiled programs are set aside, and binary data and images are not", async () => {
  const binary = concat([0, 1, 2, 3]);
  const files = {
    "a.dll": binary,
    "b": concat([0x7f], "ELF", binary),
    "c.dta": binary,
    "d.png": binary,
    "e.obj": "v 1 2\n",
  };
  const { files: judged } = await memoryPackage(files);
  assert.deepEqual(judged.map(({ setAside }) => setAside), ["binary", "binary", undefined, undefined, undefined]);
});
