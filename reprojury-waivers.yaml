examples/packages/: They are other studies' packages, some of them faulty on purpose
