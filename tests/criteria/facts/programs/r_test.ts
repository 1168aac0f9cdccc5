import assert from "node:assert/strict";
import { evaluate } from "../../../support/machine.ts";
import { testDefects, testEvents } from "../../../support/programs.ts";

const chunk = (code, options = "") => `\`\`\`{r${options}}\n${code}\n\`\`\`\n`;

testEvents("a.R", [
  [
    "R builds paths from variables",
    `d <- "data"\nread.csv(file.path(d, paste0("a", 1, ".csv")))\nreadRDS(sprintf("%s/%02d.rds", d, 3))`,
    ["read data/a1.csv", "read data/03.rds"],
  ],
  [
    "R fills glue templates",
    `cfg <- list(dir = "in")\ncfg$name <- "a"\nread.csv(glue::glue("{cfg$dir}/{cfg$name}.csv"))`,
    ["read in/a.csv"],
  ],
  ["R copies a list that it changes", `a <- list(p = "a.csv")\nb <- a\nb$p <- "b.csv"\nread.csv(a$p)`, ["read a.csv"]],
  [
    "R finds a function past a variable of its name",
    `file.path <- "x"\nc <- 1\nread.csv(file.path(file.path, c("a.csv")))`,
    ["read x/a.csv"],
  ],
  [
    "R follows pipes, and a path after named data",
    `library(dplyr)\ncars %>% filter(speed > 1) %>% write.csv("a.csv")\nsaveRDS(object = cars, "b.rds")`,
    ["write a.csv", "write b.rds"],
  ],
  [
    "R follows loops and apply",
    `for (y in 2001:2002) read.csv(paste0(y, ".csv"))\nlapply(c("a", "b"), function(n) readRDS(paste0(n, ".rds")))\npurrr::map("c", ~ readLines(.x))`,
    ["read 2001.csv", "read 2002.csv", "read a.rds", "read b.rds", "read c"],
  ],
  [
    "R matches an argument by the start of its name",
    `f <- function(x, directory = "a") read.csv(file.path(directory, x))\nf(dir = "b", "t.csv")`,
    ["read b/t.csv"],
  ],
  ["R takes one case of a switch", `read.csv(switch("b", a = "a.csv", b = , c = "c.csv", "d.csv"))`, ["read c.csv"]],
  ["R sources with the caller's variables", {
    "a.R": `root <- "data"\nsource("lib/b.R")\nread.csv(p)`,
    "lib/b.R": `p <- file.path(root, "a.csv")`,
  }, ["read lib/b.R", "read data/a.csv"]],
  ["R sources a whole folder", {
    "a.R": `for (f in list.files("R", full.names = TRUE)) source(f)\ng()`,
    "R/g.R": `g <- function() read.csv("a.csv")`,
  }, ["list R", "read R/*", "read a.csv"]],
  ["R moves to the script's own folder", {
    "s/a.R": `setwd(dirname(rstudioapi::getSourceEditorContext()$path))\nread.csv("../a.csv")`,
  }, ["read a.csv"]],
  ["R's here starts at the project", { "p/s/a.R": `setwd("p/s")\nread.csv(here::here("a.csv"))`, "p/p.Rproj": "" }, [
    "read p/a.csv",
  ]],
  ["R's here keeps the root that its first path showed", {
    "a.R": `setwd("s")\nread.csv(here::here("data", "a.csv"))\npdf(here::here("out", "a.pdf"))`,
    "data/a.csv": "",
    "s/out/README.md": "",
  }, ["read data/a.csv", "write out/a.pdf"]],
  [
    "R's guards are known",
    `if (file.exists("a.rds")) readRDS("a.rds")\ntry(readRDS("b.rds"))\ntryCatch(readRDS("c.rds"), error = function(e) stop(e))`,
    ["read a.rds (guarded)", "read b.rds (guarded)", "read c.rds"],
  ],
  [
    "R restores the folder on exit",
    `f <- function() {\nold <- setwd("s")\non.exit(setwd(old))\nread.csv("a.csv")\n}\nf()\nread.csv("b.csv")`,
    ["read s/a.csv", "read b.csv"],
  ],
  [
    "R takes the command's arguments",
    `args <- commandArgs(trailingOnly = TRUE)\nread.csv(args[2])\nread.csv(grep("^x", args, value = TRUE))`,
    ["read b.csv", "read x.csv"],
    "x.csv b.csv",
  ],
  [
    "R takes optparse's options",
    `library(optparse)\no <- parse_args(OptionParser(option_list = list(make_option(c("-i", "--in"), default = "a.csv"), make_option("--out", default = "o.csv"))))\nwrite.csv(read.csv(o$\`in\`), o$out)`,
    ["read b.csv", "write o.csv", "unknown-option a.R:2"],
    "-i b.csv --seed 1",
  ],
  ["R Markdown has parameters, and chunks that do not run", {
    "a.Rmd": `---\nparams:\n  file: a.csv\n---\n${chunk("read.csv(params$file)")}${
      chunk(`read.csv("b.csv")`, ", eval=FALSE")
    }${chunk(`#| eval: false\nread.csv("c.csv")`)}${chunk(`read.csv("d.csv")`, ", error=TRUE")}`,
  }, ["read a.csv", "read d.csv (guarded)"]],
  ["A rendered document runs in its own folder", {
    "a.R": `rmarkdown::render("doc/b.Rmd")\nread.csv("c.csv")`,
    "doc/b.Rmd": chunk(`read.csv("b.csv")`),
  }, ["read doc/b.Rmd", "read doc/b.csv", "read c.csv"]],
  ["R borrows a setting that another script makes", {
    "a.R": `read.csv(file.path(raw, "a.csv"))`,
    "setup.R": `raw <- "data/raw"`,
  }, ["read data/raw/a.csv"]],
]);

