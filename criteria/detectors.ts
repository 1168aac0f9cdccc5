import type { Criterion } from "../core/model/criterion.ts";
import { anonymity } from "./anonymous/anonymity.ts";
import { availabilityStatement } from "./availability/availability-statement.ts";
import { citation } from "./availability/citation.ts";
import { dataAvailable } from "./availability/data-available.ts";
import { expectedOutputs } from "./availability/expected-outputs.ts";
import { licence } from "./availability/licence.ts";
import { noBrokenReferences } from "./availability/no-broken-references.ts";
import { noPersonalData } from "./availability/no-personal-data.ts";
import { noSecrets } from "./availability/no-secrets.ts";
import { openFormats } from "./availability/open-formats.ts";
import { persistentIdentifier } from "./availability/persistent-identifier.ts";
import { rawData } from "./availability/raw-data.ts";
import { readmeOverview } from "./availability/readme-overview.ts";
import { releaseVersion } from "./availability/release-version.ts";
import { resultsMapping } from "./availability/results-mapping.ts";
import { runTime } from "./availability/run-time.ts";
import { smokeTest } from "./availability/smoke-test.ts";
import { codeDocumentation } from "./code/code-documentation.ts";
import { container } from "./code/container.ts";
import { dependencyList } from "./code/dependency-list.ts";
import { oneCommandDriver } from "./code/one-command-driver.ts";
import { pinnedVersions } from "./code/pinned-versions.ts";
import { portablePaths } from "./code/portable-paths.ts";
import { sourceCode } from "./code/source-code.ts";
import { environmentInstalls } from "./code/environment-installs.ts";
import { stepsRun } from "./code/steps-run.ts";
import { assumptionsStated } from "./documentation/assumptions-stated.ts";
import { completeProofs } from "./documentation/complete-proofs.ts";
import { complexityAnalysis } from "./documentation/complexity-analysis.ts";
import { dataDictionary } from "./documentation/data-dictionary.ts";
import { dataPreprocessing } from "./documentation/data-preprocessing.ts";
import { dataProvenance } from "./documentation/data-provenance.ts";
import { dataSplits } from "./documentation/data-splits.ts";
import { datasetStatistics } from "./documentation/dataset-statistics.ts";
import { formalClaims } from "./documentation/formal-claims.ts";
import { hardwareDescribed } from "./documentation/hardware-described.ts";
import { methodDescription } from "./documentation/method-description.ts";
import { metricsDefined } from "./documentation/metrics-defined.ts";
import { proofIntuition } from "./documentation/proof-intuition.ts";
import { runInstructions } from "./documentation/run-instructions.ts";
import { theoryCited } from "./documentation/theory-cited.ts";
import { aiUseDisclosed } from "./ethics/ai-use-disclosed.ts";
import { ethicsAndConsent } from "./ethics/ethics-and-consent.ts";
import { limitationsDiscussed } from "./ethics/limitations-discussed.ts";
import { participantMaterials } from "./ethics/participant-materials.ts";
import { risksAndSafeguards } from "./ethics/risks-and-safeguards.ts";
import { thirdPartyTerms } from "./ethics/third-party-terms.ts";
import { llmHumanValidation } from "./llm-study/llm-human-validation.ts";
import { llmOpenBaseline } from "./llm-study/llm-open-baseline.ts";
import { llmPrompts } from "./llm-study/llm-prompts.ts";
import { llmRawOutputs } from "./llm-study/llm-raw-outputs.ts";
import { llmSamplingSettings } from "./llm-study/llm-sampling-settings.ts";
import { llmVersionAndDate } from "./llm-study/llm-version-and-date.ts";
import { codebook } from "./qualitative/codebook.ts";
import { coderAgreement } from "./qualitative/coder-agreement.ts";
import { evidenceChain } from "./qualitative/evidence-chain.ts";
import { interviewGuide } from "./qualitative/interview-guide.ts";
import { participantSampling } from "./qualitative/participant-sampling.ts";
import { researcherReflexivity } from "./qualitative/researcher-reflexivity.ts";
import { hyperparameterSearchSpace } from "./rigor/hyperparameter-search-space.ts";
import { hyperparameterSelection } from "./rigor/hyperparameter-selection.ts";
import { hyperparameterValues } from "./rigor/hyperparameter-values.ts";
import { randomSeeds } from "./rigor/random-seeds.ts";
import { significanceTests } from "./rigor/significance-tests.ts";
import { trainedModels } from "./rigor/trained-models.ts";
import { variabilityReported } from "./rigor/variability-reported.ts";

/** Every criterion with its detector, in the order of reports: the core by topic and subtopic, and then the packs. */
export const DETECTORS: readonly Criterion[] = [
  methodDescription,
  assumptionsStated,
  formalClaims,
  completeProofs,
  proofIntuition,
  theoryCited,
  complexityAnalysis,
  dataDictionary,
  dataProvenance,
  dataPreprocessing,
  datasetStatistics,
  dataSplits,
  runInstructions,
  hardwareDescribed,
  metricsDefined,
  readmeOverview,
  persistentIdentifier,
  releaseVersion,
  dataAvailable,
  openFormats,
  availabilityStatement,
  rawData,
  noBrokenReferences,
  noPersonalData,
  noSecrets,
  licence,
  citation,
  resultsMapping,
  expectedOutputs,
  smokeTest,
  runTime,
  oneCommandDriver,
  environmentInstalls,
  stepsRun,
  sourceCode,
  dependencyList,
  pinnedVersions,
  codeDocumentation,
  container,
  portablePaths,
  variabilityReported,
  significanceTests,
  hyperparameterValues,
  hyperparameterSearchSpace,
  hyperparameterSelection,
  randomSeeds,
  trainedModels,
  ethicsAndConsent,
  participantMaterials,
  thirdPartyTerms,
  limitationsDiscussed,
  risksAndSafeguards,
  aiUseDisclosed,
  interviewGuide,
  codebook,
  evidenceChain,
  coderAgreement,
  participantSampling,
  researcherReflexivity,
  llmPrompts,
  llmVersionAndDate,
  llmSamplingSettings,
  llmRawOutputs,
  llmOpenBaseline,
  llmHumanValidation,
  anonymity,
];
