/**
 * Names that libraries have removed, from their release notes. A heading gives the library, the first version without
 * the names, and the oldest Python that this version runs on. Each line gives a module or class, and its names, each
 * with what replaces it after `>`, where `_` stands for the same name. After `()`, the names are a function's parameters.
 */
export const REMOVED_NAMES = `
# numpy 1.23 3.8
numpy: asscalar>ndarray.item alen>len
# numpy 1.24 3.8
numpy: float>float int>int complex>complex object>object str>str unicode>str typeDict>numpy.sctypeDict warnings>warnings
# numpy 1.20 3.7
numpy: irr>numpy_financial.irr npv>numpy_financial.npv pmt>numpy_financial.pmt
# numpy 2.0 3.9
numpy: float_>numpy.float64 complex_>numpy.complex128 string_>numpy.bytes_ unicode_>numpy.str_ bool8>numpy.bool_
numpy: Inf>numpy.inf Infinity>numpy.inf infty>numpy.inf PINF>numpy.inf NINF>-numpy.inf NaN>numpy.nan NAN>numpy.nan
numpy: product>numpy.prod cumproduct>numpy.cumprod alltrue>numpy.all sometrue>numpy.any round_>numpy.round
numpy: mat>numpy.asmatrix asfarray>numpy.asarray msort>numpy.sort math>math int0>numpy.intp cfloat>numpy.complex128
numpy: longfloat>numpy.longdouble find_common_type>numpy.result_type sctypes cast issubsctype>numpy.issubdtype
numpy: VisibleDeprecationWarning>numpy.exceptions._ ComplexWarning>numpy.exceptions._ RankWarning>numpy.exceptions._
# numpy 2.4 3.11
numpy: trapz>numpy.trapezoid in1d>numpy.isin
# scipy 1.2 2.7
scipy.misc: imread>imageio.imread imsave>imageio.imwrite imresize>PIL.Image.Image.resize toimage>PIL.Image.fromarray
scipy.misc: imrotate>scipy.ndimage.rotate bytescale imshow fromimage
# scipy 1.3 3.5
scipy.misc: comb>scipy.special._ factorial>scipy.special._ logsumexp>scipy.special._
scipy.ndimage: imread>imageio.imread
scipy.interpolate: spline>scipy.interpolate.make_interp_spline
# scipy 1.0 2.7
scipy: weave
scipy.stats: chisqprob>scipy.stats.chi2.sf threshold signaltonoise
# scipy 1.9 3.8
scipy.stats: itemfreq>numpy.unique median_absolute_deviation>scipy.stats.median_abs_deviation
# scipy 1.12 3.9
scipy: array>numpy._ zeros>numpy._ ones>numpy._ sqrt>numpy._ log>numpy._ exp>numpy._ mean>numpy._ dot>numpy._
scipy: interp>numpy._ arange>numpy._ linspace>numpy._ random>numpy._ pi>numpy._
scipy.stats: binom_test>scipy.stats.binomtest
# scipy 1.13 3.9
scipy.linalg: triu>numpy._ tril>numpy._ tri>numpy._
scipy.signal: gaussian>scipy.signal.windows._ hann>scipy.signal.windows._ hamming>scipy.signal.windows._
scipy.signal: tukey>scipy.signal.windows._ blackman>scipy.signal.windows._ kaiser>scipy.signal.windows._
# scipy 1.14 3.10
scipy.integrate: simps>scipy.integrate.simpson trapz>scipy.integrate.trapezoid cumtrapz>scipy.integrate.cumulative_trapezoid
# scipy 1.15 3.10
scipy.misc: derivative
scipy.signal: cwt ricker morlet
# pandas 0.23 2.7
pandas: rolling_mean>Series.rolling rolling_std>Series.rolling ewma>Series.ewm
# pandas 0.20 2.7
pandas.io: data>pandas_datareader
# pandas 1.0 3.6
pandas: TimeGrouper>pandas.Grouper read_msgpack
pandas.DataFrame: ix>loc as_matrix>to_numpy get_value>at set_value>at convert_objects>infer_objects
pandas.DataFrame: from_csv>pandas.read_csv from_items>from_dict reindex_axis>reindex
# pandas 2.0 3.8
pandas: np>numpy datetime>datetime.datetime Int64Index>pandas.Index Float64Index>pandas.Index Panel
pandas.io.json: json_normalize>pandas._
pandas.util: testing>pandas.testing
pandas.DataFrame: append>pandas.concat iteritems>items
pandas.Series: append>pandas.concat iteritems>items
pandas.read_csv(): error_bad_lines>on_bad_lines warn_bad_lines>on_bad_lines squeeze>DataFrame.squeeze mangle_dupe_cols
pandas.DataFrame.to_csv(): line_terminator>lineterminator
# pandas 3.0 3.11
pandas.DataFrame: applymap>map
pandas.read_csv(): delim_whitespace>sep
pandas.DataFrame.fillna(): method>DataFrame.ffill
# scikit-learn 0.20 2.7
sklearn: cross_validation>sklearn.model_selection grid_search>sklearn.model_selection learning_curve>sklearn.model_selection
sklearn.mixture: GMM>sklearn.mixture.GaussianMixture
sklearn.decomposition: RandomizedPCA>sklearn.decomposition.PCA
# scikit-learn 0.22 3.5
sklearn.preprocessing: Imputer>sklearn.impute.SimpleImputer
sklearn.datasets: fetch_mldata>sklearn.datasets.fetch_openml
# scikit-learn 0.23 3.6
sklearn.externals: joblib>joblib six>six
sklearn.utils: linear_assignment_>scipy.optimize.linear_sum_assignment
sklearn.metrics: jaccard_similarity_score>sklearn.metrics.jaccard_score calinski_harabaz_score>sklearn.metrics.calinski_harabasz_score
# scikit-learn 0.24 3.6
sklearn.datasets: samples_generator>sklearn.datasets base>sklearn.utils
sklearn.utils: testing
sklearn.neighbors: kde>sklearn.neighbors base
sklearn.metrics: classification>sklearn.metrics ranking>sklearn.metrics scorer>sklearn.metrics
sklearn.ensemble: forest>sklearn.ensemble
sklearn.linear_model: base logistic>sklearn.linear_model
# scikit-learn 1.2 3.8
sklearn.datasets: load_boston
sklearn.metrics: plot_confusion_matrix>sklearn.metrics.ConfusionMatrixDisplay plot_roc_curve>sklearn.metrics.RocCurveDisplay
sklearn.metrics: plot_precision_recall_curve>sklearn.metrics.PrecisionRecallDisplay
sklearn.feature_extraction.text.CountVectorizer: get_feature_names>get_feature_names_out
sklearn.feature_extraction.text.TfidfVectorizer: get_feature_names>get_feature_names_out
sklearn.preprocessing.OneHotEncoder: get_feature_names>get_feature_names_out
sklearn.linear_model.LinearRegression(): normalize>sklearn.preprocessing.StandardScaler
sklearn.linear_model.Ridge(): normalize>sklearn.preprocessing.StandardScaler
sklearn.linear_model.Lasso(): normalize>sklearn.preprocessing.StandardScaler
# scikit-learn 1.0 3.7
sklearn.cluster.KMeans(): n_jobs precompute_distances
# scikit-learn 1.4 3.9
sklearn.preprocessing.OneHotEncoder(): sparse>sparse_output
sklearn.cluster.AgglomerativeClustering(): affinity>metric
sklearn.ensemble.AdaBoostClassifier(): base_estimator>estimator
sklearn.ensemble.BaggingClassifier(): base_estimator>estimator
# scikit-learn 1.6 3.9
sklearn.metrics.mean_squared_error(): squared>sklearn.metrics.root_mean_squared_error
# scikit-learn 1.7 3.10
sklearn.manifold.TSNE(): n_iter>max_iter
# torch 2.7 3.9
torch.optim.lr_scheduler.ReduceLROnPlateau(): verbose
# torch 1.0 2.7
torch: legacy
torch.utils: serialization ffi>torch.utils.cpp_extension
# torch 1.8 3.6
torch: rfft>torch.fft.rfft irfft>torch.fft.irfft
# torch 1.9 3.6
torch.autograd.gradcheck: zero_gradients
# torch 1.13 3.7
torch: eig>torch.linalg._ lstsq>torch.linalg._ solve>torch.linalg._ matrix_rank>torch.linalg._
# torch 2.0 3.8
torch: _six symeig>torch.linalg.eigh
# torchvision 0.13 3.7
torchvision.transforms: Scale>torchvision.transforms.Resize RandomSizedCrop>torchvision.transforms.RandomResizedCrop
# torchvision 0.11 3.6
torchvision.models: utils>torch.hub
# torchvision 0.17 3.8
torchvision.transforms: functional_tensor>torchvision.transforms.functional
# torchtext 0.12 3.7
torchtext: legacy
# tensorflow 2.0 3.5
tensorflow: contrib Session>tf.compat.v1._ InteractiveSession>tf.compat.v1._ placeholder>tf.compat.v1._
tensorflow: ConfigProto>tf.compat.v1._ GPUOptions>tf.compat.v1._ variable_scope>tf.compat.v1._ get_variable>tf.compat.v1._
tensorflow: global_variables_initializer>tf.compat.v1._ reset_default_graph>tf.compat.v1._ get_default_graph>tf.compat.v1._
tensorflow: set_random_seed>tf.random.set_seed app>tf.compat.v1._ flags>tf.compat.v1._ logging>tf.compat.v1._
tensorflow: gfile>tf.io.gfile layers>tf.compat.v1._ log>tf.math.log random_normal>tf.random.normal
tensorflow: random_uniform>tf.random.uniform truncated_normal>tf.random.truncated_normal to_float>tf.cast
tensorflow: trainable_variables>tf.compat.v1._ enable_eager_execution>tf.compat.v1._ python_io>tf.io GraphKeys>tf.compat.v1._
tensorflow.train: AdamOptimizer>tf.compat.v1.train._ GradientDescentOptimizer>tf.compat.v1.train._ Saver>tf.compat.v1.train._
tensorflow.examples: tutorials
# keras 3.0 3.9
keras: engine
keras.utils: np_utils>keras.utils multi_gpu_model
keras.layers: core>keras.layers convolutional>keras.layers normalization>keras.layers recurrent>keras.layers
keras.layers: advanced_activations>keras.layers embeddings>keras.layers
keras.wrappers: scikit_learn>scikeras
# transformers 4.0 3.6
transformers: modeling_bert>transformers.models.bert._ modeling_roberta>transformers.models.roberta._
transformers: modeling_gpt2>transformers.models.gpt2._ tokenization_bert>transformers.models.bert._
transformers: configuration_bert>transformers.models.bert._ modeling_bart>transformers.models.bart._
# transformers 4.50 3.9
transformers: AdamW>torch.optim.AdamW
transformers.optimization: AdamW>torch.optim.AdamW
# pytorch-lightning 2.0 3.8
pytorch_lightning.Trainer(): gpus>devices auto_lr_find resume_from_checkpoint>ckpt_path
pytorch_lightning.Trainer: add_argparse_args from_argparse_args
# pytorch-lightning 1.5 3.6
pytorch_lightning: metrics>torchmetrics
# datasets 3.0 3.8
datasets: load_metric>evaluate.load
# huggingface-hub 0.26 3.8
huggingface_hub: cached_download>huggingface_hub.hf_hub_download
# networkx 2.4 3.5
networkx: connected_component_subgraphs>networkx.connected_components
networkx.Graph: node>nodes add_path>networkx.add_path selfloop_edges>networkx.selfloop_edges
networkx.DiGraph: node>nodes add_path>networkx.add_path selfloop_edges>networkx.selfloop_edges
# networkx 2.0 2.7
networkx.Graph: nodes_iter>nodes edges_iter>edges
networkx.DiGraph: nodes_iter>nodes edges_iter>edges
# networkx 3.0 3.8
networkx: from_numpy_matrix>networkx.from_numpy_array to_numpy_matrix>networkx.to_numpy_array read_gpickle>pickle.load
networkx: from_scipy_sparse_matrix>networkx.from_scipy_sparse_array to_scipy_sparse_matrix>networkx.to_scipy_sparse_array
networkx: write_gpickle>pickle.dump info adj_matrix>networkx.adjacency_matrix pagerank_numpy>networkx.pagerank OrderedGraph>networkx.Graph
# matplotlib 3.0 3.5
matplotlib.pyplot: hold
matplotlib: finance>mplfinance
# matplotlib 3.1 3.6
matplotlib.mlab: normpdf>scipy.stats.norm.pdf bivariate_normal griddata>scipy.interpolate._ PCA
# matplotlib 3.9 3.9
matplotlib.cm: register_cmap>matplotlib.colormaps.register
matplotlib.pyplot: register_cmap>matplotlib.colormaps.register
# matplotlib 3.2 3.6
matplotlib.pyplot.hist(): normed>density
# seaborn 0.10 3.6
seaborn: tsplot>seaborn.lineplot
# seaborn 0.12 3.7
seaborn: factorplot>seaborn.catplot
# pillow 10.0 3.8
PIL.Image: ANTIALIAS>PIL.Image.LANCZOS LINEAR>PIL.Image.BILINEAR CUBIC>PIL.Image.BICUBIC
# scikit-image 0.18 3.7
skimage.measure: compare_ssim>skimage.metrics.structural_similarity compare_psnr>skimage.metrics.peak_signal_noise_ratio
skimage.measure: compare_mse>skimage.metrics.mean_squared_error
# gensim 4.0 3.6
gensim: summarization
gensim.models: wrappers
gensim.models.Word2Vec(): size>vector_size iter>epochs
# librosa 0.8 3.6
librosa: output>soundfile.write
# jax 0.3.2 3.7
jax.ops: index_update>Array.at index_add>Array.at
# python 3.0 3.0
cPickle>pickle cStringIO>io StringIO>io ConfigParser>configparser Queue>queue Tkinter>tkinter urllib2>urllib.request
urlparse>urllib.parse httplib>http.client HTMLParser>html.parser __builtin__>builtins commands>subprocess
SocketServer>socketserver BaseHTTPServer>http.server SimpleHTTPServer>http.server copy_reg>copyreg sets thread>threading
builtins: xrange>range unicode>str basestring>str raw_input>input unichr>chr long>int reduce>functools.reduce
builtins: execfile>exec reload>importlib.reload cmp file>open
dict: iteritems>items iterkeys>keys itervalues>values has_key>in
itertools: izip>zip imap>map ifilter>filter izip_longest>itertools.zip_longest
sys: maxint>sys.maxsize setdefaultencoding
string: letters>string.ascii_letters lowercase>string.ascii_lowercase maketrans>str.maketrans
urllib: urlopen>urllib.request._ urlretrieve>urllib.request._ quote>urllib.parse._ urlencode>urllib.parse._
# python 3.8 3.8
time: clock>time.perf_counter
platform: linux_distribution
cgi: escape>html.escape
# python 3.9 3.9
fractions: gcd>math.gcd
base64: encodestring>base64.encodebytes decodestring>base64.decodebytes
# python 3.10 3.10
collections: Iterable>collections.abc._ Iterator>collections.abc._ Mapping>collections.abc._ MutableMapping>collections.abc._
collections: Sequence>collections.abc._ MutableSequence>collections.abc._ Callable>collections.abc._ Set>collections.abc._
collections: MutableSet>collections.abc._ Hashable>collections.abc._ Sized>collections.abc._ Container>collections.abc._
# python 3.11 3.11
inspect: getargspec>inspect.getfullargspec
asyncio: coroutine
# python 3.12 3.12
imp>importlib asyncore>asyncio asynchat>asyncio
configparser: SafeConfigParser>configparser.ConfigParser
# python 3.13 3.13
cgi imghdr pipes>shlex telnetlib audioop crypt lib2to3
`;
