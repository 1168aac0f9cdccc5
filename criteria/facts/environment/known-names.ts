/** Names that people list, and that their installer cannot get. */
import { wordSet } from "../../../core/package/names.ts";
import { keysByWord } from "../words.ts";

/** Of Python's standard modules, those that PyPI has a backport or a namesake of. */
export const STANDARD_ON_PYPI = wordSet(`
  antigravity argparse ast asyncio chunk configparser contextvars dataclasses datetime dis email enum functools graphlib
  hmac html htmlparser http importlib ipaddress logging mailbox modulefinder multiprocessing pathlib pip readline
  resource secrets selectors sets setuptools ssl statistics thread token typing uuid wave wsgiref`);

/** Names of modules, and retired names, by the distribution that is meant. PyPI lacks each, or has a stub that fails. */
export const MEANT_ON_PYPI = keysByWord(`
  absl-py: absl
  dnspython: dns
  gitpython: git
  google-api-python-client: googleapiclient
  matplotlib: mpl-toolkits pylab matplotlib-pyplot matplotlib-base
  mysqlclient: mysqldb
  opencv-python: cv2 opencv
  pillow: pil
  pycairo: cairo
  pyopengl: opengl
  pyopenssl: openssl
  python-dateutil: dateutil
  python-pptx: pptx
  pyyaml: yaml
  scikit-bio: skbio
  scikit-fuzzy: skfuzzy
  scikit-image: skimage
  scikit-learn: sklearn
  scikit-optimize: skopt
  scikit-survival: sksurv
  tensorflow: tensorflow-gpu
  torch: pytorch
  wxpython: wx`);

/** Of those, the ones with earlier releases that still install. */
export const RETIRED_LATELY = wordSet("sklearn tensorflow-gpu");

/** What `pip freeze` finds in an environment that something else filled. */
export const NOT_FROM_PYPI = wordSet(`
  apturl brlapi cloud-init command-not-found cupshelpers language-selector python-apt ubuntu-advantage-tools
  ubuntu-drivers-common ubuntu-pro-client ufw unattended-upgrades usb-creator xkit pkg-resources
  anaconda-navigator conda conda-build conda-libmamba-solver cudatoolkit cudnn libgcc-ng libmambapy navigator-updater
  pytorch-cuda python`);

/** Distributions that install on one system alone. */
export const SYSTEM_ON_PYPI = keysByWord(`
  Windows: pywin32 pypiwin32 windows-curses tensorflow-intel
  macOS: pyobjc pyobjc-core tensorflow-macos tensorflow-metal`);

/** Conda packages that are built for one system alone. */
export const SYSTEM_ON_CONDA = keysByWord(`
  Linux: _libgcc_mutex ld_impl_linux-64 libgcc-ng libstdcxx-ng libgfortran-ng libnsl
  Windows: vc vs2015_runtime vc14_runtime ucrt wincertstore m2w64-gcc-libs win_inet_pton pywin32
  macOS: appnope libcxx libcxxabi python.app`);

/** Names on PyPI, by what conda calls them. */
export const MEANT_ON_CONDA = keysByWord(`
  pytorch: torch
  scikit-learn: sklearn`);

/** Widely used R packages that only Bioconductor has. */
export const ON_BIOCONDUCTOR = wordSet(`
  affy AnnotationDbi apeglm Biobase BiocGenerics BiocParallel biomaRt Biostrings BSgenome ChIPseeker clusterProfiler
  ComplexHeatmap dada2 DESeq2 DOSE EBImage edgeR EnhancedVolcano enrichplot fgsea flowCore genefilter GenomicFeatures
  GenomicRanges GEOquery ggtree GO.db GSVA impute IRanges limma maftools minfi mixOmics monocle org.Hs.eg.db
  org.Mm.eg.db pathview phyloseq preprocessCore qvalue Rgraphviz rhdf5 Rsamtools rtracklayer S4Vectors scater scran
  SingleCellExperiment SummarizedExperiment sva topGO treeio tximport`);

/** Widely used R packages that CRAN has archived for good. */
export const ARCHIVED_ON_CRAN = wordSet("rgdal rgeos maptools SDMTools ElemStatLearn");

/** Base images whose system has left the package mirrors, so that `apt-get update` or `yum` fails on them. */
export const RETIRED_IMAGES: readonly (readonly [image: RegExp, system: string])[] = [
  [/(?:^|[:-])(?:wheezy|jessie|stretch|buster)(?:-|$)|^debian:(?:[789]|10)(?:[.-]|$)/, "Debian 10 or older"],
  [/^python:(?:2(?:\.7[\d.]*)?|3\.[345](?:\.\d+)?)(?:-slim)?$/, "Debian 10 or older"],
  [/^ubuntu:(?:1[0-3]\.\d\d|(?:1[579]|2[13])\.04|(?:1\d|2[0-4])\.10)$/, "a retired release of Ubuntu"],
  [/^centos(?::(?:latest|(?:centos)?[678][\d.]*))?$/, "CentOS Linux"],
];
