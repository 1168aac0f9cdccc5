import { effectTable } from "../effects.ts";

/** What Python's libraries do to files. `.name` is a method of any object. */
export const PYTHON_EFFECTS = effectTable(`
  open 0 file filename name path: open io.open codecs.open gzip.open gzip.GzipFile bz2.open bz2.BZ2File lzma.open
    h5py.File zipfile.ZipFile tarfile.open netCDF4.Dataset tables.open_file jsonlines.open wave.open smart_open.open
    rasterio.open fiona.open tensorflow.io.gfile.GFile tensorflow.gfile.GFile tensorflow.gfile.Open aiofiles.open
    blobfile.BlobFile fsspec.open
  read 0 filepath_or_buffer path_or_buf path io source filepath: pandas.read_csv pandas.read_table pandas.read_excel
    pandas.read_json pandas.read_parquet pandas.read_pickle pandas.read_stata pandas.read_feather pandas.read_hdf
    pandas.read_fwf pandas.read_sas pandas.read_spss pandas.read_xml pandas.ExcelFile polars.read_csv polars.scan_csv
    polars.read_parquet polars.scan_parquet dask.dataframe.read_csv dask.dataframe.read_parquet pyarrow.parquet.read_table
  read 0 file fname filename f fp path: numpy.load numpy.loadtxt numpy.genfromtxt numpy.fromfile jax.numpy.load torch.load
    torch.jit.load joblib.load scipy.sparse.load_npz scipy.io.mmread scipy.io.wavfile.read scipy.io.arff.loadarff
    scipy.misc.imread PIL.Image.open cv2.imread imageio.imread imageio.v2.imread imageio.v3.imread skimage.io.imread
    matplotlib.pyplot.imread matplotlib.image.imread tifffile.imread torchvision.io.read_image torchaudio.load
    librosa.load soundfile.read nibabel.load SimpleITK.ReadImage pydicom.dcmread geopandas.read_file openpyxl.load_workbook
    xlrd.open_workbook xml.etree.ElementTree.parse lxml.etree.parse xml.dom.minidom.parse safetensors.torch.load_file
    networkx.read_edgelist networkx.read_weighted_edgelist networkx.read_gml networkx.read_graphml networkx.read_gpickle
    networkx.read_gexf networkx.read_adjlist scanpy.read_h5ad scanpy.read anndata.read_h5ad astropy.io.fits.open
    astropy.table.Table.read Bio.SeqIO.parse Bio.SeqIO.read Bio.AlignIO.read Bio.Phylo.read pyreadr.read_r onnx.load
    onnxruntime.InferenceSession sklearn.datasets.load_svmlight_file gensim.models.KeyedVectors.load_word2vec_format
    gensim.models.Word2Vec.load fasttext.load_model trimesh.load open3d.io.read_point_cloud mne.io.read_raw_edf
    os.path.getsize pyogrio.read_dataframe ctypes.cdll.LoadLibrary git.Repo pygit2.Repository
  read 0 filename_or_obj filepath: xarray.open_dataset xarray.open_dataarray xarray.load_dataset keras.models.load_model
    tensorflow.keras.models.load_model
  read 0 file_name +.mat: scipy.io.loadmat mat73.loadmat
  list 0 root paths directory: torchvision.datasets.ImageFolder xarray.open_mfdataset datasets.load_from_disk
  read 0 src: shutil.copy shutil.copy2 shutil.copyfile shutil.move os.rename os.replace
  create 1 dst: shutil.copy shutil.copy2 shutil.copyfile shutil.move os.rename os.replace os.symlink os.link
  download 1 dst: shutil.copytree
  write 0 path_or_buf path excel_writer buf fname filename file: .to_csv .to_excel .to_json .to_parquet .to_pickle
    .to_latex .to_stata .to_feather .to_hdf .to_netcdf .to_html .to_markdown .write_csv .write_parquet .write_html
    .write_image .write_h5ad .tofile pandas.ExcelWriter xlsxwriter.Workbook numpy.savetxt cv2.imwrite imageio.imwrite
    imageio.imsave imageio.mimsave skimage.io.imsave matplotlib.pyplot.imsave scipy.misc.imsave scipy.io.wavfile.write
    soundfile.write tifffile.imwrite logging.FileHandler logging.handlers.RotatingFileHandler
    matplotlib.backends.backend_pdf.PdfPages
  write 0 fname +.png: .savefig
  write 0 file +.npy: numpy.save jax.numpy.save
  write 0 file +.npz: numpy.savez numpy.savez_compressed scipy.sparse.save_npz
  write 0 file_name +.mat: scipy.io.savemat
  write 1 f fp filename path: torch.save joblib.dump torchvision.utils.save_image safetensors.torch.save_file nibabel.save
    networkx.write_edgelist networkx.write_gml networkx.write_graphml networkx.write_gpickle networkx.write_gexf
    Bio.SeqIO.write SimpleITK.WriteImage pandas.to_pickle pyarrow.parquet.write_table
  write - filename: logging.basicConfig
  create 0 database filename filepath: sqlite3.connect shelve.open keras.callbacks.ModelCheckpoint
    tensorflow.keras.callbacks.ModelCheckpoint
  fill 0 save_directory dataset_path output_dir log_dir logdir dirpath: .save_pretrained .save_to_disk .to_zarr
    transformers.TrainingArguments transformers.Seq2SeqTrainingArguments torch.utils.tensorboard.SummaryWriter
    tensorboardX.SummaryWriter tensorflow.summary.FileWriter tensorflow.summary.create_file_writer
    pytorch_lightning.callbacks.ModelCheckpoint lightning.pytorch.callbacks.ModelCheckpoint
  subfolder 0 path: os.mkdir
  folder 0 name path: os.makedirs tensorflow.io.gfile.makedirs tensorflow.gfile.MakeDirs mmcv.mkdir_or_exist
  chdir 0 path: os.chdir
  spawn 0 args command cmd: os.system os.popen subprocess.run subprocess.call subprocess.check_call subprocess.Popen
    subprocess.check_output subprocess.getoutput subprocess.getstatusoutput
  download 1 filename output out to_path dst =: urllib.request.urlretrieve urllib.urlretrieve wget.download gdown.download
    torch.hub.download_url_to_file torchvision.datasets.utils.download_url git.Repo.clone_from
    torchvision.datasets.utils.download_and_extract_archive
  download 0 path =.: .extractall
  download 1 extract_dir =.: shutil.unpack_archive
  download - local_dir cache_dir data_home output =: requests.get requests.post urllib.request.urlopen httpx.get
    huggingface_hub.hf_hub_download huggingface_hub.snapshot_download datasets.load_dataset tensorflow_datasets.load
    nltk.download torch.hub.load torch.hub.load_state_dict_from_url sklearn.datasets.fetch_openml gdown.download_folder
    sklearn.datasets.fetch_20newsgroups kagglehub.dataset_download keras.utils.get_file tensorflow.keras.utils.get_file
  download 0 root: torchvision.datasets.MNIST torchvision.datasets.FashionMNIST torchvision.datasets.CIFAR10
    torchvision.datasets.CIFAR100 torchvision.datasets.SVHN torchvision.datasets.STL10 torchvision.datasets.EMNIST
    torchvision.datasets.CelebA torch_geometric.datasets.Planetoid torch_geometric.datasets.TUDataset
`);
