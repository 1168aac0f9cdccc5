import { wordSet } from "../../../core/package/names.ts";
import { keysByWord, wordTable } from "../words.ts";

/** Python modules that are installed under another name. The first is the usual one. */
export const DISTRIBUTIONS = wordTable(`
  absl: absl-py
  attr: attrs
  Bio: biopython
  bs4: beautifulsoup4 beautifulsoup
  bson: pymongo bson
  cairo: pycairo
  clr: pythonnet
  community: python-louvain
  Crypto: pycryptodome pycrypto
  cv2: opencv-python opencv-python-headless opencv-contrib-python opencv py-opencv
  dateutil: python-dateutil
  dns: dnspython
  docx: python-docx
  dotenv: python-dotenv
  faiss: faiss-cpu faiss-gpu
  fitz: pymupdf
  gin: gin-config
  git: gitpython
  github: pygithub
  gitlab: python-gitlab
  googleapiclient: google-api-python-client
  gridfs: pymongo
  grpc: grpcio
  haiku: dm-haiku
  hydra: hydra-core
  imblearn: imbalanced-learn
  IPython: ipython jupyter notebook jupyterlab ipykernel
  jwt: pyjwt
  Levenshtein: python-levenshtein
  magic: python-magic
  mpl_toolkits: matplotlib basemap
  mysql: mysql-connector-python mysql-connector
  MySQLdb: mysqlclient
  OpenGL: pyopengl
  OpenSSL: pyopenssl
  osgeo: gdal
  ot: pot
  pdfminer: pdfminer-six
  PIL: pillow
  pkg_resources: setuptools
  pptx: python-pptx
  psycopg2: psycopg2 psycopg2-binary
  pylab: matplotlib
  pyro: pyro-ppl
  pytorch_lightning: pytorch-lightning lightning
  pyximport: cython
  ruamel: ruamel-yaml
  serial: pyserial
  skbio: scikit-bio
  skfuzzy: scikit-fuzzy
  skimage: scikit-image
  sklearn: scikit-learn
  skopt: scikit-optimize
  sksurv: scikit-survival
  Stemmer: pystemmer
  tables: pytables
  tensorflow: tensorflow tensorflow-gpu tf-nightly
  torch: torch pytorch
  torch_geometric: torch-geometric pyg pytorch-geometric
  umap: umap-learn
  wx: wxpython
  yaml: pyyaml
  z3: z3-solver
  zmq: pyzmq`);

const STATA_SUITES = wordTable(`
  estout: esttab eststo estadd estpost
  gtools: gcollapse gegen gisid glevelsof gunique gquantiles greshape gstats gduplicates hashsort
  ftools: fcollapse fegen fmerge fsort flevelsof
  rdrobust: rdplot rdbwselect
  ietoolkit: iebaltab ieboilstart iegraph
  labutil: labmask
  lassopack: lasso2 rlasso cvlasso
  psmatch2: pstest
  palettes: colorpalette
  pvar: pvarsoc pvarstable pvargranger pvarirf pvarfevd
  csdid: csdid_estat csdid_plot csdid_stats
  binsreg: binstest binsqreg binslogit
  texdoc: tex
  blindschemes: scheme-plotplain scheme-plotplainblind scheme-plottig scheme-plottigblind
  cleanplots: scheme-cleanplots
  schemepack: scheme-white_tableau scheme-tab1 scheme-tab2 scheme-tab3 scheme-gg_tableau scheme-white_w3d`);

/** Widely used community commands, by the package that provides each. Stata has no import statement to go by. */
export const STATA_PACKAGES: ReadonlyMap<string, string> = new Map([
  ...[...STATA_SUITES].flatMap(([suite, commands]) => [suite, ...commands].map((command) => [command, suite] as const)),
  ...[...wordSet(`
    acreg asdoc avar bacondecomp binscatter binscatter2 binsreg boottest carryforward cem cgmreg cibar cmp coefplot csdid
    did_imputation did_multiplegt distinct drdid ebalance event_plot eventstudyinteract fre freduse frmttable geodist
    grc1leg grstyle heatplot hdfe ivreg2 ivreghdfe kountry leebounds listtex maptile mdesc missings mmerge moremata
    outreg outreg2 oaxaca parmest parmby pdslasso ppmlhdfe psacalc ranktest rangestat rddensity reclink reg2hdfe reghdfe
    regsave renvars ritest rwolf sdid shp2dta spmap statastates sutex synth tabout texdoc texsave tuples unique
    appendfile asreg astile bandplot bindensity catplot cdfplot center cfout ciplot clustse cmogram codebookout confirmdir
    corrtex cpigen did2s did_multiplegt_dyn dropmiss eclplot elabel esplot estwrite filelist findname fs fsum geonear
    geoinpoly grc1leg2 groups honestdid icw_index ineqdeco ingap isvar jwdid keeporder kmatch labvars latab lgraph
    listtab lpdensity mat2txt matchit mediation mhtexp mhtreg mipolate mplotoffset mylabels nnmatch norm ols_spatial_HAC
    outtable plausexog povcalnet qplot randomize randtreat rangejoin rdlocrand rdmulti reclink2 regen rscript runby
    rwolf2 savesome scul sencode sepscatter spatwmat spgen splitvallabels strdist strgroup stripplot sumdist svmat2
    svret swindex sxpose synth_runner tabstatmat tsspell twowayfeweights vioplot xfill xml_tab xsmle xtcd xtcsd xtdcce2
    xtevent xtoverid xtpqml xttest3 zanthro zscore06 wbopendata weakiv weakivtest winsor winsor2 wyoung xtabond2 xtivreg2 xtscc`)]
    .map((command) => [command, command] as const),
]);

/** MATLAB functions that need a toolbox, by the word that names it. */
export const MATLAB_TOOLBOXES: ReadonlyMap<string, string> = keysByWord(`
  Statistics: fitlm fitglm regress normcdf norminv normpdf normrnd mvnrnd ksdensity ttest ttest2 anova1 chi2cdf chi2inv tcdf tinv kmeans pca bootstrp randsample gamrnd betarnd iwishrnd
  Optimization: fmincon fminunc fsolve lsqnonlin lsqcurvefit linprog quadprog optimoptions
  Signal: butter filtfilt pwelch spectrogram hilbert findpeaks
  Image: imfilter imgaussfilt regionprops bwlabel imbinarize
  Symbolic: syms
  Parallel: parpool gpuArray
  Econometrics: arima varm hpfilter
  Dynare: dynare`);

/** Headers of well-known C and C++ libraries, by their first word. System headers vary too much to list. */
export const C_LIBRARIES = wordTable(`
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
