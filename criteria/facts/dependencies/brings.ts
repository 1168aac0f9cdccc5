import { wordTable } from "../words.ts";

// Required dependencies as each registry lists them, kept to those that research code imports by name. What follows
// from another line is left out.
const PYTHON = `
  accelerate: huggingface-hub psutil safetensors torch
  adjusttext: matplotlib scipy
  albumentations: opencv-python-headless pydantic pyyaml scipy
  allennlp: dill h5py nltk protobuf scikit-learn sentencepiece spacy termcolor torchvision transformers
  altair: jinja2 packaging
  anaconda: h5py jupyter networkx requests scikit-learn seaborn statsmodels sympy
  anndata: h5py packaging pandas scipy
  anthropic: pydantic typing-extensions
  astropy: numpy packaging pyyaml
  autograd: numpy
  beautifulsoup4: typing-extensions
  bertopic: pandas plotly sentence-transformers umap-learn
  biopython: numpy
  bokeh: jinja2 numpy packaging pillow pyyaml
  boto3: botocore
  botorch: gpytorch torch
  cartopy: matplotlib pyproj shapely
  catboost: matplotlib pandas plotly scipy
  category-encoders: pandas scikit-learn
  cmocean: matplotlib
  cupy: numpy
  cvxpy: scipy
  dask: click cloudpickle packaging pyyaml toolz
  datasets: dill huggingface-hub pandas pyarrow requests
  deepspeed: einops packaging psutil pydantic torch tqdm
  dgl: networkx pandas psutil requests scipy tqdm
  diffusers: huggingface-hub numpy pillow regex requests safetensors
  dm-haiku: absl-py numpy tabulate
  emcee: numpy
  evaluate: datasets
  fairseq: omegaconf regex torch tqdm
  faiss-cpu: numpy packaging
  fastai: cloudpickle matplotlib pandas pyyaml scikit-learn spacy torchvision
  fastapi: pydantic typing-extensions
  flair: lxml matplotlib scikit-learn tabulate torch transformers
  flask: click jinja2 werkzeug
  flax: optax pyyaml rich typing-extensions
  folium: jinja2 numpy requests
  gensim: scipy
  geopandas: fiona packaging pandas pyproj shapely
  gpflow: scipy tabulate tensorflow
  gpytorch: mpmath scikit-learn
  gradio: httpx huggingface-hub jinja2 pandas pillow pydantic
  gym: cloudpickle numpy
  gymnasium: cloudpickle numpy typing-extensions
  h5py: numpy
  hdbscan: scikit-learn
  holoviews: pandas
  huggingface-hub: click filelock packaging pyyaml tqdm typing-extensions
  hydra-core: omegaconf packaging
  hyperopt: cloudpickle networkx scipy tqdm
  imageio: numpy pillow
  imbalanced-learn: scikit-learn
  ipykernel: ipython packaging
  ipython: pygments
  ipywidgets: ipython
  jax: jaxlib scipy
  jupyter: ipykernel ipywidgets nbformat notebook
  jupyterlab: httpx ipykernel jinja2
  keras: absl-py h5py packaging rich
  kornia: torch
  krippendorff: numpy
  langchain: langchain-core
  langchain-community: aiohttp langchain-core numpy requests sqlalchemy
  langchain-core: httpx packaging pydantic pyyaml typing-extensions
  langchain-openai: langchain-core openai tiktoken
  librosa: numba scikit-learn soundfile
  lifelines: matplotlib pandas scipy
  lightgbm: scipy
  lightning: pytorch-lightning
  linearmodels: statsmodels
  lmfit: dill scipy
  matplotlib: cycler numpy packaging pillow pyparsing python-dateutil six
  metpy: matplotlib pyproj scipy xarray
  mlflow: aiohttp matplotlib pandas pyarrow scikit-learn sqlalchemy
  mlxtend: matplotlib pandas scikit-learn
  mne: jinja2 matplotlib scipy tqdm
  moviepy: imageio
  netcdf4: cftime numpy packaging
  nibabel: numpy packaging
  nilearn: jinja2 nibabel pandas requests scikit-learn
  nltk: click joblib regex tqdm
  numba: numpy
  numexpr: numpy
  numpyro: jax tqdm
  obspy: lxml matplotlib requests scipy sqlalchemy
  ogb: pandas scikit-learn torch tqdm urllib3
  openai: httpx pydantic tqdm typing-extensions
  opencv-python: numpy
  opencv-python-headless: numpy
  openml: packaging pandas pyarrow requests scikit-learn tqdm
  openslide-python: pillow
  optax: absl-py jax
  optuna: numpy packaging pyyaml sqlalchemy tqdm
  osmnx: geopandas networkx requests
  pandas: numpy python-dateutil pytz six
  peft: accelerate transformers
  pingouin: scikit-learn seaborn statsmodels tabulate
  pint: typing-extensions
  plotly: packaging
  plotnine: matplotlib pandas scipy
  prophet: matplotlib pandas tqdm
  pydriller: gitpython lizard pytz
  pygithub: pyjwt requests typing-extensions
  pyldavis: gensim jinja2 pandas scikit-learn
  pymc: arviz cloudpickle pandas rich scipy threadpoolctl typing-extensions
  pymc3: arviz dill pandas patsy scipy typing-extensions
  pyro-ppl: torch tqdm
  pysal: geopandas requests scikit-learn
  pytest: packaging pygments
  pytorch: torch
  pytorch-lightning: pyyaml torchmetrics tqdm
  qiskit: dill scipy sympy typing-extensions
  rasterio: attrs click numpy
  ray: click filelock packaging protobuf pyyaml requests
  rdkit: numpy pillow
  requests: certifi urllib3
  researchpy: requests statsmodels
  rioxarray: pyproj rasterio xarray
  sacrebleu: lxml numpy regex tabulate
  scanpy: anndata networkx seaborn statsmodels umap-learn
  scikit-image: imageio networkx packaging scipy tifffile
  scikit-learn: joblib scipy threadpoolctl
  scikit-optimize: packaging scikit-learn
  scikit-posthocs: seaborn statsmodels
  scipy: numpy
  scrapy: aiohttp lxml packaging
  seaborn: matplotlib pandas scipy
  selenium: typing-extensions urllib3
  sentence-transformers: scikit-learn torch transformers
  shap: cloudpickle packaging pandas scikit-learn tqdm
  shapely: numpy
  simpeg: matplotlib scipy
  simpletransformers: datasets scikit-learn sentencepiece tensorboard transformers
  sklearn: scikit-learn
  spacy: click jinja2 numpy packaging pydantic requests tqdm
  sqlalchemy: typing-extensions
  stable-baselines3: gymnasium torch
  statannotations: seaborn
  statsmodels: packaging pandas patsy scipy
  streamlit: click packaging pandas pillow protobuf pyarrow requests typing-extensions
  sympy: mpmath
  t5: absl-py gin-config mesh-tensorflow nltk pandas scikit-learn sentencepiece transformers
  tables: numpy packaging
  tensorboard: absl-py numpy packaging pillow protobuf werkzeug
  tensorboardx: numpy packaging protobuf
  tensorflow: keras requests six tensorboard termcolor typing-extensions
  tensorflow-datasets: absl-py numpy protobuf psutil pyarrow requests termcolor tqdm
  tensorflow-gpu: tensorflow
  tensorflow-probability: absl-py cloudpickle numpy six
  textblob: nltk
  tiktoken: regex requests
  timm: huggingface-hub safetensors torchvision
  torch: filelock jinja2 networkx numpy sympy typing-extensions
  torch-geometric: aiohttp psutil requests scikit-learn torch tqdm
  torchaudio: torch
  torchmetrics: packaging torch
  torchtext: requests torch tqdm
  torchvision: pillow torch
  transformers: huggingface-hub numpy regex requests safetensors tokenizers
  trl: accelerate datasets transformers
  tweepy: requests
  umap-learn: numba scikit-learn tqdm
  vllm: einops numba openai opencv-python-headless psutil sentencepiece six tiktoken torchvision transformers
  wandb: click packaging protobuf pydantic pyyaml requests typing-extensions
  wordcloud: matplotlib
  xarray: packaging pandas
  xgboost: scipy`;

