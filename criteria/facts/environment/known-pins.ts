/** What well-known releases on PyPI ask of Python and of each other, as their metadata for Linux has it. */

function rowsOf(table: string): string[][] {
  return table.trim().split("\n").map((line) => line.trim().split(/ +/));
}

/** A package, a range of its releases, a package that they need, and a range that holds all that they allow of it. */
export const NEEDS: readonly string[][] = [
  ...rowsOf(`
    matplotlib    ==3.7.*         numpy        >=1.20
    matplotlib    ==3.8.*         numpy        >=1.21
    matplotlib    >=3.9           numpy        >=1.23
    mkl-fft       ==1.3.1         numpy        <1.23
    mkl-random    ==1.2.2         numpy        <1.25
    numba         ==0.54.*        numpy        <1.21
    numba         ==0.55.*        numpy        <1.23
    numba         ==0.56.*        numpy        <1.24
    numba         ==0.57.*        numpy        >=1.21,<1.25
    numba         >=0.58,<0.60    numpy        >=1.21,<1.27
    numba         ==0.60.*        numpy        >=1.22,<2.1
    pandas        ==1.2.*         numpy        >=1.16.5
    pandas        ==1.3.*         numpy        >=1.17.3
    pandas        ==1.4.*         numpy        >=1.18.5
    pandas        >=1.5,<2.1      numpy        >=1.20.3
    pandas        >=2.1           numpy        >=1.22.4
    scikit-learn  >=1.1,<1.4      numpy        >=1.17.3
    scikit-learn  >=1.4           numpy        >=1.19.5
    scipy         >=1.6.2,<1.8    numpy        >=1.16.5,<1.23
    scipy         ==1.8.*         numpy        >=1.17.3,<1.25
    scipy         ==1.9.*         numpy        >=1.18.5,<1.26
    scipy         ==1.10.*        numpy        >=1.19.5,<1.27
    scipy         ==1.11.*        numpy        >=1.21.6,<1.28
    scipy         ==1.12.*        numpy        >=1.22.4,<1.29
    scipy         >=1.13          numpy        >=1.22.4
    tensorflow    >=2.3,<2.3.5    numpy        <1.19
    tensorflow    >=2.4,<2.6.3    numpy        ==1.19.*
    tensorflow    >=2.8,<2.12     numpy        >=1.20
    tensorflow    >=2.12,<2.14    numpy        >=1.22,<=1.24.3
    tensorflow    >=2.15,<2.18    numpy        >=1.23.5,<2
    tensorflow    >=2.9.1,<2.12   protobuf     <3.20
    tensorflow    >=2.12,<2.18    protobuf     >=3.20.3,<5
    transformers  >=4.18,<4.34    tokenizers   <0.14
    transformers  >=4.36,<4.40    tokenizers   >=0.14,<0.19
    transformers  >=4.40,<4.45    tokenizers   ==0.19.*`),
  // Each release of these is built for one release of torch, or comes with one of TensorFlow.
  ...series(5, 14, (minor) => ["torchvision", `==0.${minor}.*`, "torch", `==1.${minor - 1}.*`]),
  ...series(15, 23, (minor) => ["torchvision", `==0.${minor}.*`, "torch", `==2.${minor - 15}.*`]),
  ...series(7, 13, (minor) => ["torchaudio", `==0.${minor}.*`, "torch", `==1.${minor}.*`]),
  ...series(0, 8, (minor) => ["torchaudio", `==2.${minor}.*`, "torch", `==2.${minor}.*`]),
  ...series(8, 15, (minor) => ["tensorflow", `==2.${minor}.*`, "keras", `>=2.${minor}.0rc0,<2.${minor + 1}`]),
  ...series(10, 19, (minor) => ["tensorflow", `==2.${minor}.*`, "tensorboard", `==2.${minor}.*`]),
];

/** A package, a range of its releases, and the oldest Python that they install on. */
export const OLDEST_PYTHON: readonly string[][] = rowsOf(`
  matplotlib    >=3.4    3.7
  matplotlib    >=3.6    3.8
  matplotlib    >=3.8    3.9
  matplotlib    >=3.10   3.10
  networkx      >=2.7    3.8
  networkx      >=3.2    3.9
  networkx      >=3.3    3.10
  numpy         >=1.17   3.5
  numpy         >=1.20   3.7
  numpy         >=1.22   3.8
  numpy         >=1.25   3.9
  numpy         >=2.1    3.10
  numpy         >=2.3    3.11
  pandas        >=1.2    3.7
  pandas        >=1.4    3.8
  pandas        >=2.1    3.9
  scikit-learn  >=1.1    3.8
  scikit-learn  >=1.4    3.9
  scikit-learn  >=1.7    3.10
  scipy         >=1.6    3.7
  scipy         >=1.8    3.8
  scipy         >=1.11   3.9
  scipy         >=1.14   3.10
  scipy         >=1.16   3.11
  tensorflow    >=2.7    3.7
  tensorflow    >=2.12   3.8
  tensorflow    >=2.14   3.9
  torch         >=1.11   3.7
  torch         >=2.0    3.8
  torch         >=2.6    3.9`);

/** Likewise the newest Python that they have a wheel for. */
export const NEWEST_PYTHON: readonly string[][] = rowsOf(`
  numpy         <1.17.3  3.7
  numpy         <1.19.3  3.8
  numpy         <1.21.2  3.9
  numpy         <1.23.2  3.10
  numpy         <1.26    3.11
  pandas        <1.1.3   3.8
  pandas        <1.3.3   3.9
  pandas        <2.1.1   3.11
  scipy         <1.5.4   3.8
  scipy         <1.7.2   3.9
  scipy         <1.9.2   3.10
  tensorflow    <1.13    3.6
  tensorflow    <2.2     3.7
  tensorflow    <2.5     3.8
  tensorflow    <2.8     3.9
  tensorflow    <2.12    3.10
  tensorflow    <2.16    3.11
  torch         <1.4     3.7
  torch         <1.7.1   3.8
  torch         <1.10.2  3.9
  torch         <1.13    3.10
  torch         <2.2     3.11
  torch         <2.5     3.12`);

/** PyPI has no source of these, so without a wheel there is nothing to install. */
export const WHEELS_ONLY = /^(?:torch|tensorflow)$/;

function series(first: number, last: number, rowOf: (minor: number) => string[]): string[][] {
  return Array.from({ length: last - first + 1 }, (_, index) => rowOf(first + index));
}
