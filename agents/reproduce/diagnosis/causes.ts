/** What an error's words mean, whichever language says them. The first that fits decides. */

export type Cause =
  | "network"
  | "gpu"
  | "licence"
  | "display"
  | "keyboard"
  | "font"
  | "memory"
  | "disk"
  | "processes"
  | "read-only"
  | "system-library"
  | "command"
  | "python-package"
  | "r-package"
  | "other-package"
  | "rstudio"
  | "folder"
  | "file"
  | "line-ends"
  | "not-executable"
  | "python-2"
  | "syntax"
  | "changed-library"
  | "name"
  | "variable"
  | "arguments";

/** A pattern's first group is the subject. */
const SIGNS: [Cause, ...RegExp[]][] = [
  [
    "network",
    /ConnectionError.{0,20}host='([\w.-]+)'/,
    /(?:resolve host:?|resolve host address|cannot open URL) [‘']?(?:https?:\/\/)?([\w.-]+)/,
    /Temporary failure in name resolution|Name or service not known|Network is unreachable|Connection refused|ConnectionRefusedError|urlopen error|Could(?:n't| not) (?:resolve|connect)|Failed to (?:connect|establish a new connection)|Tunnel connection failed|ProxyError|APIConnectionError|unable to access index for repository|trying to use CRAN without|cannot open the connection to 'http/i,
  ],
  [
    "gpu",
    /no NVIDIA driver|not compiled with CUDA|No CUDA GPUs|CUDA (?:driver|error|is not available|unavailable)|cuda\.is_available\(\) is False|libcuda|cudaError|(?:nvidia-smi|nvcc)\W.{0,30}(?:not found|No such)|No such file or directory: '(?:nvidia-smi|nvcc)'|\bno (?:\w+ )?GPUs?\b|\bGPU (?:is )?(?:required|not (?:found|available))|(?:requires?|needs?) (?:\w+ ){0,3}GPU/i,
  ],
  [
    "licence",
    /(Gurobi|CPLEX|MOSEK|MATLAB).{0,200}licen[cs]e/i,
    /^(x?stata[\w-]*|matlab|sas): (?:command )?not found/im,
  ],
  [
    "display",
    /no display name|(?:connect to|open) (?:X11 )?display|Cannot load backend '\w+' which requires|unable to start device X11|connection to X11|qt\.qpa|no graphics toolkits? (?:are|is) available|requires visible figure|No module named '_?tkinter'/i,
  ],
  [
    "keyboard",
    /EOFError: EOF when reading a line|StdinNotImplementedError|file choice cancelled|cannot be used non-interactively/,
  ],
  [
    "font",
    /Failed to find font|invalid font type|font family .{0,60}not found|failed to find or load PDF CID font|cannot open resource/i,
  ],
  ["memory", /MemoryError|cannot allocate (?:vector|memory)|std::bad_alloc|out of memory/i],
  ["disk", /No space left on device|Disk quota exceeded|File too large/],
  [
    "processes",
    /can't start new thread|(?:fork|BlockingIOError).{0,30}Resource temporarily unavailable|pthread_create failed/,
  ],
  ["system-library", /(lib[\w.+-]+\.so[\d.]*): cannot open shared object/],
  ["line-ends", /\$'[^']*\\r'|\^M: bad interpreter|cannot execute: required file not found/],
  [
    "command",
    /No such kernel named (\S+)/,
    /(?<![^\s:'])([^\s:']+): (?:command )?not found$/m,
    /\b(pandoc) version [\d.]+ or higher is required/,
    /\b((?:pdf|xe|lua)?latex)'? (?:could not be|was not|not) found|(LaTeX) failed to compile/,
    /\b(Chrom(?:e|ium)|PhantomJS|Graphviz|ffmpeg|JAGS|Java)\b.{0,80}(?:not (?:be )?found|not installed|on your systems?' PATH|unavailable)/i,
  ],
  [
    "python-package",
    /No module named '?([\w.]+)/,
    /Missing optional dependency '([\w.-]+)'/,
    /`Import ([\w.-]+)` failed/,
  ],
  [
    "r-package",
    /there is no package called [‘'"]([\w.]+)/,
    /[Pp]ackages? [‘'"`]([\w.]+)[’'"`] (?:is )?(?:required|needed|must be installed)/,
  ],
  [
    "other-package",
    /Package (\w+) not found in current path/,
    /package (\w+) is not installed/,
    /command (\w+) is unrecognized/,
  ],
  ["rstudio", /RStudio not running/],
  [
    "read-only",
    /(?:Read-only file system|Permission denied): '([^']+)'/,
    /[‘']([^‘’']+)[’'](?::|, reason) '?(?:Read-only file system|Permission denied)/,
    /(?<![^\s:])([^\s:]+): Read-only file system/,
  ],
  ["not-executable", /(?<![^\s:])([^\s:]+): Permission denied$/m],
  [
    "folder",
    /non-existent directory: '([^']+)'/,
    /Cannot find directory '([^']+)'/,
    /\bcd: (?:can't cd to (.+)|(.+): No such file)/,
    /cannot change working directory/,
    /unable to change to (\S+)/,
  ],
  [
    "file",
    /No such file or directory: b?'([^']+)'/,
    /(?:open(?:ing)?|stat|access|create)(?: compressed| regular)?(?: file| directory)? [‘'"]([^’'"]+)[’'"].{0,60}No such file/,
    /No such file(?: or directory)?: "([^"]+)"/,
    /(?:cannot|could not|unable to) (?:open|find) file (?:or directory |for writing:\s+\S )?[‘'"]([^’'"]+)[’'"]/i,
    /[‘'"`]([^‘’'"`]+)[’'"`] does not exist/,
    /does not exist: [‘'"]([^’'"]+)/,
    /No rule to make target '([^']+)', needed/,
    /(?:FileNotFoundError|OSError): (?:File )?(\S+) (?:not found|does not exist)/,
    /\bfile (\S+) (?:not found|could not be opened)/,
    /(?:unable to find|could not open) file (\S+)/,
    /unzip: +cannot find or open ([^,]+),/,
    /cannot create ([^\s:]+): Directory nonexistent/,
    /(?<![^\s:])([^\s:]+): No such file or directory$/m,
  ],
  [
    "python-2",
    /Missing parentheses in call to '(?:print|exec)'|name '(?:xrange|unicode|raw_input|basestring)' is not defined/,
  ],
  [
    "syntax",
    /^(?:Syntax|Indentation|Tab)Error|^ERROR: .{0,20}ParseError|\bunexpected (?:symbol|string|numeric|end of|input|'.{1,3}')|^(?:error: )?parse error|syntax error|missing separator/m,
  ],
  [
    "changed-library",
    /module '[\w.]+' has no attribute '(\w+)'/,
    /cannot import name '(\w+)'/,
    /unexpected keyword argument '(\w+)'/,
    /'(?:DataFrame|Series|Index|\w*Axes\w*|\w*Vectorizer|Graph)' object has no attribute '(\w+)'/,
    /'([\w.]+)' is not an exported object/,
    /\b(?:is (?:now )?defunct|was removed|has been removed|no longer supported)\b|is not a valid package style|binary incompatibility/,
  ],
  [
    "name",
    /name '(\w+)' is not defined/,
    /object '([^']+)' not found/,
    /could not find function "([^"]+)"/,
    /'(\w+)' undefined/,
    /Unrecognized function or variable '(\w+)'/,
    /UndefVarError: `?(\w+)/,
    /variable (\w+) not found/,
  ],
  ["variable", /\b(\w+): unbound variable/, /^KeyError: '([A-Z][A-Z\d]*_[A-Z\d_]+)'/m],
  [
    "arguments",
    /error: (?:unrecognized arguments|the following arguments are required|argument \S+ invalid).*|No rule to make target.*/,
  ],
];

export function networkFailureIn(log: string): ReturnType<typeof causeIn> {
  return causeIn(log, SIGNS.filter(([cause]) => cause === "network"));
}

export function causeIn(text: string, signs: typeof SIGNS = SIGNS): { cause: Cause; subject?: string } | undefined {
  for (const [cause, ...patterns] of signs) {
    const match = patterns.map((pattern) => pattern.exec(text)).find(Boolean);
    if (match) return { cause, subject: match.slice(1).find(Boolean) };
  }
}
