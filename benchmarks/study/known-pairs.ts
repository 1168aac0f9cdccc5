export type Grade = 1 | 2 | 3 | 4;

export type KnownPair = readonly [grade: Grade, first: string, second: string];

/** Shown to the judge, and so never used to check it. */
export const EXAMPLE_PAIRS: readonly KnownPair[] = [
  [4, "No contact address is given in the README.", "The README does not say whom to contact."],
  [1, "The interview guide is included as guide.pdf.", "No interview guide is shipped."],
  [3, "The docs name Ubuntu 22.04 as the system.", "The docs name the operating system and the compiler."],
  [2, "The tests fail to count: they assert nothing.", "The tests fail to count: no runner is set up."],
];

/** Invented and model-labelled, six for each grade. Each grade has both reasons and suggestions. */
export const KNOWN_PAIRS: readonly KnownPair[] = [
  [4, "The README gives no duration for the run.", "Nowhere does the README say how long the run takes."],
  [1, "LICENSE holds the MIT licence.", "The package has no licence."],
  [3, "train.py seeds NumPy but not PyTorch.", "One of the generators in train.py is left unseeded."],
  [2, "It fails because seaborn is not declared.", "It fails because the R packages are listed nowhere."],
  [4, "Add a Dockerfile that builds the environment.", "Provide the environment as a Dockerfile."],
  [1, "Every package is pinned to an exact version.", "None of the packages is pinned to an exact version."],
  [3, "In README.md, say how long the run takes.", "State the run time and the machine in the docs."],
  [2, "Mend the broken link to setup.md.", "Restore the missing script plot.R."],
  [4, "run_all.sh calls every stage in order.", "All stages are run in turn by run_all.sh."],
  [1, "The raw responses are shipped in survey.csv.", "Only averages are shipped, with no raw responses."],
  [3, "A codebook explains the columns.", "codebook.md explains all 14 columns of trials.csv, with units."],
  [2, "It passes because a demo is documented.", "It passes because the full run takes five minutes."],
  [4, "load.py reads from a home folder.", "A path inside a home directory is hard-coded in load.py."],
  [1, "No change is needed to the citation.", "Add a CITATION.cff with the title and authors."],
  [3, "The data's origin is not given.", "The docs give no source for prices.csv and leave it to the paper."],
  [2, "The data are unavailable: the file is empty.", "The data are unavailable: they are only given on request."],
  [4, "Pin numpy and pandas in requirements.txt.", "Give exact versions of pandas and numpy in requirements.txt."],
  [1, "No randomness is used, so no seed is needed.", "The bootstrap draws random samples with no seed."],
  [3, "Deposit the package at Zenodo and cite its DOI.", "Archive the package somewhere permanent."],
  [2, "Explain the placeholder in the run command.", "Say in which order the scripts are run."],
  [4, "The weights can be downloaded from a linked archive.", "A link leads to an archive with the trained weights."],
  [1, "The README maps each figure to a script.", "The README does not map any figure to a script."],
  [3, "responses.csv holds personal data.", "responses.csv keeps participants' emails and IP addresses."],
  [2, "Hardware is described: a GPU model is named.", "Hardware is described: any laptop is said to suffice."],
];
