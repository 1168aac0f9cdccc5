import { testDefects, testEvents } from "../../../support/programs.ts";

testEvents("a.jl", [
  [
    "Julia builds paths",
    'const d = "data"\nfor n in ["a", "b"]\n CSV.read("$d/$(n).csv", DataFrame)\nend\nreaddlm(d * "/" * string(1, ".txt"))',
    ["read data/a.csv", "read data/b.csv", "read data/1.txt"],
  ],
  ["Julia includes from the file's own folder", {
    "s/a.jl": 'include("b.jl")\nCSV.File(joinpath(DATA, "a.csv"))',
    "s/b.jl": 'DATA = joinpath(@__DIR__, "..", "data")',
  }, ["read s/b.jl", "read data/a.csv"]],
  ["Julia picks a method by its arguments", 'f(a; d = "in") = readdlm("$d/$a")\nf(a, b) = readdlm(b)\nf("x.txt")', [
    "read in/x.txt",
    "read * (unreached)",
  ]],
  ["Julia's do blocks", 'cd("out") do\n open("a.txt", "w") do io\n  write(io, "text")\n end\nend\nreadlines("b.txt")', [
    "write out/a.txt",
    "read b.txt",
  ]],
  ["Julia's guards and macros", 'isfile("a.jld2") && @load "a.jld2" x\n@time savefig(p, "f.pdf")', [
    "read a.jld2 (guarded)",
    "write f.pdf",
  ]],
  ["Julia takes the command's arguments", "CSV.File(ARGS[1])", ["read a.csv"], "a.csv"],
  ["Julia loads the package's own module", {
    "a.jl": "using Tides\nTides.fit()",
    "src/Tides.jl": 'module Tides\nfit() = readdlm(datadir("a.txt"))\nend',
  }, ["read data/a.txt"]],
]);

testDefects("a.jl", [
  ["Julia 1.0 removed it", "srand(1)", ["removed-api a.jl:1?"], /Random\.seed!/],
  ["Nothing includes the function's file", { "a.jl": "draw_all(1)", "b.jl": "draw_all(x) = x" }, [
    "undefined-name a.jl:1?",
  ], /include\("b\.jl"\)/],
  ["The function's file is loaded by another call", {
    "a.jl": 'evalfile("b.jl")\ndraw_all(1)',
    "b.jl": "draw_all(x) = x",
  }, []],
  ["The function's file is included", { "a.jl": 'include("b.jl")\ndraw_all(1)', "b.jl": "draw_all(x) = x" }, []],
  ["The README names the function's file", {
    "a.jl": "draw_all(1)",
    "b.jl": "draw_all(x) = x",
    "README.md": "Load b.jl first.",
  }, []],
  ["The README names an older Julia", { "a.jl": "srand(1)", "README.md": "Needs Julia 0.6." }, []],
]);
