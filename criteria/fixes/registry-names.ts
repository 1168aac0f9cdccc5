/** Widely used libraries that PyPI or CRAN serves under the very name by which code loads them. */
import { wordSet } from "../../core/package/names.ts";

export const ON_PYPI = wordSet(
  `accelerate aiohttp albumentations altair anndata anthropic arviz astropy bokeh boto3 captum cartopy catboost chardet
  click cloudpickle colorama cvxpy cython dash dask datasets diffusers dill einops emcee evaluate fastapi fiona fire flask
  flax folium ftfy gdown gensim geopandas geopy graphviz gym gymnasium h5py hdbscan httpx huggingface_hub imageio
  ipywidgets jax jinja2 joblib jsonlines jsonschema keras kornia librosa lifelines lightgbm linearmodels lmdb lmfit loguru
  lxml matplotlib mlflow mne more_itertools mpi4py mpmath natsort netCDF4 networkx nibabel nilearn nltk numba numpy numpyro
  omegaconf onnx onnxruntime openai openpyxl optax optuna packaging pandas patsy peft pingouin plotly plotnine polars
  prettytable psutil pulp pyarrow pydantic pygame pymc pyparsing pyproj pyreadstat pysam pytest pytz rasterio rdkit regex
  requests rich sacrebleu safetensors scanpy scipy seaborn sentence_transformers sentencepiece shap shapely six soundfile
  spacy sqlalchemy statsmodels streamlit sympy tabulate tensorboard tensorboardX tensorflow termcolor tifffile tiktoken timm
  tokenizers toml torch torchaudio torchmetrics torchvision tqdm transformers trimesh typer typing_extensions ujson urllib3
  wandb wordcloud xarray xgboost xlrd xlsxwriter zarr`,
);

export const ON_CRAN = wordSet(
  `abind ade4 AER afex ape arm arrow BayesFactor bayesplot bayestestR bookdown boot brms broom broom.mixed car caret
  circlize cluster coda colorspace corrplot countrycode cowplot data.table DBI DescTools DHARMa did doParallel dplyr DT
  e1071 effects effectsize emmeans estimatr factoextra FactoMineR fixest flextable forcats foreach forecast foreign fs furrr
  future gam gbm GGally gganimate ggbeeswarm ggdist ggeffects ggforce ggplot2 ggpubr ggraph ggrepel ggridges ggsci ggtext
  ggthemes glmmTMB glmnet glue gridExtra gt gtools gtsummary haven here Hmisc httr igraph irr janitor jsonlite kableExtra
  lattice lavaan leaflet lfe lme4 lmerTest lmtest loo lubridate magrittr maps marginaleffects MASS MatchIt Matrix
  matrixStats metafor mgcv mice modelsummary multcomp MuMIn mvtnorm ncdf4 nlme nnet openxlsx optparse ordinal patchwork
  performance pheatmap phytools plm plotly plyr pROC psych purrr pwr quanteda quantreg R6 randomForest ranger raster
  RColorBrewer Rcpp rdrobust readr readstata13 readxl reshape2 reticulate rio rjags rlang rms rnaturalearth rpart RSQLite
  rstan rstanarm rstatix rvest sandwich scales Seurat sf shiny sjPlot skimr sp stargazer stringi stringr survey survival
  survminer terra testthat texreg tibble tictoc tidybayes tidygraph tidymodels tidyr tidytext tidyverse tm vegan viridis
  writexl xgboost xml2 xtable xts yaml zoo`,
);
