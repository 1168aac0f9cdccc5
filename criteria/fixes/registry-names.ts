/** Widely used libraries that PyPI, CRAN or Julia's registry serves under the very name by which code loads them. */
import { wordSet } from "../../core/package/names.ts";

export const ON_PYPI = wordSet(
  `accelerate adjustText aiofiles aiohttp albumentations altair anndata anthropic appdirs arch arrow arviz astor
  astroid astropy autograd bambi beautifultable bertopic bibtexparser bidict bitarray bokeh boto3 cachetools captum
  cartopy catboost category_encoders celluloid cffi chardet click cloudpickle cmasher cmocean colorama colorcet
  coloredlogs colorlog contextily corner coverage cryptography cvxopt cvxpy cycler cython dash dask datasets deap
  decorator deprecated diffusers dill docopt doubleml duckdb dynesty easydict econml einops emcee emoji evaluate faker
  fastapi fastparquet feedparser filelock fiona fire flake8 flask flax folium formulaic fsspec ftfy func_timeout
  fuzzywuzzy gdown gensim geojson geopandas geopy ghapi graphviz gym gymnasium h5py hdbscan html5lib httpx
  huggingface_hub humanize hyperopt hypothesis igraph ijson imageio inflect ipdb ipykernel ipywidgets javalang jax
  jellyfish jinja2 joblib joypy jsonlines jsonschema jupyter kaleido keras kneed kornia krippendorff langdetect
  leidenalg libcst libpysal librosa lifelines lightgbm lightning lime linearmodels lizard lmdb lmfit loguru lxml
  markdown matplotlib matplotlib_venn missingno mizani mlflow mlxtend mne mock more_itertools mpi4py mpmath msgpack
  multiprocess munch mypy natsort nbconvert nbformat netCDF4 networkx nibabel nilearn nltk numba numdifftools numexpr
  numpy numpyro omegaconf onnx onnxruntime openai openpyxl optax optuna orjson ortools osmnx packaging palettable
  pandas pathos patsy peft pendulum pexpect pingouin pint plotly plotnine pmdarima polars pooch powerlaw prettytable
  prophet psutil pulp pyarrow pycountry pydantic pydot pydriller pyfixest pygame pygments pylint pymannkendall pymc
  pymongo pymoo pyod pyomo pyparsing pyproj pyreadr pyreadstat pysam pyscf pytest pytz pyvis qiskit qutip radon
  rapidfuzz rasterio rdkit regex requests researchpy rich rioxarray rpy2 ruptures sacrebleu safetensors scanpy
  scienceplots scikit_posthocs scipy seaborn sentence_transformers sentencepiece setuptools shap shapely simplejson
  simpy six sklearn_crfsuite sktime snakemake sortedcontainers soundfile spacy sqlalchemy sqlparse squarify
  statannotations statsmodels streamlit sympy tabulate tenacity tensorboard tensorboardX tensorflow termcolor textblob
  textdistance textstat texttable tifffile tiktoken timm tokenizers toml tomli tomlkit toolz torch torchaudio
  torchmetrics torchvision tqdm transformers tree_sitter trimesh tslearn typer typing_extensions tzdata ujson
  uncertainties unidecode unidiff upsetplot urllib3 vaderSentiment wandb wget wordcloud xarray xgboost xlrd xlsxwriter
  xlwt xmltodict yacs yellowbrick zarr zstandard`,
);

