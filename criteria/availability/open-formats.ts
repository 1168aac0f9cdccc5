import type { Criterion } from "../../core/criterion.ts";

export const openFormats: Criterion = {
  id: "open-formats",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "artifact",
  question: "Can the shipped data be read with free software?",
  additional_information: "Data locked in a vendor's format are lost to readers without that product.",
  input_needed: "The formats of the shipped data files.",
  detection_strategy: "Look for data whose only copy is a vendor project, a locked archive or a PDF.",
  success_failure_conditions: {
    applies: "Not applicable when no data are shipped.",
    pass: "Each dataset has a copy in a format with free readers: CSV, JSON, text, SQL, Parquet, HDF5, XLSX, RDS, " +
      "NumPy, Stata, SPSS, MAT, common media. Ordinary archives are fine.",
    fail: "The only copy is an NVivo, MAXQDA or similar vendor project, an undocumented custom binary, a " +
      "password-protected archive, or a table inside a PDF or screenshot.",
  },
  sources: ["dcas", "ssde", "fair4rs"],
};
