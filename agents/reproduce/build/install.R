# Installs packages from source into the working folder. Arguments: NAME or NAME@VERSION. REPOSITORIES lists where from.
wanted <- strsplit(commandArgs(TRUE), "@", fixed = TRUE)
versions <- setNames(vapply(wanted, `[`, "", 2), vapply(wanted, `[`, "", 1))
repositories <- strsplit(Sys.getenv("REPOSITORIES"), " ")[[1]]
report <- function(word, names) if (length(names)) cat("\nreprojury:", word, names, "\n")
give_up <- function(word, names) if (length(names)) { report(word, names); quit(status = 1) }

.libPaths(c(getwd(), .libPaths()))
# With this agent, a server that has binaries for Linux sends them.
options(timeout = 600, Ncpus = parallel::detectCores(), HTTPUserAgent = sprintf(
  "R/%s R (%s %s %s %s)", getRversion(), getRversion(), R.version$platform, R.version$arch, R.version$os
))
installed <- function() {
  found <- installed.packages(noCache = TRUE)
  found <- found[!duplicated(found[, "Package"]), , drop = FALSE]
  setNames(found[, "Version"], found[, "Package"])
}
unmet <- function() {
  has <- installed()[names(versions)]
  names(versions)[is.na(has) | (!is.na(versions) & has != versions)]
}

needed <- unmet()
if (length(needed)) {
  # R only warns of a repository that it cannot reach.
  available <- withCallingHandlers(available.packages(repos = repositories), warning = function(warning) {
    if (grepl("unable to access index", conditionMessage(warning))) give_up("unreachable", "registry")
  })
  pinned <- needed[!is.na(versions[needed])]
  sources <- tempfile()
  dir.create(sources)
  fetch <- function(name) {
    file <- sprintf("%s_%s.tar.gz", name, versions[[name]])
    for (address in outer(contrib.url(repositories), c(file, file.path("Archive", name, file)), file.path)) {
      fetched <- try(suppressWarnings(download.file(address, file.path(sources, file), quiet = TRUE)), silent = TRUE)
      if (identical(fetched, 0L)) return(TRUE)
    }
    FALSE
  }
  give_up("absent", Filter(Negate(fetch), pinned))
  if (length(pinned)) {
    tools::write_PACKAGES(sources, type = "source")
    locked <- available.packages(contriburl = paste0("file://", sources))
    available <- rbind(locked, available[!rownames(available) %in% pinned, , drop = FALSE])
  }
  absent <- setdiff(needed, rownames(available))
  if (nzchar(Sys.getenv("MAY_LACK"))) report("absent", absent) else give_up("absent", absent)
  if (length(setdiff(needed, absent))) {
    install.packages(setdiff(needed, absent), lib = getwd(), repos = repositories, available = available, type = "source")
  }
  give_up("failed", setdiff(unmet(), absent))
}
own <- installed.packages(getwd(), noCache = TRUE)
report("installed", sprintf("%s@%s", own[, "Package"], own[, "Version"]))