export const ON_CRAN = wordSet(
  `abind ade4 AER afex Amelia aod ape argparse arm arrow assertthat BayesFactor bayesplot bayestestR bbmle beeswarm
  betareg binom BiocManager bit64 blme bookdown boot brglm bridgesampling brms broom broom.helpers broom.mixed BSDA
  Cairo car carData caret circlize cli clubSandwich cluster cobalt coda coin colorRamps colorspace compute.es
  conflicted correlation corrplot corrr countrycode cowplot coxme crayon dagitty data.table datawizard DBI dbplyr
  dendextend DescTools deSolve devtools DHARMa did digest doParallel doSNOW dotwhisker dplyr DT dunn.test e1071
  easystats effects effectsize effsize egg ellipse emmeans english estimatr Exact exactRankTests expm expss extrafont
  factoextra FactoMineR fastDummies fBasics fda fields fitdistrplus fixest flexmix flextable fmsb forcats foreach
  forecast foreign formattable Formula fs FSA furrr future gam gamlss gbm gdata gee geepack geosphere ggalluvial
  GGally gganimate ggbeeswarm ggcorrplot ggdag ggdendro ggdist ggeffects ggExtra ggforce ggfortify ggh4x gghalves
  gghighlight ggmap ggmosaic ggnewscale ggpattern ggplot2 ggplotify ggpmisc ggpubr ggraph ggrepel ggridges ggsci
  ggsignif ggspatial ggstance ggstatsplot ggtext ggthemes glmmTMB glmnet glue gmodels GPArotation gplots grf gridExtra
  gridtext gt gtable gtools gtsummary haven here hexbin HH Hmisc hms hrbrthemes htmltools htmlwidgets httr huxtable
  igraph insight interactions irr irrCAC ISOcodes ivreg janitor jsonlite jtools kableExtra Kendall kernlab knitr
  labelled lamW latex2exp lattice latticeExtra lavaan leaflet lemon lfe likert lme4 lmerTest lmtest logistf loo lsa
  lsmeans lsr ltm lubridate magick magrittr maps marginaleffects margins MASS MatchIt Matrix matrixStats maxLik mclust
  MCMCglmm MCMCpack mediation meta metafor mgcv mice mirt mlogit mlr3 modelr modelsummary moments multcomp
  multcompView multiwayvcov MuMIn mvtnorm ncdf4 network nlme nloptr nnet nortest numDeriv officer openxlsx optparse
  orcutt ordinal pacman pander parameters patchwork pbapply pbkrtest performance PerformanceAnalytics pheatmap
  phytools plm plotly plotrix plyr PMCMRplus png polycor posterior ppcor pracma pROC progress pscl psych psychTools
  purrr pwr qgraph quanteda quantmod quantreg questionr R.utils R6 ragg randomForest ranger raster RColorBrewer
  rcompanion Rcpp RcppArmadillo RCurl rddensity Rdpack rdrobust readr readstata13 readxl remotes renv reshape reshape2
  reticulate rio rjags rJava rjson rlang rmarkdown Rmisc rms rnaturalearth robustbase ROCR rpart rpart.plot rprojroot
  rsample RSQLite rstan rstanarm rstatix rstudioapi Rtsne rvest sandwich scales scatterplot3d ScottKnottESD see
  semTools Seurat sf shiny showtext sjlabelled sjmisc sjPlot sjstats skimr sna SnowballC sp spdep sqldf stargazer
  stringdist stringi stringr survey survival survminer svglite systemfonts tableone terra testthat texreg tibble
  tictoc tidybayes tidygraph tidylog tidymodels tidyr tidyselect tidytext tidyverse tikzDevice tinytex tm topicmodels
  tseries UpSetR urca vars vcd vegan VennDiagram VGAM vioplot viridis viridisLite vroom waffle WeightIt wesanderson
  withr wordcloud writexl xgboost xlsx XML xml2 xtable xts yaml yardstick zoo`,
);

export const ON_JULIA = wordSet(
  `ArgParse BenchmarkTools CairoMakie CategoricalArrays Colors Combinatorics CSV DataFrames DataFramesMeta DataStructures
  DifferentialEquations Distances Distributions DrWatson FFTW FileIO FixedEffectModels Flux ForwardDiff GLM Graphs HDF5
  HiGHS HypothesisTests Interpolations Ipopt JLD2 JSON JSON3 JuMP LaTeXStrings Makie MAT NLopt NLsolve Optim
  OrdinaryDiffEq Parameters Plots PrettyTables ProgressMeter QuadGK QuantEcon Roots SpecialFunctions StaticArrays
  StatsBase StatsFuns StatsPlots Turing XLSX YAML Zygote`,
);
