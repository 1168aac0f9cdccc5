# R's site profile during a run. Rscript names no line when it stops, so this does.
local({
  for (site in c(Sys.getenv("REPROJURY_R_PROFILE"), file.path(R.home("etc"), "Rprofile.site"))) {
    if (file.exists(site)) {
      sys.source(site, envir = baseenv())
      break
    }
  }
  words <- commandArgs()
  script <- c(sub("^--file=", "", grep("^--file=", words, value = TRUE)), words[which(words == "-f") + 1])[1]
  script <- gsub("~+~", " ", script, fixed = TRUE)
  if (!is.na(script)) script <- normalizePath(script, mustWork = FALSE)
  start <- getwd()
  done <- -1L
  # It is first called when this profile ends, or after the script's first expression: .First.sys comes between.
  addTaskCallback(function(...) {
    done <<- if ("package:stats" %in% search()) max(done, 0L) + 1L else 0L
    TRUE
  })
  line_of <- function(file, index) attr(parse(file, keep.source = TRUE), "srcref")[[index]][1]
  sourced <- function(frames) {
    Filter(function(frame) is.character(frame$ofile) && is.numeric(frame$i) && !is.null(frame$exprs), frames)
  }
  # knitr says where it was only as it unwinds, which is too late.
  chunk <- function() {
    file <- if (isNamespaceLoaded("knitr") && isTRUE(getOption("knitr.in.progress"))) knitr::current_input(dir = TRUE)
    lines <- if (!is.null(file)) sub("^(.*:)?([0-9]+).*", "\\2", knitr:::current_lines()[1])
    if (!is.null(file)) say("reprojury: error at ", file, ":", lines)
  }
  # A message would be lost where the code or knitr holds messages back.
  say <- function(...) cat("\n", ..., "\n", sep = "", file = stderr())
  options(error = function() {
    sink(type = "message")
    # R names a file that it cannot open only in a warning, which knitr keeps for the report.
    for (at in seq_len(sys.nframe())) {
      opens <- any(vapply(c(file, gzfile), identical, NA, sys.function(at)))
      path <- if (opens) try(sys.frame(at)$description, silent = TRUE)
      if (identical(class(path), "character") && isTRUE(!file.exists(path)) && !grepl("://", path)) {
        say("In addition: cannot open file '", path, "': No such file or directory")
      }
    }
    try(silent = TRUE, {
      frames <- sourced(sys.frames())
      inner <- if (length(frames)) frames[[length(frames)]]
      knits <- Position(function(call) identical(call[[1]], quote(process_file)), sys.calls(), right = TRUE, nomatch = 0)
      if (knits > Position(function(frame) identical(frame, inner), sys.frames(), nomatch = 0)) try(chunk(), silent = TRUE)
      file <- if (is.null(inner)) script else Find(file.exists, c(inner$ofile, file.path(start, inner$ofile), basename(inner$ofile)))
      line <- line_of(file, if (is.null(inner)) max(done, 0L) + 1L else inner$i)
      say("reprojury: error at ", normalizePath(file), ":", line)
    })
    say("Execution halted")
    quit(save = "no", status = 1, runLast = FALSE)
  })

  # Scripts load all their libraries first. One that cannot be had here stops only the code that uses it.
  lacks <- strsplit(Sys.getenv("REPROJURY_R_LACKS"), " ")[[1]]
  if (length(lacks)) {
    lenient <- library
    body(lenient) <- bquote({
      if (!missing(package)) {
        wanted <- if (character.only) package else as.character(substitute(package))
        if (isTRUE(wanted %in% .(lacks))) {
          cat("\nreprojury: going on without ", wanted, "\n", sep = "", file = stderr())
          return(invisible(FALSE))
        }
      }
      .(body(library))
    })
    unlockBinding("library", baseenv())
    assign("library", lenient, baseenv())
  }

  replace <- function(package, functions) {
    setHook(packageEvent(package, "onLoad"), function(...) {
      space <- asNamespace(package)
      for (name in intersect(names(functions), ls(space))) {
        unlockBinding(name, space)
        assign(name, functions[[name]], space)
      }
    })
  }
  # These only show something to a person.
  replace("utils", list(View = function(...) invisible(), browseURL = function(...) invisible()))
  # Where the docs give no command, their reader opens the script in RStudio.
  if (nzchar(Sys.getenv("REPROJURY_AS_RSTUDIO")) && !is.na(script)) {
    context <- function(...) list(path = script)
    replace("rstudioapi", list(getActiveDocumentContext = context, getSourceEditorContext = context))
  }
  invisible()
})
