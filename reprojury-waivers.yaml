# What `reprojury check .` should not hold against this repository. Every report shows these.
examples/packages/: Invented packages, some of them faulty on purpose
benchmarks/mutation/: It plants faults, such as home folders, in copies of other packages
docs/catalogue.md: The text of the criteria, which describes other studies

# These do not apply. The rules take the manual's words about other studies for a study of our own.
participant-materials: No people took part
interview-guide: Nobody was interviewed
coder-agreement: Nothing was coded qualitatively, and our labels are model-labelled
one-command-driver: It is a tool with several commands, and no analysis in stages

# These apply, and are not met.
persistent-identifier: No release has been deposited yet
container: No image has been built or tried. The lock file pins every library
llm-raw-outputs: The ballots of our studies quote other people's packages, which we do not ship
