name: reprojury
description: Checks a replication package by rules, and fails the job on what a venue's profile requires
inputs:
  path:
    description: The package's folder or archive
    default: .
  paper:
    description: The paper's file, to judge it too
  profile:
    description: A profile's name, or a venue's file
    default: default
  fail-on:
    description: blocker, required or suggested
    default: required
outputs:
  sarif:
    description: The report's file, for code scanning
    value: ${{ steps.check.outputs.sarif }}
runs:
  using: composite
  steps:
    - id: check
      shell: bash
      # Inputs go through variables, so that none can become part of the command.
      env:
        PACKAGE: ${{ inputs.path }}
        PAPER: ${{ inputs.paper }}
        PROFILE: ${{ inputs.profile }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: bash "$GITHUB_ACTION_PATH/bin/action.sh"