const R = `
  aer: car formula lmtest sandwich
  bayesplot: dplyr ggridges posterior reshape2
  brms: abind bayesplot coda matrixstats rstan
  broom: tidyr
  car: abind cardata lme4 quantreg scales
  caret: e1071 foreach ggplot2 proc reshape2
  cowplot: ggplot2
  deseq2: biobase genomicranges ggplot2 iranges matrixstats rcpp s4vectors summarizedexperiment
  devtools: remotes roxygen2 testthat usethis
  doparallel: foreach iterators
  dplyr: glue magrittr rlang tibble tidyselect
  effects: cardata insight lme4
  emmeans: mvtnorm numderiv
  factoextra: abind ggrepel reshape2 tidyr
  forecast: ggplot2 lmtest magrittr rcpp
  ggally: forcats ggplot2 plyr tidyr
  ggeffects: insight
  ggforce: ggplot2 rcpp tidyselect
  ggplot2: glue gtable scales tibble withr
  ggpubr: cowplot ggrepel ggsignif gridextra rstatix
  ggrepel: ggplot2 rcpp
  ggridges: ggplot2
  ggsci: ggplot2
  ggthemes: ggplot2 purrr stringr
  glmmtmb: lme4 numderiv
  glmnet: foreach rcpp
  gridextra: gtable
  haven: forcats readr tidyselect
  hmisc: data-table formula htmltools viridis
  httr: curl jsonlite
  lme4: rcpp
  lmertest: ggplot2 lme4 numderiv
  lmtest: zoo
  mice: broom rcpp
  modelr: broom
  multcomp: mvtnorm sandwich
  patchwork: ggplot2
  phytools: ape coda doparallel numderiv
  plm: formula lmtest sandwich
  purrr: magrittr rlang
  quantmod: curl xts
  raster: rcpp sp terra
  readr: rcpp rlang tibble
  recipes: lubridate tidyr withr
  reshape2: plyr rcpp stringr
  rmarkdown: htmltools jsonlite knitr yaml
  rms: digest hmisc multcomp quantreg
  rstan: ggplot2 gridextra loo rcpp
  rstanarm: bayesplot lme4 rstan
  rstatix: broom car corrplot
  rvest: glue httr magrittr rlang tibble withr xml2
  sandwich: zoo
  scales: rcolorbrewer rlang viridislite
  semplot: igraph lavaan plyr
  seurat: cowplot ggrepel ggridges httr igraph lmtest matrixstats patchwork
  sf: dbi magrittr rcpp
  shiny: glue htmltools jsonlite rlang withr xtable
  sjplot: effectsize ggplot2 insight knitr parameters performance tidyr
  spdep: e1071 sf sp
  stringr: glue magrittr rlang stringi
  survminer: broom ggplot2 gridextra
  tidyr: dplyr purrr stringr
  tidyverse: ggplot2 haven hms lubridate modelr readxl rmarkdown rstudioapi rvest
  tseries: zoo
  vegan: permute
  viridis: ggplot2 gridextra
  xts: zoo`;

const STATA = `
  reghdfe: ftools
  ivreghdfe: reghdfe ivreg2
  ivreg2: ranktest`;

const DIRECT = wordTable(PYTHON + R + STATA);

/** All that installing a well-known package brings with it. Names are normalised. */
export const BRINGS: ReadonlyMap<string, readonly string[]> = new Map([...DIRECT].map(([name, direct]) => {
  const all = new Set(direct);
  for (const brought of all) for (const further of DIRECT.get(brought) ?? []) all.add(further);
  return [name, [...all]];
}));
