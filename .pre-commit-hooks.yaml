- id: reprojury
  name: reprojury
  description: Checks the repository as a replication package, by rules alone
  entry: 'reprojury check --rules-only --store ":memory:" --fail-on required'
  args: [.]
  language: node
  pass_filenames: false
  always_run: true
