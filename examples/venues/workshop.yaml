# A venue's profile for `reprojury check PACKAGE --profile workshop.yaml`. The venue is invented.
venue_version: 1
name: Shore Ecology Workshop
extends: acm-functional
required: [licence, random-seeds]
optional: [run-time]
skip:
  container: Our reviewers install packages by hand
waivers: [data-available, raw-data]
models: false
criteria:
  - id: field-permit
    question: Do the docs name the permit under which the fieldwork was done?
    pass: A permit or licence for the fieldwork is named, or the docs say that none was needed.
    advice: In the README, name the permit and who issued it.
    rule:
      if_mentions: [fieldwork, field site, survey]
      mentions: [permit]
  - id: status-file
    question: Is there a STATUS file that names the badges applied for?
    pass: A file named STATUS is in the package.
    required: false
    rule:
      files: [STATUS, STATUS.*]
