import { wordSet } from "../words.ts";

function table(lines: string): ReadonlyMap<string, readonly string[]> {
  return new Map(
    lines.trim().split("\n").map((line) => {
      const [key, values] = line.split(":") as [string, string];
      return [key.trim(), values.trim().split(/\s+/)];
    }),
  );
}

/** Python modules that are installed under another name. The first is the usual one. */
export const DISTRIBUTIONS = table(`
  absl: absl-py
  attr: attrs
  Bio: biopython
  bs4: beautifulsoup4 beautifulsoup
  cairo: pycairo
  community: python-louvain
  Crypto: pycryptodome pycrypto
  cv2: opencv-python opencv-python-headless opencv-contrib-python opencv py-opencv
  dateutil: python-dateutil
  docx: python-docx
  dotenv: python-dotenv
  faiss: faiss-cpu faiss-gpu
  fitz: pymupdf
  git: gitpython
  github: pygithub
  googleapiclient: google-api-python-client
  grpc: grpcio
  hydra: hydra-core
  imblearn: imbalanced-learn
  IPython: ipython jupyter notebook jupyterlab ipykernel
  jwt: pyjwt
  Levenshtein: python-levenshtein
  mpl_toolkits: matplotlib basemap
  MySQLdb: mysqlclient
  OpenGL: pyopengl
  osgeo: gdal
  PIL: pillow
  pylab: matplotlib
  ruamel: ruamel-yaml
  serial: pyserial
  skimage: scikit-image
  sklearn: scikit-learn
  skopt: scikit-optimize
  tables: pytables
  tensorflow: tensorflow tensorflow-gpu tf-nightly
  torch: torch pytorch
  torch_geometric: torch-geometric pyg pytorch-geometric
  umap: umap-learn
  yaml: pyyaml
  z3: z3-solver
  zmq: pyzmq`);

/** What installing a well-known package brings with it. Names are normalised. */
export const BRINGS = table(`
  anaconda: numpy scipy pandas matplotlib scikit-learn seaborn jupyter h5py statsmodels sympy networkx requests
  accelerate: torch psutil huggingface-hub
  cartopy: matplotlib shapely pyproj
  datasets: pandas pyarrow tqdm requests huggingface-hub
  flask: jinja2 werkzeug click
  gensim: scipy
  geopandas: pandas shapely pyproj fiona
  gym: numpy cloudpickle
  h5py: numpy
  imageio: numpy pillow
  jax: jaxlib scipy
  jupyter: ipython ipywidgets nbformat
  keras: numpy h5py
  lightgbm: scipy
  matplotlib: numpy pillow cycler python-dateutil pyparsing packaging six
  nltk: tqdm regex joblib click
  numba: numpy
  openai: tqdm httpx pydantic
  opencv-python: numpy
  pandas: numpy python-dateutil pytz six
  pydriller: gitpython pytz lizard
  pymc: arviz scipy pandas
  pytorch: torch
  pytorch-lightning: torch torchmetrics tqdm pyyaml
  qiskit: scipy sympy
  requests: urllib3 certifi
  scanpy: anndata seaborn scikit-learn h5py
  scikit-image: scipy pillow imageio networkx tifffile
  scikit-learn: scipy joblib threadpoolctl
  scipy: numpy
  seaborn: matplotlib pandas scipy
  sentence-transformers: transformers torch scikit-learn
  sklearn: scikit-learn
  spacy: numpy tqdm requests
  statsmodels: pandas scipy patsy
  sympy: mpmath
  tensorboard: numpy protobuf
  tensorflow: numpy keras tensorboard h5py absl-py six protobuf
  tensorflow-gpu: tensorflow
  torch: numpy typing-extensions sympy networkx
  torch-geometric: torch scipy tqdm scikit-learn
  torchvision: torch pillow numpy
  transformers: numpy tqdm requests pyyaml regex tokenizers huggingface-hub safetensors packaging filelock
  xarray: pandas
  xgboost: scipy
  brms: rstan loo bayesplot posterior ggplot2
  broom: dplyr tidyr purrr stringr
  cowplot: ggplot2
  devtools: remotes usethis testthat roxygen2
  dplyr: magrittr tibble rlang glue tidyselect
  ggplot2: scales gtable rlang tibble rcolorbrewer viridislite
  ggpubr: ggplot2 dplyr tidyr cowplot ggrepel gridextra rstatix
  lmertest: lme4
  lmtest: zoo
  patchwork: ggplot2
  raster: sp terra
  rmarkdown: knitr yaml jsonlite htmltools
  tidyr: dplyr purrr stringr
  tidyverse: ggplot2 dplyr tidyr readr purrr tibble stringr forcats lubridate readxl haven broom modelr jsonlite httr rvest xml2 hms rmarkdown rstudioapi stringi
  viridis: ggplot2 gridextra
  reghdfe: ftools
  ivreghdfe: reghdfe ivreg2
  ivreg2: ranktest`);

