import { wordSet } from "../../../core/package/names.ts";

/** What comes with each language, and so needs no declaration. */
export const STANDARD_LIBRARY = {
  Python: wordSet(`
    __builtin__ __future__ __main__ _thread abc aifc annotationlib antigravity argparse array ast asynchat asyncio
    asyncore atexit audioop base64 bdb binascii bisect builtins bz2 calendar cgi cgitb chunk cmath cmd code codecs
    codeop collections colorsys commands compileall concurrent configparser ConfigParser contextlib contextvars copy
    copyreg cPickle cProfile crypt cStringIO csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils
    doctest email encodings ensurepip enum errno exceptions faulthandler fcntl filecmp fileinput fnmatch fractions
    ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html HTMLParser
    http httplib idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache
    locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc
    nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools
    pip pipes pkg_resources pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
    pyclbr pydoc pydoc_data pyexpat Queue queue quopri random re readline reprlib resource rlcompleter runpy sched
    secrets select selectors sets setuptools shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver
    spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string StringIO stringprep struct subprocess
    sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this thread threading
    time timeit Tkinter tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing
    unicodedata unittest urllib urllib2 urlparse uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref
    xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`),
  R: wordSet(`
    base compiler datasets graphics grDevices grid methods parallel splines stats stats4 tcltk tools utils
    boot class cluster codetools foreign KernSmooth lattice MASS Matrix mgcv nlme nnet rpart spatial survival`),
  Julia: wordSet(`
    Base Core Main Artifacts Base64 Dates DelimitedFiles Distributed Downloads FileWatching InteractiveUtils Libdl
    LinearAlgebra Logging Markdown Mmap Pkg Printf Profile Random REPL Serialization SHA SharedArrays Sockets
    SparseArrays Statistics SuiteSparse Tar Test TOML Unicode UUIDs`),
  JavaScript: wordSet(`
    assert async_hooks buffer child_process cluster console crypto dgram dns events fs http http2 https module net os
    path perf_hooks process querystring readline stream string_decoder timers tls tty url util v8 vm worker_threads zlib`),
  Rust: wordSet("std core alloc crate self super proc_macro test"),
};