testDefects("a.R", [
  ["R calls what nothing loads", `ggplot(cars, aes(speed, dist))`, ["undefined-name a.R:1"], /Add library\(ggplot2\)/],
  ["R pipes with what nothing loads", `cars %>% head()`, ["undefined-name a.R:1"], /%>%/],
  ["R attaches what a package brings", `library(tidyverse)\ncars %>% ggplot(aes(speed)) + geom_bar()`, []],
  [
    "R attaches in a loop",
    `for (p in c("ggplot2", "lme4")) library(p, character.only = TRUE)\nggplot(lmer())\nMatrix()\nfit_all()`,
    ["undefined-name a.R:4"],
  ],
  ["An unfamiliar package may bring anything", `library(tides)\nfit_all(levels2)`, []],
  ["An earlier script may have attached it", { "a.R": `ggplot()`, "b.R": `library(ggplot2)` }, []],
  [
    "A script with its own list of packages lacks one",
    { "a.R": `library(dplyr)\nmutate(cars, a = str_c(speed))`, "b.R": `library(stringr)` },
    ["undefined-name a.R:2?"],
    /only other scripts/,
  ],
  ["The README may say to attach it", { "a.R": `ggplot()`, "README.md": "```r\nlibrary(ggplot2)\n```" }, []],
  ["R uses an object that nothing makes", `fit <- lm(dist ~ speed, cars)\nsummary(fti)`, ["undefined-name a.R:2"]],
  [
    "Columns, formulas and labels are no objects",
    `subset(cars, speed > 1)\nlm(y ~ s(x), cars, weights = w)\nplot(1, main = expression(italic(x)))\ncars[speed, .(n)]`,
    [],
  ],
  ["A workspace may hold any object", { "a.R": `load("a.RData")\nsummary(fit)`, "a.RData": "" }, []],
  ["R calls a function above its definition", `f(1)\nf <- function(x) x`, ["undefined-name a.R:1"], /line 2/],
  ["R gives an argument that its function lacks", `f <- function(x) x\nf(1, seed = 2)`, ["wrong-arguments a.R:2"]],
  ["R refuses an open bracket", `x <- 1\nf(x,\ny <- 2`, ["syntax-error a.R:2"], /never closed/],
  ["R refuses a Windows path with single backslashes", `setwd("C:\\Users\\ada")`, ["syntax-error a.R:1"], /no escape/],
  ["R refuses else on a line of its own", `if (TRUE) 1\nelse 2`, ["syntax-error a.R:2"]],
  [
    "R takes else on a line of its own within braces",
    `{ if (TRUE) 1\nelse 2 }; x <- r"(C:\\d)"; y <- \\(a) a |> sum()`,
    [],
  ],
  ["R refuses two expressions on one line", `install these first`, ["syntax-error a.R:1"]],
  ["R loads a package that CRAN withdrew", `library(rgdal)`, ["removed-api a.R:1?"], /sf/],
  [
    "R calls what the locked version has removed",
    { "a.R": `library(Matrix)\nrBind(1, 2)`, "renv.lock": `{"Packages": {"Matrix": {"Version": "1.6-1"}}}` },
    ["removed-api a.R:2"],
    /rbind/,
  ],
]);

Deno.test("R survives deep and endless code", async () => {
  const { events } = await evaluate({
    "a.R": `f <- function() f()\nf()\nsource("a.R")\nrepeat {}\nx <- ${"(".repeat(3000)}1\n${")".repeat(3000)}`,
  });
  assert.deepEqual(events, ["read a.R"]);
});