const STATA_SUITES = table(`
  estout: esttab eststo estadd estpost
  gtools: gcollapse gegen gisid glevelsof gunique gquantiles greshape gstats gduplicates hashsort
  ftools: fcollapse fegen fmerge fsort flevelsof
  rdrobust: rdplot rdbwselect
  ietoolkit: iebaltab ieboilstart iegraph
  labutil: labmask
  lassopack: lasso2 rlasso cvlasso
  psmatch2: pstest
  palettes: colorpalette`);

/** Widely used community commands, by the package that provides each. Stata has no import statement to go by. */
export const STATA_PACKAGES: ReadonlyMap<string, string> = new Map([
  ...[...STATA_SUITES].flatMap(([suite, commands]) => [suite, ...commands].map((command) => [command, suite] as const)),
  ...[...wordSet(`
    acreg asdoc avar bacondecomp binscatter binscatter2 binsreg boottest carryforward cem cgmreg cibar cmp coefplot csdid
    did_imputation did_multiplegt distinct drdid ebalance event_plot eventstudyinteract fre freduse frmttable geodist
    grc1leg grstyle heatplot hdfe ivreg2 ivreghdfe kountry leebounds listtex maptile mdesc missings mmerge moremata
    outreg outreg2 oaxaca parmest parmby pdslasso ppmlhdfe psacalc ranktest rangestat rddensity reclink reg2hdfe reghdfe
    regsave renvars ritest rwolf sdid shp2dta spmap statastates sutex synth tabout texdoc texsave tuples unique
    wbopendata weakiv weakivtest winsor winsor2 wyoung xtabond2 xtivreg2 xtscc`)].map((command) =>
    [command, command] as const
  ),
]);

/** MATLAB functions that need a toolbox, by the word that names it. */
export const MATLAB_TOOLBOXES: ReadonlyMap<string, string> = new Map([...table(`
  Statistics: fitlm fitglm regress normcdf norminv normpdf normrnd mvnrnd ksdensity ttest ttest2 anova1 chi2cdf chi2inv tcdf tinv kmeans pca bootstrp randsample gamrnd betarnd iwishrnd
  Optimization: fmincon fminunc fsolve lsqnonlin lsqcurvefit linprog quadprog optimoptions
  Signal: butter filtfilt pwelch spectrogram hilbert findpeaks
  Image: imfilter imgaussfilt regionprops bwlabel imbinarize
  Symbolic: syms
  Parallel: parpool gpuArray
  Econometrics: arima varm hpfilter
  Dynare: dynare`)].flatMap(([toolbox, functions]) => functions.map((name) => [name, toolbox] as const)));

/** Headers of well-known C and C++ libraries, by their first word. System headers vary too much to list. */
export const C_LIBRARIES = table(`
  boost: boost
  Eigen: eigen
  opencv2: opencv
  gsl: gsl
  mpi: mpi openmpi mpich
  cuda: cuda nvcc
  cuda_runtime: cuda nvcc
  gmp: gmp
  gmpxx: gmp
  mpfr: mpfr
  fftw3: fftw
  hdf5: hdf5
  netcdf: netcdf
  zlib: zlib
  openssl: openssl ssl
  curl: curl
  gtest: gtest googletest
  llvm: llvm
  clang: clang llvm
  tbb: tbb
  z3: z3
  armadillo: armadillo
  numa: numa
  gflags: gflags
  glog: glog
  torch: torch
  pybind11: pybind11`);

/** Tools that shell scripts call, and that a plain system lacks. */
export const SHELL_TOOLS = wordSet(`
  jq parallel gnuplot ffmpeg cloc pandoc samtools bcftools bedtools bwa bowtie2 fastqc cutadapt hisat2 kallisto salmon
  blastn blastp mafft iqtree plink vcftools gdalwarp gdal_translate ogr2ogr cdo ncks hyperfine numactl`);
