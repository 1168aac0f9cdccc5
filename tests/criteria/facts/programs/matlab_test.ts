import assert from "node:assert/strict";
import { parseMatlab } from "../../../../criteria/facts/programs/matlab/parser.ts";
import { evaluate } from "../../../support/machine.ts";
import { testDefects, testEvents } from "../../../support/programs.ts";
import { soupOf, testProperty } from "../../../support/property.ts";

const DETIDE = "function y = detide(x)\ny = x - mean(x);\nend";

testEvents("a.m", [
  [
    "MATLAB builds paths",
    "d = 'data'; x = d';\nload(fullfile(d, ['a' num2str(2) '.mat']));\nreadtable(sprintf('%s/%02d.csv', d, 3));\nimread(d + \"/b.png\");",
    ["read data/a2.mat", "read data/03.csv", "read data/b.png"],
  ],
  ["MATLAB's command form", "cd data\nload grid.mat x y % why\nsave -v7.3 out", [
    "read data/grid.mat",
    "write data/out.mat",
  ]],
  [
    "MATLAB's cells, loops and switches",
    "names = {'a', 'b'};\nfor i = 1:numel(names)\n switch names{i}\n  case {'a'}, f = 'x.csv';\n  otherwise, f = 'y.csv';\n end\n csvread(f);\nend",
    ["read x.csv", "read y.csv"],
  ],
  [
    "MATLAB's structures outlast a branch on the system",
    "if ispc\n o.d = '.\\in\\';\nelse\n o.d = './in/';\nend\no.n = 1;\nload([o.d 'a.mat'])",
    ["read in/a.mat"],
  ],
  ["MATLAB's functions, their outputs and nargin", {
    "a.m": "[~, f] = paths();\nload(f)",
    "paths.m":
      "function [a, b] = paths(d)\nif nargin < 1, d = 'in'; end\na = 1; b = inner(d);\n\nfunction p = inner(d)\np = [d '/a.mat'];",
  }, ["read in/a.mat"]],
  ["MATLAB's scripts share a workspace", { "a.m": "setup\nload(p)", "setup.m": "p = 'a.mat';" }, ["read a.mat"]],
  ["MATLAB runs a script in its own folder", { "a.m": "run('s/b.m')\nload('c.mat')", "s/b.m": "load('b.mat')" }, [
    "read s/b.m",
    "read s/b.mat",
    "read c.mat",
  ]],
  ["MATLAB knows its own place", {
    "s/a.m": "here = fileparts(mfilename('fullpath'));\nload(fullfile(here, '..', 'a.mat'))",
  }, ["read a.mat"]],
  ["MATLAB finds data on its path", { "a.m": "addpath data\nload grid", "data/grid.mat": "" }, ["read data/grid.mat"]],
  [
    "MATLAB's guards and comments",
    "%{\nload a.mat\n%}\nif exist('b.mat', 'file'), load('b.mat'); end\ntry\n load('c.mat');\ncatch err\nend",
    ["read b.mat (guarded)", "read c.mat (guarded)"],
  ],
  [
    "MATLAB's listings",
    "f = dir('in/*.csv');\nfor k = 1:length(f)\n readmatrix(fullfile(f(k).folder, f(k).name));\nend",
    ["read in/*.csv"],
  ],
]);

testDefects("a.m", [
  ["MATLAB's function is off the path", { "a.m": "y = detide([1 2 3]);", "lib/detide.m": DETIDE }, [
    "function-not-on-path a.m:1",
  ], /addpath\('lib'\)/],
  [
    "Only Octave has the function",
    "function y = a(x)\ny = vec(x);",
    ["missing-function a.m:2? (unreached)"],
    /Octave has/,
  ],
  ["The package is for Octave", { "a.m": "function y = a(x)\ny = vec(x);", "README.md": "Tested with Octave 8." }, []],
  ["Its folder is added", { "a.m": "addpath(genpath(pwd));\ny = detide(1);", "lib/deep/detide.m": DETIDE }, []],
  ["The README says to add it", {
    "a.m": "y = detide(1);",
    "lib/detide.m": DETIDE,
    "README.md": "Add lib to your MATLAB path.",
  }, []],
  [
    "The script that sets the path is not called",
    { "a.m": "y = detide(1);", "lib/detide.m": DETIDE, "setpath.m": "addpath lib" },
    ["function-not-on-path a.m:1?"],
    /Call setpath/,
  ],
  ["MATLAB's function is absent", "[a, b] = fit_tides(1);\nc = tidefit(1, 2, 3);\nd = fitlm(a, b);", [
    "missing-function a.m:1",
    "missing-function a.m:2?",
  ], /fit_tides\.m/],
  ["Other people's toolboxes are not the authors' files", "spm_vol('a'); load_nii('a');\nload_gauges('a');", [
    "missing-function a.m:2",
  ]],
  ["Its file is spelt otherwise", { "a.m": "Detide('a')", "detide.m": DETIDE }, ["wrong-case a.m:1"]],
  ["A loaded variable is no function", "load('a.mat');\nx = tide_level(1, 2) + tide_all(:, 1, 2);", []],
  ["Compiled functions and classes count", {
    "a.m": "fast_fit('a'); my_class('b');",
    "fast_fit.c": "",
    "@my_class/my_class.m": "",
  }, []],
  ["Code that asks for a function is ready for its absence", "if exist('fit_tides')\n fit_tides('a')\nend", []],
  ["MATLAB's block has no end", "x = 1;\nfor i = 1:3\n if x\n  x = 2;\nend", ["syntax-error a.m:2"]],
  ["MATLAB's bracket is open", "x = max(1, [2 3);", ["syntax-error a.m:1"]],
  ["MATLAB has removed it", { "a.m": "x = wavread('a.wav');", "README.md": "Needs MATLAB R2020a." }, [
    "removed-api a.m:1",
  ], /audioread/],
]);

Deno.test("Objective-C is not taken for MATLAB that does not parse", () => {
  assert.equal(parseMatlab('#import "a.h"\n@implementation A\n- (void)f { [self g:\'a]; }\n@end'), undefined);
});

testProperty("whatever the text, MATLAB's parser ends and what it gives is walked", [
  soupOf(
    ..."if for end function switch case try a load ( ) [ ] { } ' \" = ~ @ . : ; , + % ... 1".split(" "),
    " ",
    "\n",
  ),
], async (code) => {
  const line = parseMatlab(code)?.fault?.line ?? 1;
  assert.ok(line >= 1 && line <= code.split("\n").length);
  await evaluate({ "a.m": code });
});
